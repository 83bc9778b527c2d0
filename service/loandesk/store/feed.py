"""The feed of events.

Transactions commit in another order than they insert, so a reader that followed the inserts would pass over
a slow one for good. An event therefore gets its place only after its commit, from one placer at a time.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from loandesk.domain.feed import EventType, NewEvent
from loandesk.domain.ids import new_id
from loandesk.store.database import is_postgres
from loandesk.store.prepared import Prepared
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import events

PLACED_AT_ONCE = 1000  # more than a page
_LOCK = 7_006


class EventRow(NamedTuple):
    arrival: int
    id: str
    type: EventType
    timestamp: datetime
    data: str


_ADD = Prepared(insert(events).inline())  # nobody needs the new key
_EVENTS = select(*columns_of(EventRow, events))
_UNPLACED = _EVENTS.where(events.c.place.is_(None)).order_by(events.c.arrival)
_ANY_UNPLACED = _UNPLACED.limit(1)
_LAST_PLACE = select(func.max(events.c.place)).where(events.c.place.is_not(None))


def add(conn: Connection, new_events: Sequence[NewEvent]) -> None:
    rows = [
        new._asdict() | {"id": new_id(), "data": json.dumps(new.data, separators=(",", ":"))}
        for new in new_events
    ]
    _ADD.send(conn, *rows)


def lock(conn: Connection) -> None:
    """For placing events, and for adding or removing a webhook. SQLite's writers already take turns."""
    if is_postgres(conn):
        conn.execute(select(func.pg_advisory_xact_lock(_LOCK)))


def has_unplaced(conn: Connection) -> bool:
    return conn.execute(_ANY_UNPLACED).first() is not None


def place(conn: Connection) -> list[EventRow]:
    """Puts the oldest of them after all that have a place. Places rise, but have gaps."""
    lock(conn)
    found = all_rows(EventRow, conn.execute(_UNPLACED.limit(PLACED_AT_ONCE)))
    if found:
        shift = (conn.scalar(_LAST_PLACE) or 0) + 1 - found[0].arrival
        these = events.c.arrival.in_([event.arrival for event in found])
        conn.execute(update(events).where(these).values(place=events.c.arrival + shift))
    return found


def place_of(conn: Connection, event_id: str) -> int | None:
    found: int | None = conn.scalar(select(events.c.place).where(events.c.id == event_id))
    return found


def after(conn: Connection, place: int, limit: int) -> list[EventRow]:
    query = _EVENTS.where(events.c.place > place).order_by(events.c.place).limit(limit)
    return all_rows(EventRow, conn.execute(query))


def last_arrival(conn: Connection) -> int:
    return conn.scalar(select(func.max(events.c.arrival))) or 0
