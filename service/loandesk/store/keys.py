"""API keys, stored only as hashes."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, insert, or_, select, update

from loandesk.domain.access.roles import Role
from loandesk.domain.values import Json, now
from loandesk.store.prepared import Prepared
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import api_keys


class KeyRow(NamedTuple):
    id: str
    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None
    expires_at: datetime | None
    last_used_at: datetime | None


KEYS = select(*columns_of(KeyRow, api_keys))
_UNREVOKED = api_keys.c.revoked_at.is_(None)
WORKING = and_(_UNREVOKED, or_(api_keys.c.expires_at.is_(None), api_keys.c.expires_at > bindparam("moment")))
_BY_SECRET = Prepared(KEYS.where(api_keys.c.secret_hash == bindparam("secret_hash"), WORKING))


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(api_keys), row)


def get(conn: Connection, key_id: str) -> KeyRow | None:
    return first_row(KeyRow, conn.execute(KEYS.where(api_keys.c.id == key_id)))


def active_with(conn: Connection, secret_hash: str) -> KeyRow | None:
    return first_row(KeyRow, _BY_SECRET.rows(conn, {"secret_hash": secret_hash, "moment": now()}))


def after(conn: Connection, cursor: str | None, limit: int | None) -> list[KeyRow]:
    query = KEYS.where(api_keys.c.id > (cursor or "")).order_by(api_keys.c.id)
    return all_rows(KeyRow, conn.execute(query.limit(limit)))


def record_use(conn: Connection, key_id: str, moment: datetime, unless_since: datetime) -> None:
    """Another replica may have just done so."""
    is_due = or_(api_keys.c.last_used_at.is_(None), api_keys.c.last_used_at <= unless_since)
    conn.execute(update(api_keys).where(api_keys.c.id == key_id, is_due).values(last_used_at=moment))


def revoke(conn: Connection, id_or_name: str) -> list[KeyRow]:
    named = or_(api_keys.c.id == id_or_name, api_keys.c.name == id_or_name)
    query = KEYS.where(named, _UNREVOKED).order_by(api_keys.c.id).with_for_update(key_share=True)
    found = all_rows(KeyRow, conn.execute(query))
    conn.execute(
        update(api_keys).where(api_keys.c.id.in_([key.id for key in found])).values(revoked_at=now())
    )
    return found
