"""Steps. They can only be added: triggers refuse anything else."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, insert, select

from loandesk.domain.audit.chain import SealedStep
from loandesk.store.prepared import Prepared
from loandesk.store.tables import steps

_INSERT = Prepared(insert(steps))
_AFTER = Prepared(
    select(steps)
    .where(steps.c.job_id == bindparam("job_id"), steps.c.seq > bindparam("after"))
    .order_by(steps.c.seq)
    .limit(bindparam("limit"))
)


def append(conn: Connection, sealed: Sequence[SealedStep]) -> None:
    _INSERT.send(conn, *(step._asdict() for step in sealed))


def of_job(conn: Connection, job_id: str, after: int = 0, limit: int = 2**31 - 1) -> list[SealedStep]:
    return [SealedStep(*row) for row in _AFTER.rows(conn, {"job_id": job_id, "after": after, "limit": limit})]


def of_jobs(conn: Connection, job_ids: Collection[str], seq: int | None = None) -> list[SealedStep]:
    query = select(steps).where(steps.c.job_id.in_(job_ids)).order_by(steps.c.job_id, steps.c.seq)
    return [
        SealedStep(*row) for row in conn.execute(query if seq is None else query.where(steps.c.seq == seq))
    ]
