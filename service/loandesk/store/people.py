"""People who have signed in through the provider, and what their sign-ins have used up."""

from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from loandesk.domain.access.people import Person
from loandesk.domain.access.roles import person_named
from loandesk.domain.values import now
from loandesk.store.database import is_postgres
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import people, sign_on_marks

PEOPLE = select(*columns_of(Person, people))
_LOCK = 7_020


def lock(conn: Connection) -> None:
    """Before any change, so that two first sign-ins can't take one name. SQLite's writers take turns."""
    if is_postgres(conn):
        conn.execute(select(func.pg_advisory_xact_lock(_LOCK)))


def add(conn: Connection, person: Person) -> None:
    conn.execute(insert(people), person._asdict() | {"plain_name": person_named(person.name)})


def change(conn: Connection, person: Person) -> None:
    changed = {"role": person.role, "signed_in_at": person.signed_in_at}
    conn.execute(update(people).where(people.c.id == person.id).values(changed))


def get(conn: Connection, person_id: str) -> Person | None:
    return first_row(Person, conn.execute(PEOPLE.where(people.c.id == person_id)))


def everyone(conn: Connection) -> list[Person]:
    return all_rows(Person, conn.execute(PEOPLE.order_by(people.c.plain_name)))


def has_name(conn: Connection, plain_name: str) -> bool:
    return conn.scalar(select(people.c.id).where(people.c.plain_name == plain_name)) is not None


def mark(conn: Connection, mark_hash: str, until: datetime) -> bool:
    """False if it is marked already. Call it under the lock."""
    conn.execute(delete(sign_on_marks).where(sign_on_marks.c.expires_at <= now()))
    if conn.scalar(select(sign_on_marks.c.hash).where(sign_on_marks.c.hash == mark_hash)):
        return False
    conn.execute(insert(sign_on_marks), {"hash": mark_hash, "expires_at": until})
    return True
