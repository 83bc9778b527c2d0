"""A review that a person is acting on, locked with its applicant."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection

from loandesk.domain.audit.chain import Head
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.cases.standing import Standing
from loandesk.domain.errors import Conflict, NotFound
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.result import Result
from loandesk.domain.values import Json
from loandesk.jobs.kinds import REVIEW
from loandesk.store import applicants, decisions, jobs, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.decisions import DecisionRow
from loandesk.store.jobs import JobRow
from loandesk.usecases.applicants import already_decided
from loandesk.usecases.jobs import JobAddress, require_job


@dataclass(frozen=True)
class LockedReview:
    """It is out of date once a step has been added."""

    applicant: ApplicantRow
    standing: Standing
    review: JobRow
    decisions: dict[str, DecisionRow]  # by id, oldest first

    @property
    def result(self) -> Result:
        return Result.model_validate(json.loads(self.review.outcome or "{}")["result"])

    @property
    def in_force(self) -> Decision | None:
        return self.decision(self.standing.decision_id) if self.standing.decision_id else None

    @property
    def pending(self) -> Decision | None:
        return self.decision(self.standing.pending_decision_id) if self.standing.pending_decision_id else None

    def decision(self, decision_id: str) -> Decision:
        if decision_id not in self.decisions:
            raise NotFound("decision_not_found", "The review has no decision with that id.")
        return self.decisions[decision_id].as_it_stands(self.standing.pending_decision_id)

    def check_is_current(self) -> None:
        """Whether a person may act on this review."""
        if self.review.status != "completed":
            detail = f"This needs a completed review, and this one is {self.review.status}."
            raise Conflict("review_not_completed", detail)
        if self.applicant.latest_review_id != self.review.id:
            raise Conflict("review_superseded", "The applicant has a newer review. Use that one.")
        if self.applicant.status == "intake":
            raise Conflict("applicant_reopened", "The applicant has been reopened, and needs a new review.")
        if self.applicant.status == "withdrawn":
            raise Conflict("applicant_withdrawn", "The application has been withdrawn.")
        if self.applicant.status == "removed":
            raise already_decided("removed")

    def check_record_is_unchanged(self, advice: str) -> None:
        if self.review.record_hash != self.applicant.record_hash:
            raise Conflict("record_changed", f"The record has changed since this review. {advice}")

    def add_step(self, conn: Connection, key: str, output: Json, to_decide: bool) -> int:
        """Extends the review's chain with what a person did. Gives the step's number."""
        review = self.review
        head = Head(review.id, review.step_count, review.head)
        step = seal_step(head, key, "human", output, policy_version=review.policy_version)
        steps.append(conn, [step])
        jobs.change(conn, review.id, step_count=step.seq, head=step.hash, to_decide=to_decide)
        return step.seq


def lock_review(conn: Connection, review_id: str) -> LockedReview:
    address = JobAddress(REVIEW, review_id)
    applicant_id = str(require_job(conn, address).applicant_id)
    applicant = applicants.lock(conn, [applicant_id])[applicant_id]
    review = require_job(conn, address, lock=True)
    made = {row.id: row for row in decisions.of_reviews(conn, [review_id])}
    return LockedReview(applicant, applicant.standing, review, made)
