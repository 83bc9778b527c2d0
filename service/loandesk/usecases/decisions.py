"""A person decides. Nothing else makes an applicant approved, denied or flagged."""

from sqlalchemy import Connection

from loandesk.domain.audit.chain import Head, canonical
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.errors import Conflict
from loandesk.domain.events import DecisionRecorded
from loandesk.domain.ids import new_id
from loandesk.domain.review.decisions import Decision, NewDecision
from loandesk.domain.values import now
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, jobs, reviews, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.jobs import JobRow
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import JobAddress, require_job


def decide(services: Services, requester: Requester, review_id: str, new: NewDecision) -> Decision:
    requester.caller.require("decide")
    address, decision_id = JobAddress(REVIEW, review_id), new_id()
    with transaction(services) as tx:
        conn = tx.conn
        if earlier := earlier_resource(conn, requester, ["decision", review_id, new], decision_id):
            return next(made for made in _decisions(conn, review_id) if made.id == earlier)
        asked = require_job(conn, address)
        new.check_codes_are_among(services.policy(asked.policy_version or 0, conn).reason_labels)
        applicant_id = str(asked.applicant_id)
        applicant = applicants.lock(conn, [applicant_id])[applicant_id]
        review = require_job(conn, address, lock=True)
        _check_is_open(review, applicant, _decisions(conn, review_id), new)
        assert review.recommendation is not None  # it has completed
        new.check_is_explained(review.recommendation)

        decision = Decision(**dict(new), id=decision_id, decided_by=requester.caller.name, decided_at=now())
        output = decision.model_dump(mode="json")
        head = Head(review_id, review.step_count, review.head)
        step = seal_step(
            head, f"decision/{decision_id}", "human", output, policy_version=review.policy_version
        )
        steps.append(conn, [step])
        reviews.add_decision(conn, review_id, step.seq, canonical(output))
        jobs.change(conn, review_id, step_count=step.seq, head=step.hash, to_decide=False)

        against_advice = new.overrules(review.recommendation)
        tx.happened(
            applicants.set_status(conn, applicant, new.outcome),
            DecisionRecorded(review_id, decision_id, decision.decided_at, against_advice, review.to_decide),
        )
    return decision


def list_decisions(services: Services, review_id: str) -> list[Decision]:
    """Oldest first. The last one is in force."""
    with services.db.read() as conn:
        require_job(conn, JobAddress(REVIEW, review_id))
        return _decisions(conn, review_id)


def _decisions(conn: Connection, review_id: str) -> list[Decision]:
    return [Decision.model_validate_json(row.decision) for row in reviews.decisions_of(conn, [review_id])]


def check_is_current(review: JobRow, applicant: ApplicantRow) -> None:
    """Whether a person may act on this review."""
    if review.status != "completed":
        raise Conflict(
            "review_not_completed", f"This needs a completed review, and this one is {review.status}."
        )
    if applicant.latest_review_id != review.id:
        raise Conflict("review_superseded", "The applicant has a newer review. Use that one.")
    if applicant.status == "intake":
        raise Conflict("applicant_reopened", "The applicant has been reopened, and needs a new review.")


def _check_is_open(review: JobRow, applicant: ApplicantRow, made: list[Decision], new: NewDecision) -> None:
    check_is_current(review, applicant)
    if new.supersedes != (made[-1].id if made else None):
        detail = "To change a decision, `supersedes` must name the one in force. Read the review again."
        raise Conflict("decision_conflict", detail)
    if new.outcome == "approved" and review.record_hash != applicant.record_hash:
        raise Conflict(
            "record_changed", "The record has changed since this review. Review it again to approve."
        )
