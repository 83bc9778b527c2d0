"""Published policies. A version never changes, and the highest one is active."""

from sqlalchemy import Connection, func, select

from loandesk.domain.values import Json
from loandesk.store.database import AnyRow, upsert
from loandesk.store.tables import policies

_ACTIVE = select(policies.c.version, policies.c.hash).where(
    policies.c.version == select(func.max(policies.c.version)).scalar_subquery()
)


def active_version(conn: Connection) -> AnyRow | None:
    """Its `version` and `hash`."""
    return conn.execute(_ACTIVE).first()


def get(conn: Connection, version: int) -> AnyRow | None:
    return conn.execute(select(policies).where(policies.c.version == version)).first()


def add(conn: Connection, row: Json) -> bool:
    """False if someone else has just taken the version."""
    statement = upsert(conn, policies).on_conflict_do_nothing().returning(policies.c.version)
    return conn.execute(statement, row).first() is not None
