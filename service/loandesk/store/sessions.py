"""Console sessions and one-time links, stored only as hashes."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, not_, select

from loandesk.domain.values import now
from loandesk.store.keys import KEYS, KeyRow
from loandesk.store.rows import first_row
from loandesk.store.tables import api_keys, sessions

_UNEXPIRED = (sessions.c.secret_hash == bindparam("wanted"), sessions.c.expires_at > bindparam("moment"))
_KEY_OF_SESSION = KEYS.join(sessions, sessions.c.key_id == api_keys.c.id).where(
    *_UNEXPIRED, not_(sessions.c.one_time), api_keys.c.revoked_at.is_(None)
)
_KEY_OF_LINK = select(sessions.c.key_id).where(*_UNEXPIRED, sessions.c.one_time).with_for_update()


def add(conn: Connection, secret_hash: str, key_id: str, one_time: bool, expires_at: datetime) -> None:
    row = {"secret_hash": secret_hash, "key_id": key_id, "one_time": one_time, "expires_at": expires_at}
    conn.execute(insert(sessions), row)


def active_key_of(conn: Connection, secret_hash: str) -> KeyRow | None:
    return first_row(KeyRow, conn.execute(_KEY_OF_SESSION, {"wanted": secret_hash, "moment": now()}))


def use_link(conn: Connection, secret_hash: str) -> KeyRow | None:
    """Gives its key, to only one of those who ask at once."""
    key_id = conn.scalar(_KEY_OF_LINK, {"wanted": secret_hash, "moment": now()})
    if key_id is None:
        return None
    remove(conn, secret_hash)
    active = KEYS.where(api_keys.c.id == key_id, api_keys.c.revoked_at.is_(None))
    return first_row(KeyRow, conn.execute(active))


def remove(conn: Connection, secret_hash: str) -> None:
    conn.execute(delete(sessions).where(sessions.c.secret_hash == secret_hash))


def remove_expired(conn: Connection) -> None:
    conn.execute(delete(sessions).where(sessions.c.expires_at <= now()))
