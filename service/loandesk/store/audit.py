"""What a check of the whole database asks beyond each job's own chain."""

from collections.abc import Sequence

from sqlalchemy import Connection, exists, select, union

from loandesk.domain.application.applicant import DECIDED
from loandesk.store.database import AnyRow
from loandesk.store.tables import applicants, decisions, jobs, model_calls, steps

_NAMING_JOBS = (steps.c.job_id, model_calls.c.job_id, decisions.c.review_id, applicants.c.latest_review_id)


def lost_jobs(conn: Connection) -> list[str]:
    """The ids that rows name and no job has."""
    named = (select(id_).where(id_.is_not(None), ~exists().where(jobs.c.id == id_)) for id_ in _NAMING_JOBS)
    return sorted(conn.scalars(union(*named)))


def decided_applicants(conn: Connection, after: str, limit: int) -> Sequence[AnyRow]:
    """With the `decision` in force on the newest review, and the `reviewed_hash` of its snapshot."""
    review_id = applicants.c.latest_review_id
    decision = select(decisions.c.decision).where(decisions.c.review_id == review_id)
    query = select(
        *applicants.c["id", "status", "record"],
        decision.order_by(decisions.c.seq.desc()).limit(1).scalar_subquery().label("decision"),
        select(jobs.c.record_hash).where(jobs.c.id == review_id).scalar_subquery().label("reviewed_hash"),
    ).where(applicants.c.status.in_(DECIDED), applicants.c.id > after)
    return conn.execute(query.order_by(applicants.c.id).limit(limit)).all()
