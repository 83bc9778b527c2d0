"""What-ifs on a review. They call no model and store nothing."""

from sqlalchemy import Connection

from loandesk.agents.questions.case import ReviewedCase
from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.steps import Step
from loandesk.domain.errors import Conflict
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import steps
from loandesk.store.jobs import JobRow
from loandesk.usecases.jobs import JobAddress, require_job


def as_reviewed(services: Services, caller: Caller, review_id: str) -> Evaluation:
    """What a scenario starts from: the review's snapshot and evidence, under the policy version it used."""
    caller.require("decide")
    with services.db.read() as conn:
        review = require_job(conn, JobAddress(REVIEW, review_id))
        if review.status != "completed":
            detail = f"Only a completed review can have a what-if; this is {review.status}."
            raise Conflict("review_not_completed", detail)
        return evaluation_of(services, conn, review)


def evaluation_of(services: Services, conn: Connection, review: JobRow) -> Evaluation:
    """Of a completed review."""
    assert review.policy_version is not None
    policy, sealed = services.policy(review.policy_version, conn), steps.of_job(conn, review.id)
    try:
        return ReviewedCase(review.id, policy, [Step.opened(step) for step in sealed]).judged.evaluation
    except (ValueError, LookupError, StopIteration):
        raise Conflict("chain_broken", "This review's record is damaged.") from None
