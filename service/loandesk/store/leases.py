"""Who holds a job. Each change of hands is one guarded statement, timed by the database's clock."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, and_, bindparam, func, or_, select, tuple_, update

from loandesk.domain.ids import first_id_at
from loandesk.domain.values import Json
from loandesk.store.database import AnyRow, database_time
from loandesk.store.tables import jobs

_EXPIRED = and_(jobs.c.status == "running", jobs.c.lease_until < database_time())
_FREE = and_(jobs.c.id == bindparam("job_id"), or_(jobs.c.status == "queued", _EXPIRED))
_CLAIM = (
    update(jobs)
    .where(_FREE, jobs.c.attempts < bindparam("fewer_attempts_than"))
    .values(
        status="running",
        fence=jobs.c.fence + 1,
        attempts=jobs.c.attempts + 1,
        lease_until=database_time() + bindparam("lease_s"),
    )
    .returning(jobs)
)
_WRITE = (
    update(jobs)
    .where(
        jobs.c.id == bindparam("job_id"),
        jobs.c.fence == bindparam("held"),
        jobs.c.writes == bindparam("seen"),
    )
    .returning(jobs.c.cancel_requested, jobs.c.to_decide)
)


def claim(conn: Connection, job_id: str, lease_s: float, fewer_attempts_than: int) -> AnyRow | None:
    given = {"job_id": job_id, "lease_s": lease_s, "fewer_attempts_than": fewer_attempts_than}
    return conn.execute(_CLAIM, given).first()


def is_free(conn: Connection, job_id: str) -> bool:
    return conn.scalar(select(jobs.c.id).where(_FREE), {"job_id": job_id}) is not None


def fenced_write(conn: Connection, job_id: str, fence: int, writes: int, values: Json) -> AnyRow | None:
    """Locks and updates the job. None if it has changed hands, or this very write is already in."""
    given = {"job_id": job_id, "held": fence, "seen": writes, "writes": writes + 1}
    return conn.execute(_WRITE, given | values).first()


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
    conn: Connection, reviews: bool, created_before: datetime | None, limit: int, next_due_in_s: float
) -> list[str]:
    queued = and_(jobs.c.status == "queued", _of_kind(reviews))
    if created_before:
        queued &= jobs.c.id < first_id_at(created_before)
    return _take_due(conn, queued, limit, next_due_in_s)


def newest_running_at(conn: Connection, reviews: bool) -> datetime | None:
    query = select(func.max(jobs.c.created_at)).where(jobs.c.status == "running", _of_kind(reviews))
    created_at: datetime | None = conn.scalar(query)
    return created_at


def _of_kind(reviews: bool) -> ColumnElement[bool]:
    return jobs.c.kind == "review" if reviews else jobs.c.kind != "review"


def _take_due(conn: Connection, which: ColumnElement[bool], limit: int, next_due_in_s: float) -> list[str]:
    """Moves their due time on, so that no other sweeper publishes them too."""
    due = select(jobs.c.id).where(which, jobs.c.due_at <= database_time()).order_by(jobs.c.id).limit(limit)
    ids = list(conn.scalars(due.with_for_update(key_share=True, skip_locked=True)))
    if ids:
        conn.execute(update(jobs).where(jobs.c.id.in_(ids)).values(due_at=database_time() + next_due_in_s))
    return ids
