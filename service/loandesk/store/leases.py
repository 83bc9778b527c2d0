"""Who holds a job. Each change of hands is one guarded statement, timed by the database's clock."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, bindparam, exists, or_, select, tuple_, update

from loandesk.domain.ids import first_id_at
from loandesk.domain.values import Json
from loandesk.store import turns
from loandesk.store.database import database_time
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.prepared import Prepared
from loandesk.store.returning import Returning
from loandesk.store.rows import columns_of, first_row
from loandesk.store.tables import jobs


class JobFlags(NamedTuple):
    """What others may change while a worker holds the job."""

    cancel_requested: bool
    to_decide: bool


_EXPIRED = and_(jobs.c.status == "running", jobs.c.lease_until < database_time())
_FREE = and_(jobs.c.id == bindparam("job_id"), or_(jobs.c.status == "queued", _EXPIRED))
_TAKE = update(jobs).values(
    status="running",
    fence=jobs.c.fence + 1,
    claims=jobs.c.claims + 1,
    lease_until=database_time() + bindparam("lease_s"),
)


def _claiming(which: ColumnElement[bool]) -> Returning:
    return Returning(_TAKE, which, JOB_COLUMNS)


def _unless_locked(first: Select[str]) -> ColumnElement[bool]:
    """Workers that ask at once each get another job."""
    return jobs.c.id == first.with_for_update(key_share=True, skip_locked=True).scalar_subquery()


_CLAIM = _claiming(and_(_FREE, jobs.c.claims < bindparam("fewer_claims_than")))
_CLAIM_NEXT = _claiming(_unless_locked(turns.NEXT))
_CLAIM_OVERDUE = _claiming(_unless_locked(turns.NEXT_OVERDUE))
_HELD = and_(
    jobs.c.id == bindparam("job_id"), jobs.c.fence == bindparam("held"), jobs.c.writes == bindparam("seen")
)
_WRITE = Returning(update(jobs), _HELD, columns_of(JobFlags, jobs))
_ANY_TO_SWEEP = Prepared(select(or_(turns.ANY_STARTABLE, exists().where(_EXPIRED))))


def claim(conn: Connection, job_id: str, lease_s: float, fewer_claims_than: int) -> JobRow | None:
    given = {"job_id": job_id, "fewer_claims_than": fewer_claims_than}
    return first_row(JobRow, _CLAIM.run(conn, given, {"lease_s": lease_s}))


def claim_next(
    conn: Connection, lane: str, lease_s: float, accepted_before: datetime | None
) -> JobRow | None:
    claiming, given = _CLAIM_NEXT, {"in_lane": lane}
    if accepted_before:
        claiming, given = _CLAIM_OVERDUE, given | {"older_than": first_id_at(accepted_before)}
    return first_row(JobRow, claiming.run(conn, given, {"lease_s": lease_s}))


def send_to_back(conn: Connection, job: JobRow, for_s: float) -> None:
    """Others are tried first, so that one job doesn't bear every failed call of an outage."""
    turn = turns.next_turn(conn, str(job.lane), job.caller_id)
    conn.execute(update(jobs).where(jobs.c.id == job.id).values(turn=turn, due_at=database_time() + for_s))


def is_free(conn: Connection, job_id: str) -> bool:
    return conn.scalar(select(jobs.c.id).where(_FREE), {"job_id": job_id}) is not None


def fenced_write(conn: Connection, job_id: str, fence: int, writes: int, values: Json) -> JobFlags | None:
    """Locks and updates the job. None if it has changed hands, or this very write is already in."""
    given = {"job_id": job_id, "held": fence, "seen": writes}
    return first_row(JobFlags, _WRITE.run(conn, given, values | {"writes": writes + 1}))


def renew(conn: Connection, held: Collection[tuple[str, int]], lease_s: float) -> None:
    ours = and_(
        jobs.c.id.in_([job_id for job_id, _ in held]),
        tuple_(jobs.c.id, jobs.c.fence).in_(held),
        jobs.c.status == "running",
    )
    # Skipping what is locked keeps one slow write from costing every other job its lease.
    unlocked = select(jobs.c.id).where(ours).with_for_update(key_share=True, skip_locked=True)
    conn.execute(update(jobs).where(jobs.c.id.in_(unlocked)).values(lease_until=database_time() + lease_s))


def any_to_sweep(conn: Connection, batch_lane: str, due_for_s: float) -> bool:
    """Whether a lease has run out, a batch job is queued, or any other has been due for so long."""
    return bool(_ANY_TO_SWEEP.rows(conn, {"batch_lane": batch_lane, "due_for_s": due_for_s})[0][0])


def take_expired(conn: Connection, limit: int, next_due_in_s: float) -> list[str]:
    """Moves their due time on, so that no other sweeper publishes them too."""
    due = select(jobs.c.id).where(_EXPIRED, jobs.c.due_at <= database_time()).order_by(jobs.c.id).limit(limit)
    ids = list(conn.scalars(due.with_for_update(key_share=True, skip_locked=True)))
    if ids:
        conn.execute(update(jobs).where(jobs.c.id.in_(ids)).values(due_at=database_time() + next_due_in_s))
    return ids
