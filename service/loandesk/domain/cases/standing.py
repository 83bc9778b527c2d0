"""Where a case stands, and how each thing that happens moves it on.

Every entry of a case's history seals its standing, so a field here can be added but never changed.
"""

from datetime import date, datetime, timedelta
from typing import Literal, Self

from loandesk.domain.application.stored_record import Status
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.domain.review.decisions import NEED_A_NOTICE, Decision
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Frozen, Json

Stage = Literal[
    "intake",
    "in_review",
    "to_decide",
    "second_approval",
    "flagged",
    "notice_due",
    "with_applicant",  # a counteroffer or a request for what is missing has gone out
    "conditions",
    "closed",
    "removed",
    "erased",
]
# The lender owes the applicant an answer.
ON_THE_CLOCK: tuple[Stage, ...] = (
    "intake",
    "in_review",
    "to_decide",
    "second_approval",
    "flagged",
    "notice_due",
)
COUNTEROFFER_DAYS = 90


class Advice(Frozen):
    """What the queue shows of a completed review."""

    review_id: str
    recommendation: Recommendation
    risk_category: RiskCategory
    concerns: int

    @classmethod
    def of(cls, review_id: str, result: Json) -> Self:
        return cls(
            review_id=review_id,
            recommendation=result["recommendation"],
            risk_category=result["risk_category"],
            concerns=sum(each["kind"] != "strength" for each in result.get("findings", ())),
        )


class Standing(Frozen):
    number: int  # rises with the order of arrival
    record_hash: str
    days_allowed: int  # from a complete application to the notice
    changed_at: datetime
    version: int = 1  # rises with each change that someone on an older page should hear of
    status: Status = "intake"
    stage: Stage = "intake"
    review_id: str | None = None
    to_decide: bool = False  # that review has had no decision or reopening
    advice: Advice | None = None  # while a re-review runs, that of the review before
    decision_id: str | None = None  # the one in force
    pending_decision_id: str | None = None  # one that awaits a second approval
    clock_ends_on: date | None = None  # once the clock no longer counts from the application's date
    assigned_to: str | None = None
    legal_hold: bool = False

    @property
    def present_advice(self) -> Advice | None:
        return self.advice if self.advice and self.advice.review_id == self.review_id else None

    def due_on(self, applied_on: date) -> date | None:
        if self.stage == "with_applicant":
            return self.clock_ends_on
        if self.stage not in ON_THE_CLOCK:
            return None
        return max(_days_after(applied_on, self.days_allowed), self.clock_ends_on or date.min)

    def but(self, **changes: object) -> Self:
        """The same version, for a change that can't undo or mislead anyone's work."""
        return self.model_copy(update=changes)

    def next(self, at: datetime, **changes: object) -> Self:
        return self.but(version=self.version + 1, changed_at=at, **changes)

    def with_review_started(self, at: datetime, review_id: str) -> Self:
        moved = {"status": "reviewing", "stage": "in_review", "review_id": review_id, "to_decide": True}
        return self.next(at, **moved, pending_decision_id=None)

    def with_review_completed(self, at: datetime, advice: Advice) -> Self:
        return self.but(changed_at=at, stage="to_decide", advice=advice)

    def with_review_stopped(self, at: datetime) -> Self:
        """If it replaced a review that awaited a decision, that one stands again."""
        if self.advice:
            return self.next(at, stage="to_decide", review_id=self.advice.review_id)
        return self.next(at, status="intake", stage="intake")

    def with_decisions(self, at: datetime, in_force: Decision | None, pending: Decision | None) -> Self:
        stage: Stage = "second_approval" if pending else _stage_under(in_force)
        return self.next(
            at,
            status=in_force.outcome if in_force else "reviewing",
            stage=stage,
            to_decide=in_force is None,
            decision_id=in_force and in_force.id,
            pending_decision_id=pending and pending.id,
            clock_ends_on=self._clock(at, stage, in_force),
        )

    def reopened(self, at: datetime) -> Self:
        return self._undecided(at, status="intake", stage="intake", clock_ends_on=self._clock(at, "intake"))

    def withdrawn(self, at: datetime) -> Self:
        return self._undecided(at, status="withdrawn", stage="closed")

    def removed(self, at: datetime) -> Self:
        return self._undecided(at, status="removed", stage="removed", assigned_to=None, clock_ends_on=None)

    def stored_again(self, at: datetime, record_hash: str) -> Self:
        return self.next(at, status="intake", stage="intake", record_hash=record_hash)

    def erased(self, at: datetime, record_hash: str) -> Self:
        gone = {"status": "erased", "stage": "erased", "assigned_to": None, "clock_ends_on": None}
        return self._undecided(at, **gone, record_hash=record_hash)

    def _undecided(self, at: datetime, **changes: object) -> Self:
        return self.next(
            at, to_decide=False, advice=None, decision_id=None, pending_decision_id=None, **changes
        )

    def _clock(self, at: datetime, stage: Stage, decision: Decision | None = None) -> date | None:
        """It starts again only for an applicant who has had their answer, or who withdrew."""
        if stage == "with_applicant" and decision and decision.notice_sent_at:
            return decision.respond_by or _days_after(decision.notice_sent_at.date(), COUNTEROFFER_DAYS)
        was_answered = self.stage in ("with_applicant", "closed") and self.status != "approved"
        # Whatever follows an open counteroffer is due within that offer's 90 days.
        follows_an_offer = (self.stage, self.status) == ("with_applicant", "counteroffered") and decision
        if stage in ON_THE_CLOCK and was_answered and not follows_an_offer:
            return _days_after(at.date(), self.days_allowed)
        return self.clock_ends_on


def _stage_under(decision: Decision | None) -> Stage:
    if decision is None:
        return "to_decide"
    if decision.outcome == "flagged":
        return "flagged"
    if decision.outcome not in NEED_A_NOTICE:
        return "conditions" if decision.open_conditions else "closed"
    if decision.notice_sent_at is None:
        return "notice_due"
    return "closed" if decision.outcome == "denied" or decision.unanswered_at else "with_applicant"


def _days_after(day: date, days: int) -> date:
    return min(day, date.max - timedelta(days=days)) + timedelta(days=days)
