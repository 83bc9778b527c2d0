"""API keys, stored only as hashes."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, insert, or_, select, update

from loandesk.domain.values import Json, now
from loandesk.store.database import AnyRow
from loandesk.store.tables import api_keys

_ACTIVE = api_keys.c.revoked_at.is_(None)
_BY_SECRET = select(api_keys).where(api_keys.c.secret_hash == bindparam("secret_hash"), _ACTIVE)


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(api_keys), row)


def get(conn: Connection, key_id: str) -> AnyRow | None:
    return conn.execute(select(api_keys).where(api_keys.c.id == key_id)).first()


def active_with(conn: Connection, secret_hash: str) -> AnyRow | None:
    return conn.execute(_BY_SECRET, {"secret_hash": secret_hash}).first()


def after(conn: Connection, cursor: str | None, limit: int | None) -> Sequence[AnyRow]:
    query = select(api_keys).where(api_keys.c.id > (cursor or "")).order_by(api_keys.c.id)
    return conn.execute(query.limit(limit)).all()


def revoke(conn: Connection, id_or_name: str) -> int:
    named = or_(api_keys.c.id == id_or_name, api_keys.c.name == id_or_name)
    return conn.execute(update(api_keys).where(named, _ACTIVE).values(revoked_at=now())).rowcount
