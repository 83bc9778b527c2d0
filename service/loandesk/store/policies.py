"""Published policies. A version never changes, and the highest one is active."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, insert, select

from loandesk.domain.values import Json
from loandesk.store.database import AnyRow, is_postgres
from loandesk.store.tables import policies

_PUBLISHING_LOCK = 7_002
_HIGHEST = select(func.max(policies.c.version)).correlate(None).scalar_subquery()
_ACTIVE = select(policies.c.version, policies.c.hash).where(policies.c.version == _HIGHEST)
_IS_ACTIVE = (policies.c.version == _HIGHEST).label("active")


def active_version(conn: Connection) -> AnyRow | None:
    """Its `version` and `hash`."""
    return conn.execute(_ACTIVE).first()


def get(conn: Connection, version: int | None) -> AnyRow | None:
    """None is the active one."""
    wanted = _HIGHEST if version is None else version
    return conn.execute(select(policies, _IS_ACTIVE).where(policies.c.version == wanted)).first()


def before(conn: Connection, version: int | None, limit: int) -> Sequence[AnyRow]:
    """Newest first, without their texts."""
    query = select(*(column for column in policies.c if column.name != "text"), _IS_ACTIVE)
    if version is not None:
        query = query.where(policies.c.version < version)
    return conn.execute(query.order_by(policies.c.version.desc()).limit(limit)).all()


def every(conn: Connection) -> Sequence[AnyRow]:
    """Oldest first."""
    return conn.execute(select(policies).order_by(policies.c.version)).all()


def lock(conn: Connection) -> None:
    """Publishers take turns until they commit. On SQLite all writers do."""
    if is_postgres(conn):
        conn.execute(select(func.pg_advisory_xact_lock(_PUBLISHING_LOCK)))


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(policies), row)
