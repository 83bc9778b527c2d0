"""Finding reviews."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection, and_, bindparam, exists, func, not_, select, true, update

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.cases.standing import Stage
from loandesk.domain.events import ReviewRestored, ReviewSuperseded
from loandesk.domain.ids import first_id_at
from loandesk.domain.jobs import ENDED_STATUSES, JobStatus, Mode
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.redo import Redo
from loandesk.domain.review.result import Recommendation
from loandesk.store.decisions import DecisionRow, of_reviews
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.prepared import Prepared
from loandesk.store.returning import Returning
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import applicants, cases, decisions, jobs, policies

_REVIEWS = (
    select(
        *JOB_COLUMNS,
        applicants.c.record_hash,
        applicants.c.standing,
        select(func.max(policies.c.version)).scalar_subquery(),
        # Not EXISTS, for which PostgreSQL may hash every decision, however few reviews are read.
        select(func.max(decisions.c.seq)).where(decisions.c.review_id == jobs.c.id).scalar_subquery(),
    )
    .join_from(jobs, applicants, applicants.c.id == jobs.c.applicant_id)
    .where(jobs.c.kind == "review")
)
_BY_ID = Prepared(_REVIEWS.where(jobs.c.id == bindparam("review_id")))
_AWAITING = and_(jobs.c.to_decide == true(), jobs.c.status == "completed")
_SAME_AS_A_COLUMN = (
    *("applicant_id", "reference", "status", "recommendation"),
    *("risk_category", "policy_status", "mode", "branch"),
)
# An id is made just before its review is accepted. This allows for a long wait, or a clock's correction.
_ID_LEEWAY = timedelta(hours=1)
_ID_TIMES = (datetime(1971, 1, 1, tzinfo=UTC), datetime(4000, 1, 1, tzinfo=UTC))  # ids sort within these
_SUPERSEDE = Returning(
    update(jobs).values(to_decide=False),
    and_(jobs.c.id.in_(bindparam("ids", expanding=True)), jobs.c.to_decide),
    [jobs.c.id, jobs.c.status],
)


class ReviewRow(NamedTuple):
    job: JobRow
    present_record_hash: str  # the applicant's, which differs from the job's once the record is edited
    standing_text: str  # the applicant's
    active_policy_version: int
    decisions: list[DecisionRow]  # oldest first

    @property
    def decision(self) -> Decision | None:
        """The one in force."""
        final = [row for row in self.decisions if row.state == "final"]
        return final[-1].as_it_stands(None) if final else None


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
    risk_category: RiskCategory | None = None
    policy_status: PolicyStatus | None = None
    mode: Mode | None = None
    loan_type: str | None = None
    branch: str | None = None
    assigned_to: str | None = None
    since: datetime | None = None
    until: datetime | None = None


def get(conn: Connection, review_id: str) -> ReviewRow | None:
    return next(iter(_reviews(conn, _BY_ID.rows(conn, {"review_id": review_id}))), None)


def by_ids(conn: Connection, review_ids: Collection[str]) -> list[ReviewRow]:
    return _reviews(conn, conn.execute(_REVIEWS.where(jobs.c.id.in_(review_ids))).all())


def find(conn: Connection, wanted: ReviewFilter, cursor: str | None, limit: int) -> list[ReviewRow]:
    """Newest first."""
    query = _REVIEWS.order_by(jobs.c.id.desc()).limit(limit)
    for name in _SAME_AS_A_COLUMN:
        if (value := getattr(wanted, name)) is not None:
            query = query.where(jobs.c[name] == value)
    if wanted.loan_type is not None:
        query = query.where(jobs.c.loan_type == loan_type_key(wanted.loan_type))
    if wanted.assigned_to is not None:
        # The index of assignees begins with the stage.
        theirs = and_(cases.c.stage.in_(get_args(Stage)), cases.c.assigned_to == wanted.assigned_to)
        query = query.where(exists().where(cases.c.id == jobs.c.applicant_id, theirs))
    if wanted.awaiting_decision is not None:
        query = query.where(_AWAITING if wanted.awaiting_decision else not_(_AWAITING))
    if wanted.since:
        query = query.where(
            jobs.c.created_at >= wanted.since, jobs.c.id > _id_near(wanted.since, -_ID_LEEWAY)
        )
    if wanted.until:
        query = query.where(jobs.c.created_at < wanted.until, jobs.c.id < _id_near(wanted.until, _ID_LEEWAY))
    return _reviews(conn, conn.execute(query.where(jobs.c.id < cursor) if cursor else query).all())


def _id_near(moment: datetime, leeway: timedelta) -> str:
    """Lets the index of ids stand in for one of times, which every review would have to write."""
    earliest, latest = _ID_TIMES
    return first_id_at(min(max(moment, earliest), latest) + leeway)


def _reviews(conn: Connection, found: Sequence[Sequence[Any]]) -> list[ReviewRow]:
    rows = {
        job[0]: ReviewRow(JobRow._make(job), present_hash, standing, active, [])
        for *job, present_hash, standing, active, _ in found
    }
    if decided := [review_id for review_id, *_, last_decision in found if last_decision]:
        for decision in of_reviews(conn, decided):
            rows[decision.review_id].decisions.append(decision)
    return list(rows.values())


def to_redo(conn: Connection, redo: Redo, after: str, before: str, limit: int) -> list[StandingReview]:
    """Ended reviews that are their applicants' newest, with no decision or reopening since.

    One whose decision awaits a second approval is left out too.
    """
    query = select(*columns_of(StandingReview, jobs)).where(
        jobs.c.to_decide == true(),
        jobs.c.status.in_([redo.status] if redo.status else sorted(ENDED_STATUSES)),
        ~exists().where(cases.c.id == jobs.c.applicant_id, cases.c.stage == "second_approval"),
        jobs.c.id > after,
        jobs.c.id < before,
    )
    for name in ("mode", "policy_version"):
        if (value := getattr(redo, name)) is not None:
            query = query.where(jobs.c[name] == value)
    return all_rows(StandingReview, conn.execute(query.order_by(jobs.c.id).limit(limit)))


def supersede(conn: Connection, review_ids: Collection[str]) -> list[ReviewSuperseded]:
    """They are no longer the ones to decide."""
    if not review_ids:
        return []
    changed = _SUPERSEDE.run(conn, {"ids": list(review_ids)}, {})
    return [ReviewSuperseded(id_, was_awaiting_decision=status == "completed") for id_, status in changed]


def restore(conn: Connection, review_id: str) -> ReviewRestored:
    conn.execute(update(jobs).where(jobs.c.id == review_id).values(to_decide=True))
    return ReviewRestored(review_id)
