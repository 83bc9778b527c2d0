"""Adding and finding jobs."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, insert, select, update

from loandesk.domain.values import Json
from loandesk.store.database import AnyRow, database_time
from loandesk.store.tables import jobs

_INSERT = insert(jobs).values(due_at=database_time() + bindparam("due_in_s"))
_BY_ID = select(jobs).where(jobs.c.id == bindparam("job_id"))
_UPDATE = update(jobs).where(jobs.c.id == bindparam("job_id"))


def add(conn: Connection, rows: Sequence[Json]) -> None:
    conn.execute(_INSERT, rows)


def get(conn: Connection, job_id: str, lock: bool = False) -> AnyRow | None:
    return conn.execute(
        _BY_ID.with_for_update(key_share=True) if lock else _BY_ID, {"job_id": job_id}
    ).first()


def change(conn: Connection, job_id: str, **values: object) -> None:
    conn.execute(_UPDATE, {"job_id": job_id, **values})


def children(
    conn: Connection, parent_id: str, after: str | None = None, limit: int | None = None
) -> Sequence[AnyRow]:
    """Oldest first."""
    query = select(jobs).where(jobs.c.parent_id == parent_id, jobs.c.id > (after or ""))
    return conn.execute(query.order_by(jobs.c.id).limit(limit)).all()


def after(conn: Connection, job_id: str, limit: int) -> Sequence[AnyRow]:
    return conn.execute(select(jobs).where(jobs.c.id > job_id).order_by(jobs.c.id).limit(limit)).all()


def progress(conn: Connection, job_ids: Collection[str]) -> dict[str, tuple[str, int]]:
    query = select(jobs.c.id, jobs.c.status, jobs.c.step_count).where(jobs.c.id.in_(job_ids))
    return {row.id: (row.status, row.step_count) for row in conn.execute(query)}


def running_count(conn: Connection) -> int:
    return conn.scalar(select(func.count()).select_from(jobs).where(jobs.c.status == "running")) or 0


def oldest_queued_at(conn: Connection) -> datetime | None:
    query = select(jobs.c.created_at).where(jobs.c.status == "queued").order_by(jobs.c.id).limit(1)
    created_at: datetime | None = conn.scalar(query)
    return created_at
