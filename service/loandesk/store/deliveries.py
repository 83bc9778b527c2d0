"""Deliveries. Their waits are kept here, by the database's clock, so a restart loses none."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    and_,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal_column,
    select,
    update,
)

from loandesk.domain.feed import EventType
from loandesk.domain.ids import first_id_at, new_id
from loandesk.domain.values import now
from loandesk.domain.webhooks import Answer, DeliveryStatus, FailureCause
from loandesk.store.database import database_time
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import deliveries, events, webhooks


class DeliveryRow(NamedTuple):
    """With its event, unless it is a test. `tables.feed.DeliveryTable` explains the columns."""

    id: str
    webhook_id: str
    event_id: str | None
    status: DeliveryStatus
    created_at: datetime
    due_at: float
    attempts: int
    failures: int
    last_attempt_at: datetime | None
    response_status: int | None
    cause: FailureCause | None
    type: EventType | None
    timestamp: datetime | None
    data: str | None


class Undelivered(NamedTuple):
    webhook_id: str
    status: DeliveryStatus
    deliveries: int
    oldest_at: datetime


_row = deliveries.c
_DELIVERIES = select(
    *columns_of(DeliveryRow, deliveries, type=events.c.type, timestamp=events.c.timestamp, data=events.c.data)
).outerjoin_from(deliveries, events, events.c.id == _row.event_id)
_PENDING = _row.status == literal_column("'pending'")  # spelled out, or the partial index can't be used
_DUE = and_(_PENDING, _row.due_at <= select(database_time()).scalar_subquery())
# A test that failed has lost nothing, so it raises no alert.
_UNDELIVERED = and_(_row.status.in_(("pending", "failed")), _row.event_id.is_not(None))
_WEBHOOKS_DUE = select(webhooks.c.id).where(exists().where(_row.webhook_id == webhooks.c.id, _DUE))
_ADD = insert(deliveries).values(status="pending", due_at=database_time(), attempts=0, failures=0)
_RECORD_ANSWER = (
    update(deliveries)
    .where(_row.id == bindparam("delivery_id"), _row.attempts == bindparam("attempt"), _PENDING)
    .values(due_at=database_time() + bindparam("wait_s"), failures=_row.failures + bindparam("failed"))
)


def add(conn: Connection, webhook_id: str, event_ids: Sequence[str]) -> None:
    shared = {"webhook_id": webhook_id, "created_at": now()}
    if event_ids:
        conn.execute(_ADD, [shared | {"id": new_id(), "event_id": each} for each in event_ids])


def add_test(conn: Connection, webhook_id: str, delivery_id: str) -> None:
    conn.execute(_ADD, {"id": delivery_id, "webhook_id": webhook_id, "created_at": now()})


def get(conn: Connection, webhook_id: str, delivery_id: str) -> DeliveryRow | None:
    query = _DELIVERIES.where(_row.webhook_id == webhook_id, _row.id == delivery_id)
    return first_row(DeliveryRow, conn.execute(query))


def newest(
    conn: Connection, webhook_id: str, status: DeliveryStatus | None, before: str | None, limit: int
) -> list[DeliveryRow]:
    query = _DELIVERIES.where(_row.webhook_id == webhook_id).order_by(_row.id.desc()).limit(limit)
    query = query.where(_row.status == status) if status else query
    return all_rows(DeliveryRow, conn.execute(query.where(_row.id < before) if before else query))


def undelivered(conn: Connection) -> list[Undelivered]:
    query = select(_row.webhook_id, _row.status, func.count(), func.min(_row.created_at))
    query = query.where(_UNDELIVERED).group_by(_row.status, _row.webhook_id)
    return all_rows(Undelivered, conn.execute(query))


def webhooks_with_some_due(conn: Connection) -> list[str]:
    return list(conn.scalars(_WEBHOOKS_DUE))


def claim(conn: Connection, webhook_id: str, limit: int, lease_s: float) -> list[DeliveryRow]:
    """They fall due again when the lease ends, in case their sender has died."""
    due = select(_row.id).where(_row.webhook_id == webhook_id, _DUE).order_by(_row.due_at).limit(limit)
    ids = conn.scalars(due.with_for_update(key_share=True, skip_locked=True)).all()
    if not ids:
        return []
    taken = {"attempts": _row.attempts + 1, "due_at": database_time() + lease_s, "last_attempt_at": now()}
    conn.execute(update(deliveries).where(_row.id.in_(ids)).values(taken))
    return all_rows(DeliveryRow, conn.execute(_DELIVERIES.where(_row.id.in_(ids)).order_by(_row.id)))


def record_answer(conn: Connection, claimed: DeliveryRow, answer: Answer, wait_s: float | None) -> None:
    """It changes nothing if the delivery has been claimed again since."""
    status = "delivered" if answer.cause is None else "failed" if wait_s is None else "pending"
    given = {"delivery_id": claimed.id, "attempt": claimed.attempts, "wait_s": wait_s or 0.0}
    given |= {"failed": int(answer.cause is not None), "status": status}
    conn.execute(_RECORD_ANSWER, given | {"cause": answer.cause, "response_status": answer.response_status})


def send_again(conn: Connection, webhook_id: str, delivery_id: str) -> None:
    _start_afresh(conn, _row.webhook_id == webhook_id, _row.id == delivery_id)


def send_undelivered_again(conn: Connection, webhook_id: str) -> int:
    return _start_afresh(conn, _row.webhook_id == webhook_id, _UNDELIVERED)


def forget_delivered(conn: Connection, before: datetime, limit: int) -> int:
    old = select(_row.id).where(_row.id < first_id_at(before), _row.last_attempt_at < before)
    old = old.where(_row.status == "delivered").limit(limit).with_for_update(skip_locked=True)
    return conn.execute(delete(deliveries).where(_row.id.in_(old))).rowcount


def _start_afresh(conn: Connection, *which: ColumnElement[bool]) -> int:
    # Locked in the order in which senders record their answers, which rules out deadlock.
    ids = select(_row.id).where(*which).order_by(_row.id).with_for_update(key_share=True)
    afresh = {"status": "pending", "failures": 0, "due_at": database_time()}
    return conn.execute(update(deliveries).where(_row.id.in_(ids)).values(afresh)).rowcount
