"""Adding and finding jobs."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update

from loandesk.domain.jobs import JobStatus, Mode
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Json
from loandesk.store.database import database_time
from loandesk.store.prepared import Prepared
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import jobs


class JobRow(NamedTuple):
    """`tables.work.JobTable` explains the columns."""

    id: str
    kind: str
    status: JobStatus
    caller_id: str
    lane: str | None
    parent_id: str | None
    policy_version: int | None
    created_at: datetime
    applicant_id: str | None
    record_hash: str | None
    reference: str | None
    recommendation: Recommendation | None
    to_decide: bool
    loan_type: str | None
    branch: str | None
    policy_status: str | None
    risk_category: str | None
    claims: int
    fence: int
    writes: int
    cancel_requested: bool
    step_count: int
    head: str
    outcome: str | None
    mode: Mode
    error_code: str | None
    audit_head: str | None
    finished_at: datetime | None
    erased_at: datetime | None
    trace_context: str | None


JOB_COLUMNS = columns_of(JobRow, jobs)
_JOBS = select(*JOB_COLUMNS)
_INSERT = Prepared(insert(jobs).values(due_at=database_time()))
_BY_ID = _JOBS.where(jobs.c.id == bindparam("job_id"))
_PROGRESS = Prepared(
    select(jobs.c.id, jobs.c.status, jobs.c.step_count).where(jobs.c.id.in_(bindparam("ids", expanding=True)))
)
_UPDATE = update(jobs).where(jobs.c.id == bindparam("job_id"))


def add(conn: Connection, rows: Sequence[Json]) -> None:
    _INSERT.send(conn, *rows)


def get(conn: Connection, job_id: str, lock: bool = False) -> JobRow | None:
    return first_row(
        JobRow, conn.execute(_BY_ID.with_for_update(key_share=True) if lock else _BY_ID, {"job_id": job_id})
    )


def get_many(conn: Connection, job_ids: Collection[str]) -> list[JobRow]:
    return all_rows(JobRow, conn.execute(_JOBS.where(jobs.c.id.in_(job_ids))))


def change(conn: Connection, job_id: str, **values: object) -> None:
    conn.execute(_UPDATE, {"job_id": job_id, **values})


def request_cancelling(conn: Connection, job_ids: Collection[str]) -> None:
    """Whoever holds one, or takes it next, ends it."""
    unended = jobs.c.status.in_(("queued", "running"))
    conn.execute(update(jobs).where(jobs.c.id.in_(job_ids), unended).values(cancel_requested=True))


def children(
    conn: Connection, parent_id: str, after: str | None = None, limit: int | None = None
) -> list[JobRow]:
    """Oldest first."""
    query = _JOBS.where(jobs.c.parent_id == parent_id, jobs.c.id > (after or ""))
    return all_rows(JobRow, conn.execute(query.order_by(jobs.c.id).limit(limit)))


def newest(
    conn: Connection, kind: str, before: str | None, limit: int, caller_id: str | None = None
) -> list[JobRow]:
    query = (
        _JOBS.where(jobs.c.kind == kind, jobs.c.erased_at.is_(None)).order_by(jobs.c.id.desc()).limit(limit)
    )
    if caller_id:
        query = query.where(jobs.c.caller_id == caller_id)
    return all_rows(JobRow, conn.execute(query.where(jobs.c.id < before) if before else query))


def progress(conn: Connection, job_ids: Collection[str]) -> dict[str, tuple[str, int]]:
    return {id_: (status, count) for id_, status, count in _PROGRESS.rows(conn, {"ids": list(job_ids)})}


def running_count(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(jobs).where(jobs.c.status == "running")) or 0


def oldest_queued_at(conn: Connection) -> datetime | None:
    query = select(jobs.c.created_at).where(jobs.c.status == "queued").order_by(jobs.c.id).limit(1)
    created_at: datetime | None = conn.scalar(query)
    return created_at
