"""API keys, stored only as hashes."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, or_, select, update

from loandesk.domain.access.roles import Role
from loandesk.domain.values import Json, now
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import api_keys


class KeyRow(NamedTuple):
    id: str
    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None


KEYS = select(*columns_of(KeyRow, api_keys))
_ACTIVE = api_keys.c.revoked_at.is_(None)
_BY_SECRET = KEYS.where(api_keys.c.secret_hash == bindparam("secret_hash"), _ACTIVE)


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(api_keys), row)


def get(conn: Connection, key_id: str) -> KeyRow | None:
    return first_row(KeyRow, conn.execute(KEYS.where(api_keys.c.id == key_id)))


def active_with(conn: Connection, secret_hash: str) -> KeyRow | None:
    return first_row(KeyRow, conn.execute(_BY_SECRET, {"secret_hash": secret_hash}))


def after(conn: Connection, cursor: str | None, limit: int | None) -> list[KeyRow]:
    query = KEYS.where(api_keys.c.id > (cursor or "")).order_by(api_keys.c.id)
    return all_rows(KeyRow, conn.execute(query.limit(limit)))


def revoke(conn: Connection, id_or_name: str) -> list[KeyRow]:
    named = or_(api_keys.c.id == id_or_name, api_keys.c.name == id_or_name)
    query = KEYS.where(named, _ACTIVE).order_by(api_keys.c.id).with_for_update(key_share=True)
    found = all_rows(KeyRow, conn.execute(query))
    conn.execute(
        update(api_keys).where(api_keys.c.id.in_([key.id for key in found])).values(revoked_at=now())
    )
    return found
