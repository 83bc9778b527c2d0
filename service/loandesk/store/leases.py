"""Who holds a job. Each change of hands is one guarded statement, timed by the database's clock."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, or_, select, tuple_, update

from loandesk.domain.ids import first_id_at
from loandesk.domain.values import Json
from loandesk.store.database import database_time
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.rows import columns_of, first_row
from loandesk.store.tables import jobs


class JobFlags(NamedTuple):
    """What others may change while a worker holds the job."""

    cancel_requested: bool
    to_decide: bool


_EXPIRED = and_(jobs.c.status == "running", jobs.c.lease_until < database_time())
_FREE = and_(jobs.c.id == bindparam("job_id"), or_(jobs.c.status == "queued", _EXPIRED))
_CLAIM = (
    update(jobs)
    .where(_FREE, jobs.c.claims < bindparam("fewer_claims_than"))
    .values(
        status="running",
        fence=jobs.c.fence + 1,
        claims=jobs.c.claims + 1,
        lease_until=database_time() + bindparam("lease_s"),
    )
    .returning(*JOB_COLUMNS)
)
_WRITE = (
    update(jobs)
    .where(
        jobs.c.id == bindparam("job_id"),
        jobs.c.fence == bindparam("held"),
        jobs.c.writes == bindparam("seen"),
    )
    .returning(*columns_of(JobFlags, jobs))
)


def claim(conn: Connection, job_id: str, lease_s: float, fewer_claims_than: int) -> JobRow | None:
    given = {"job_id": job_id, "lease_s": lease_s, "fewer_claims_than": fewer_claims_than}
    return first_row(JobRow, conn.execute(_CLAIM, given))


def is_free(conn: Connection, job_id: str) -> bool:
    return conn.scalar(select(jobs.c.id).where(_FREE), {"job_id": job_id}) is not None


def fenced_write(conn: Connection, job_id: str, fence: int, writes: int, values: Json) -> JobFlags | None:
    """Locks and updates the job. None if it has changed hands, or this very write is already in."""
    given = {"job_id": job_id, "held": fence, "seen": writes, "writes": writes + 1}
    return first_row(JobFlags, conn.execute(_WRITE, given | values))


def renew(conn: Connection, held: Collection[tuple[str, int]], lease_s: float) -> None:
    ours = and_(
        jobs.c.id.in_([job_id for job_id, _ in held]),
        tuple_(jobs.c.id, jobs.c.fence).in_(held),
        jobs.c.status == "running",
    )
    # Skipping what is locked keeps one slow write from costing every other job its lease.
    unlocked = select(jobs.c.id).where(ours).with_for_update(key_share=True, skip_locked=True)
    conn.execute(update(jobs).where(jobs.c.id.in_(unlocked)).values(lease_until=database_time() + lease_s))


def take_expired(conn: Connection, limit: int, next_due_in_s: float) -> list[str]:
    return _take_due(conn, _EXPIRED, limit, next_due_in_s)


def take_queued(
    conn: Connection,
    kinds: Collection[str],
    created_before: datetime | None,
    limit: int,
    next_due_in_s: float,
) -> list[str]:
    queued = and_(jobs.c.status == "queued", jobs.c.kind.in_(kinds))
    if created_before:
        queued &= jobs.c.id < first_id_at(created_before)
    return _take_due(conn, queued, limit, next_due_in_s)


def newest_running_at(conn: Connection, kinds: Collection[str]) -> datetime | None:
    query = select(func.max(jobs.c.created_at)).where(jobs.c.status == "running", jobs.c.kind.in_(kinds))
    created_at: datetime | None = conn.scalar(query)
    return created_at


def _take_due(conn: Connection, which: ColumnElement[bool], limit: int, next_due_in_s: float) -> list[str]:
    """Moves their due time on, so that no other sweeper publishes them too."""
    due = select(jobs.c.id).where(which, jobs.c.due_at <= database_time()).order_by(jobs.c.id).limit(limit)
    ids = list(conn.scalars(due.with_for_update(key_share=True, skip_locked=True)))
    if ids:
        conn.execute(update(jobs).where(jobs.c.id.in_(ids)).values(due_at=database_time() + next_due_in_s))
    return ids
