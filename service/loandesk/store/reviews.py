"""Finding reviews and their decisions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, and_, bindparam, insert, not_, select, true, update

from loandesk.domain.events import ReviewSuperseded
from loandesk.domain.jobs import ENDED_STATUSES, JobStatus
from loandesk.domain.review.redo import Redo
from loandesk.domain.review.result import Recommendation
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.returning import Returning
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import applicants, decisions, jobs

_LATEST_DECISION = (
    select(decisions.c.decision)
    .where(decisions.c.review_id == jobs.c.id)
    .order_by(decisions.c.seq.desc())
    .limit(1)
)
_PRESENT_RECORD = select(applicants.c.record_hash).where(applicants.c.id == jobs.c.applicant_id)
_REVIEWS = select(
    *JOB_COLUMNS,
    _LATEST_DECISION.scalar_subquery().label("decision"),
    _PRESENT_RECORD.scalar_subquery().label("present_record_hash"),
).where(jobs.c.kind == "review")
_BY_ID = _REVIEWS.where(jobs.c.id == bindparam("review_id"))
_AWAITING = and_(jobs.c.to_decide == true(), jobs.c.status == "completed")
_SUPERSEDE = Returning(
    update(jobs).values(to_decide=False),
    and_(jobs.c.id.in_(bindparam("ids", expanding=True)), jobs.c.to_decide),
    [jobs.c.id, jobs.c.status],
)


class ReviewRow(NamedTuple):
    job: JobRow
    decision: str | None  # JSON: the one in force
    present_record_hash: str  # the applicant's, which differs from the job's once the record is edited


class DecisionRow(NamedTuple):
    review_id: str
    decision: str  # JSON


class StandingReview(NamedTuple):
    id: str
    applicant_id: str


@dataclass(frozen=True)
class ReviewFilter:
    applicant_id: str | None = None
    reference: str | None = None
    status: JobStatus | None = None
    recommendation: Recommendation | None = None
    awaiting_decision: bool | None = None


def get(conn: Connection, review_id: str) -> ReviewRow | None:
    return next(iter(_reviews(conn.execute(_BY_ID, {"review_id": review_id}))), None)


def by_ids(conn: Connection, review_ids: Collection[str]) -> list[ReviewRow]:
    return _reviews(conn.execute(_REVIEWS.where(jobs.c.id.in_(review_ids))))


def find(
    conn: Connection, wanted: ReviewFilter, cursor: str | None, limit: int, oldest_first: bool
) -> list[ReviewRow]:
    query = _REVIEWS.order_by(jobs.c.id if oldest_first else jobs.c.id.desc()).limit(limit)
    for name in ("applicant_id", "reference", "status", "recommendation"):
        if (value := getattr(wanted, name)) is not None:
            query = query.where(jobs.c[name] == value)
    if wanted.awaiting_decision is not None:
        query = query.where(_AWAITING if wanted.awaiting_decision else not_(_AWAITING))
    if cursor:
        query = query.where(jobs.c.id > cursor if oldest_first else jobs.c.id < cursor)
    return _reviews(conn.execute(query))


def _reviews(found: Iterable[Sequence[Any]]) -> list[ReviewRow]:
    return [ReviewRow(JobRow._make(job), decision, present_hash) for *job, decision, present_hash in found]


def to_redo(conn: Connection, redo: Redo, after: str, before: str, limit: int) -> list[StandingReview]:
    """Ended reviews that are their applicants' newest, with no decision or reopening since."""
    query = select(*columns_of(StandingReview, jobs)).where(
        jobs.c.to_decide == true(),
        jobs.c.status.in_([redo.status] if redo.status else sorted(ENDED_STATUSES)),
        jobs.c.id > after,
        jobs.c.id < before,
    )
    for name in ("mode", "policy_version"):
        if (value := getattr(redo, name)) is not None:
            query = query.where(jobs.c[name] == value)
    return all_rows(StandingReview, conn.execute(query.order_by(jobs.c.id).limit(limit)))


def still_to_decide(conn: Connection, review_ids: Collection[str]) -> set[str]:
    return set(conn.scalars(select(jobs.c.id).where(jobs.c.id.in_(review_ids), jobs.c.to_decide)))


def supersede(conn: Connection, review_ids: Collection[str]) -> list[ReviewSuperseded]:
    """They are no longer the ones to decide."""
    if not review_ids:
        return []
    changed = _SUPERSEDE.run(conn, {"ids": list(review_ids)}, {})
    return [ReviewSuperseded(id_, was_awaiting_decision=status == "completed") for id_, status in changed]


def add_decision(conn: Connection, review_id: str, seq: int, decision: str) -> None:
    conn.execute(insert(decisions), {"review_id": review_id, "seq": seq, "decision": decision})


def decisions_of(conn: Connection, review_ids: Collection[str]) -> list[DecisionRow]:
    """Oldest first."""
    query = select(*columns_of(DecisionRow, decisions)).where(decisions.c.review_id.in_(review_ids))
    return all_rows(DecisionRow, conn.execute(query.order_by(decisions.c.review_id, decisions.c.seq)))
