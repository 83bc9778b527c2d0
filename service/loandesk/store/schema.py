"""Keeps the database's schema and this release in step."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from loandesk.domain.errors import Invalid
from loandesk.store.database import is_postgres

# Revisions are numbered in order. Knowing the last one spares every command the import of Alembic.
LATEST = "0011"
MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 7_001


def is_current(conn: Connection) -> bool:
    if not inspect(conn).has_table("alembic_version"):
        return False
    revision = conn.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision > LATEST:
        raise Invalid("schema_too_new", "The database was written by a newer release of Loandesk.")
    return bool(revision == LATEST)


def upgrade(conn: Connection) -> None:
    if is_postgres(conn):
        # Before anything slow, such as the imports below: a migration may take as long as it needs.
        conn.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        conn.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _MIGRATION_LOCK})
    if not is_current(conn):
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": conn})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
