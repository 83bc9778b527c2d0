"""Finding reviews and their decisions."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, and_, bindparam, insert, not_, select, true, update

from loandesk.domain.jobs import JobStatus
from loandesk.domain.review.result import Recommendation
from loandesk.store.database import AnyRow
from loandesk.store.tables import applicants, decisions, jobs

_LATEST_DECISION = (
    select(decisions.c.decision)
    .where(decisions.c.review_id == jobs.c.id)
    .order_by(decisions.c.seq.desc())
    .limit(1)
)
_PRESENT_RECORD = select(applicants.c.record_hash).where(applicants.c.id == jobs.c.applicant_id)
_REVIEWS = select(
    jobs,
    _LATEST_DECISION.scalar_subquery().label("decision"),
    _PRESENT_RECORD.scalar_subquery().label("present_record_hash"),
).where(jobs.c.kind == "review")
_BY_ID = _REVIEWS.where(jobs.c.id == bindparam("review_id"))
_AWAITING = and_(jobs.c.to_decide == true(), jobs.c.status == "completed")


@dataclass(frozen=True)
class ReviewFilter:
    applicant_id: str | None = None
    reference: str | None = None
    status: JobStatus | None = None
    recommendation: Recommendation | None = None
    awaiting_decision: bool | None = None


def get(conn: Connection, review_id: str) -> AnyRow | None:
    return conn.execute(_BY_ID, {"review_id": review_id}).first()


def by_ids(conn: Connection, review_ids: Collection[str]) -> Sequence[AnyRow]:
    return conn.execute(_REVIEWS.where(jobs.c.id.in_(review_ids))).all()


def find(
    conn: Connection, wanted: ReviewFilter, cursor: str | None, limit: int, oldest_first: bool
) -> Sequence[AnyRow]:
    query = _REVIEWS.order_by(jobs.c.id if oldest_first else jobs.c.id.desc()).limit(limit)
    for name in ("applicant_id", "reference", "status", "recommendation"):
        if (value := getattr(wanted, name)) is not None:
            query = query.where(jobs.c[name] == value)
    if wanted.awaiting_decision is not None:
        query = query.where(_AWAITING if wanted.awaiting_decision else not_(_AWAITING))
    if cursor:
        query = query.where(jobs.c.id > cursor if oldest_first else jobs.c.id < cursor)
    return conn.execute(query).all()


def withdraw(conn: Connection, review_ids: Collection[str]) -> int:
    """They are no longer the ones to decide. Gives how many of them were awaiting a decision."""
    if not review_ids:
        return 0
    statement = update(jobs).where(jobs.c.id.in_(review_ids), jobs.c.to_decide).values(to_decide=False)
    return list(conn.scalars(statement.returning(jobs.c.status))).count("completed")


def add_decision(conn: Connection, review_id: str, seq: int, decision: str) -> None:
    conn.execute(insert(decisions), {"review_id": review_id, "seq": seq, "decision": decision})


def decisions_of(conn: Connection, review_ids: Collection[str]) -> Sequence[AnyRow]:
    """Oldest first."""
    query = select(decisions).where(decisions.c.review_id.in_(review_ids))
    return conn.execute(query.order_by(decisions.c.review_id, decisions.c.seq)).all()
