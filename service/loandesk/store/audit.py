"""What a check of the whole database asks beyond each job's own chain."""

from typing import NamedTuple

from sqlalchemy import Connection, exists, select, union

from loandesk.domain.application.stored_record import DECIDED, Status
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import applicants, decisions, jobs, model_calls, steps

_NAMING_JOBS = (steps.c.job_id, model_calls.c.job_id, decisions.c.review_id, applicants.c.latest_review_id)


def lost_jobs(conn: Connection) -> list[str]:
    """The ids that rows name and no job has."""
    named = (select(id_).where(id_.is_not(None), ~exists().where(jobs.c.id == id_)) for id_ in _NAMING_JOBS)
    return sorted(conn.scalars(union(*named)))


class DecidedApplicant(NamedTuple):
    id: str
    status: Status
    record: str
    decision: str | None  # the one in force on the newest review
    reviewed_hash: str | None  # of that review's snapshot


def decided_applicants(conn: Connection, after: str, limit: int) -> list[DecidedApplicant]:
    review_id = applicants.c.latest_review_id
    decision = select(decisions.c.decision).where(decisions.c.review_id == review_id)
    columns = columns_of(
        DecidedApplicant,
        applicants,
        decision=decision.order_by(decisions.c.seq.desc()).limit(1).scalar_subquery(),
        reviewed_hash=select(jobs.c.record_hash).where(jobs.c.id == review_id).scalar_subquery(),
    )
    query = select(*columns).where(applicants.c.status.in_(DECIDED), applicants.c.id > after)
    return all_rows(DecidedApplicant, conn.execute(query.order_by(applicants.c.id).limit(limit)))
