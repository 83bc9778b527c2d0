"""The order in which queued jobs start: within a lane, callers take turns.

A new job's turn follows both its caller's last job and the job at the front. So a caller with nothing queued
waits for at most two jobs of each other caller, however many they have sent.
"""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    and_,
    bindparam,
    exists,
    func,
    literal_column,
    or_,
    select,
)

from loandesk.domain.ids import first_id_at
from loandesk.store.database import database_time
from loandesk.store.prepared import Prepared
from loandesk.store.tables import jobs

_job = jobs.alias("waiting").c
# The status is written out so that the partial indexes apply.
_QUEUED = _job.status == literal_column("'queued'")
_WAITING = and_(_QUEUED, _job.lane == bindparam("in_lane"))
_DUE = and_(_WAITING, _job.due_at <= database_time())
_OVERDUE = and_(_WAITING, _job.id < bindparam("older_than"))


def _first_turn(where: ColumnElement[bool], order: ColumnElement[int]) -> ColumnElement[int]:
    return func.coalesce(select(_job.turn).where(where).order_by(order).limit(1).scalar_subquery(), 0)


_LAST_TURNS = Prepared(
    select(
        _first_turn(_DUE, _job.turn),
        _first_turn(and_(_WAITING, _job.caller_id == bindparam("of_caller")), _job.turn.desc()),
    )
)
NEXT: Select[str] = select(_job.id).where(_DUE).order_by(_job.turn, _job.id).limit(1)
ANY_STARTABLE = exists().where(
    _QUEUED,
    or_(_job.lane == bindparam("batch_lane"), _job.due_at <= database_time() - bindparam("due_for_s")),
)
NEXT_OVERDUE: Select[str] = select(_job.id).where(_OVERDUE).order_by(_job.id).limit(1)


def next_turn(conn: Connection, lane: str, caller_id: str) -> int:
    turns: Sequence[int] = _LAST_TURNS.rows(conn, {"in_lane": lane, "of_caller": caller_id})[0]
    return max(turns) + 1


def waiting_in(conn: Connection, lane: str) -> int:
    return conn.scalar(select(func.count(_job.id)).where(_WAITING), {"in_lane": lane}) or 0


def count_due(conn: Connection, lane: str, for_s: float, limit: int) -> int:
    """The jobs that could have been started at least `for_s` seconds ago."""
    due = select(_job.id).where(_WAITING, _job.due_at <= database_time() - for_s)
    return len(conn.execute(due.order_by(_job.turn).limit(limit), {"in_lane": lane}).all())


def count_overdue(conn: Connection, lane: str, accepted_before: datetime, limit: int) -> int:
    given = {"in_lane": lane, "older_than": first_id_at(accepted_before)}
    return len(conn.execute(NEXT_OVERDUE.limit(limit), given).all())
