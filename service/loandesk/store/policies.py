"""Published policies. A version never changes, and the highest one is active."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from loandesk.domain.errors import NotFound
from loandesk.domain.policy.versions import MAX_VERSION, PolicyVersion, StoredPolicy
from loandesk.domain.values import Json
from loandesk.store.database import is_postgres
from loandesk.store.prepared import Prepared
from loandesk.store.rows import columns_of
from loandesk.store.tables import policies


class ActivePolicy(NamedTuple):
    version: int
    hash: str


_PUBLISHING_LOCK = 7_002
_HIGHEST = select(func.max(policies.c.version)).correlate(None).scalar_subquery()
_ACTIVE = Prepared(select(*columns_of(ActivePolicy, policies)).where(policies.c.version == _HIGHEST))
_IS_ACTIVE = (policies.c.version == _HIGHEST).label("active")


def any_published(conn: Connection) -> bool:
    return bool(_ACTIVE.rows(conn))


def active(conn: Connection) -> ActivePolicy:
    """A database has one from the moment that it is made."""
    return ActivePolicy._make(_ACTIVE.rows(conn)[0])


def get(conn: Connection, version: int | None) -> StoredPolicy | None:
    """None is the active one."""
    wanted = _HIGHEST if version is None else version
    row = conn.execute(select(policies, _IS_ACTIVE).where(policies.c.version == wanted)).first()
    return None if row is None else StoredPolicy(**row._asdict())


def require(conn: Connection, version: int | None) -> StoredPolicy:
    found = get(conn, version) if version is None or 0 < version <= MAX_VERSION else None
    if found is None:
        raise NotFound("policy_not_found", "There is no policy with that version.")
    return found


def before(conn: Connection, version: int | None, limit: int) -> list[PolicyVersion]:
    """Newest first, without their texts."""
    query = select(*(column for column in policies.c if column.name != "text"), _IS_ACTIVE)
    if version is not None:
        query = query.where(policies.c.version < version)
    rows = conn.execute(query.order_by(policies.c.version.desc()).limit(limit))
    return [PolicyVersion(**row._asdict()) for row in rows]


def with_hashes(conn: Connection, hashes: Collection[str]) -> list[tuple[int, str]]:
    """The version and hash of each, oldest first."""
    query = select(policies.c.version, policies.c.hash).where(policies.c.hash.in_(hashes))
    return [(version, found) for version, found in conn.execute(query.order_by(policies.c.version))]


def every(conn: Connection) -> list[StoredPolicy]:
    """Oldest first."""
    rows = conn.execute(select(policies, _IS_ACTIVE).order_by(policies.c.version))
    return [StoredPolicy(**row._asdict()) for row in rows]


def lock(conn: Connection) -> None:
    """Publishers take turns until they commit. On SQLite all writers do."""
    if is_postgres(conn):
        conn.execute(select(func.pg_advisory_xact_lock(_PUBLISHING_LOCK)))


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(policies), row)
