"""Reviews."""

from functools import partial

from fastapi import Request, Response

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.jobs import accepted, add_job_routes, polled
from loandesk.api.parameters import Cursor, Limit, Since, Text, Until, WaitSeconds
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.jobs import JobStatus, Mode
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.review.findings import NewConfirmation
from loandesk.domain.review.redo import Redo, RedoReport
from loandesk.domain.review.result import Recommendation
from loandesk.domain.review.review import NewReview, Review
from loandesk.domain.values import Json
from loandesk.jobs.kinds import REVIEW
from loandesk.usecases import audit, confirmations, redo, reviews
from loandesk.usecases.jobs import JobAddress, cancel
from loandesk.web.etags import VersionsSeen
from loandesk.web.state import TheServices

router = api_router("Reviews")


@router.post("/reviews", status_code=202, dependencies=needs("write"))
async def start_review(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    wait_s: WaitSeconds,
    seen: VersionsSeen,
    new: NewReview,
) -> Review:
    """The review is stored before the 202, with a snapshot of the applicant and the policy version."""
    accept = partial(reviews.accept_review, services, requester, new, seen)
    return await accepted(request, response, wait_s, accept, partial(reviews.get_review, services))


@router.post("/reviews/redo", status_code=202, dependencies=needs("write"))
def redo_reviews(
    request: Request, services: TheServices, requester: TheRequester, wanted: Redo
) -> RedoReport:
    """Reviews again, as a batch, each undecided applicant whose newest review has ended and matches."""
    if request.query_params:  # ignoring a `dry_run` or a filter there would queue what nobody wanted
        detail = "Send the filters and `dry_run` in the body, and nothing in the query."
        raise Invalid("invalid_request", detail, [FieldError("/query", detail)])
    return redo.redo_reviews(services, requester, wanted)


@router.get("/reviews", dependencies=needs("read"))
def list_reviews(
    services: TheServices,
    applicant_id: Text = None,
    reference: Text = None,
    status: JobStatus | None = None,
    recommendation: Recommendation | None = None,
    awaiting_decision: bool | None = None,
    risk_category: RiskCategory | None = None,
    policy_status: PolicyStatus | None = None,
    mode: Mode | None = None,
    loan_type: Text = None,
    branch: Text = None,
    assigned_to: Text = None,
    since: Since = None,
    until: Until = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Review]:
    """Newest first. `since` and `until` go by when a review was accepted."""
    wanted = reviews.ReviewFilter(
        applicant_id=applicant_id,
        reference=reference,
        status=status,
        recommendation=recommendation,
        awaiting_decision=awaiting_decision,
        risk_category=risk_category,
        policy_status=policy_status,
        mode=mode,
        loan_type=loan_type,
        branch=branch,
        assigned_to=assigned_to,
        since=since,
        until=until,
    )
    return reviews.list_reviews(services, wanted, cursor, limit)


@router.get("/reviews/{review_id}", dependencies=needs("read"))
async def get_review(
    request: Request, response: Response, services: TheServices, wait_s: WaitSeconds, review_id: str
) -> Review:
    """200 in every state, with `Retry-After` until the review ends."""
    return await polled(request, response, wait_s, partial(reviews.get_review, services, review_id))


@router.post("/reviews/{review_id}/cancel", dependencies=needs("write"))
def cancel_review(services: TheServices, review_id: str) -> Review:
    """A queued review ends at once, and a running one at its next step."""
    cancel(services, JobAddress(REVIEW, review_id))
    return reviews.get_review(services, review_id)


@router.post("/reviews/{review_id}/confirmations", status_code=202, dependencies=needs("decide"))
async def confirm_facts(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    wait_s: WaitSeconds,
    review_id: str,
    new: NewConfirmation,
) -> Review:
    """Accepts facts from `proposed_facts`, and gives the new review that uses them."""
    accept = partial(confirmations.confirm_facts, services, requester, review_id, new)
    under = request.url.path.removesuffix(f"/{review_id}/confirmations")
    return await accepted(request, response, wait_s, accept, partial(reviews.get_review, services), under)


@router.get("/reviews/{review_id}/audit", dependencies=needs("read_raw"))
def get_audit_bundle(services: TheServices, caller: TheCaller, review_id: str) -> Json:
    """The snapshot, policy, prompts, steps, raw replies and decisions. `loandesk audit verify` checks it."""
    return audit.export_bundle(services, caller, review_id)


async def _locate(review_id: str) -> JobAddress:
    return JobAddress(REVIEW, review_id)


add_job_routes(router, "/reviews/{review_id}", "review", _locate, "read")
