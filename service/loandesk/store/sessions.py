"""Console sessions and one-time links, stored only as hashes."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, func, insert, not_, select

from loandesk.domain.access.people import Person
from loandesk.domain.values import now
from loandesk.store.keys import KEYS, WORKING, KeyRow
from loandesk.store.people import PEOPLE
from loandesk.store.rows import first_row
from loandesk.store.tables import api_keys, people, sessions

_UNEXPIRED = (sessions.c.secret_hash == bindparam("wanted"), sessions.c.expires_at > bindparam("moment"))
_KEY_OF_SESSION = KEYS.join(sessions, sessions.c.key_id == api_keys.c.id).where(
    *_UNEXPIRED, not_(sessions.c.one_time), WORKING
)
_PERSON_OF_SESSION = PEOPLE.join(sessions, sessions.c.person_id == people.c.id).where(*_UNEXPIRED)
_KEY_OF_LINK = select(sessions.c.key_id).where(*_UNEXPIRED, sessions.c.one_time).with_for_update()


def add(conn: Connection, secret_hash: str, key_id: str, one_time: bool, expires_at: datetime) -> None:
    row = {"secret_hash": secret_hash, "key_id": key_id, "one_time": one_time, "expires_at": expires_at}
    conn.execute(insert(sessions), row)


def add_for_person(conn: Connection, secret_hash: str, person_id: str, expires_at: datetime) -> None:
    row = {"secret_hash": secret_hash, "person_id": person_id, "one_time": False, "expires_at": expires_at}
    conn.execute(insert(sessions), row)


def active_key_of(conn: Connection, secret_hash: str) -> KeyRow | None:
    return first_row(KeyRow, conn.execute(_KEY_OF_SESSION, {"wanted": secret_hash, "moment": now()}))


def person_of(conn: Connection, secret_hash: str) -> Person | None:
    return first_row(Person, conn.execute(_PERSON_OF_SESSION, {"wanted": secret_hash, "moment": now()}))


def count_by_person(conn: Connection) -> dict[str, int]:
    live = (sessions.c.person_id.is_not(None), sessions.c.expires_at > now())
    query = select(sessions.c.person_id, func.count()).where(*live).group_by(sessions.c.person_id)
    return {person_id: number for person_id, number in conn.execute(query)}  # noqa: C416 (a result has keys())


def use_link(conn: Connection, secret_hash: str) -> KeyRow | None:
    """Gives its key, to only one of those who ask at once."""
    key_id = conn.scalar(_KEY_OF_LINK, {"wanted": secret_hash, "moment": now()})
    if key_id is None:
        return None
    remove(conn, secret_hash)
    return first_row(KeyRow, conn.execute(KEYS.where(api_keys.c.id == key_id, WORKING), {"moment": now()}))


def remove(conn: Connection, secret_hash: str) -> None:
    conn.execute(delete(sessions).where(sessions.c.secret_hash == secret_hash))


def end_those_of(conn: Connection, person_id: str) -> int:
    """Gives how many there were."""
    live = (sessions.c.person_id == person_id, sessions.c.expires_at > now())
    return conn.execute(delete(sessions).where(*live)).rowcount


def remove_expired(conn: Connection) -> None:
    conn.execute(delete(sessions).where(sessions.c.expires_at <= now()))
