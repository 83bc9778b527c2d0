"""The review page, and what can be done from it."""

import json
from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.jobs import job_events
from loandesk.console.pages import redirect
from loandesk.console.review_page import show_refusal, show_review
from loandesk.domain.errors import Conflict, Invalid, TryLater
from loandesk.domain.review.findings import NewConfirmation
from loandesk.jobs.kinds import REVIEW
from loandesk.usecases import audit
from loandesk.usecases.confirmations import confirm_facts
from loandesk.usecases.jobs import JobAddress, cancel
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()


@router.get("/reviews/{review_id}", dependencies=needs("read"))
def review_page(request: Request, services: TheServices, caller: TheCaller, review_id: str) -> Response:
    return show_review(request, services, caller, review_id)


@router.get("/reviews/{review_id}/events", dependencies=needs("read"))
async def review_events(request: Request, review_id: str) -> Response:
    return await job_events(request, JobAddress(REVIEW, review_id))


@router.post("/reviews/{review_id}/confirmations", dependencies=needs("decide"))
def confirm(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    facts: Annotated[list[str], Form(default_factory=list)],
) -> Response:
    try:
        again = confirm_facts(services, requester, review_id, _confirmation(facts))
    except (Invalid, Conflict, TryLater) as error:
        return show_refusal(request, services, requester.caller, review_id, error, refused="confirmation")
    notice = "Your confirmation is recorded, and this new review uses it."
    return redirect(request, f"/console/reviews/{again.id}", notice)


@router.post("/reviews/{review_id}/cancel", dependencies=needs("write"))
def cancel_review(request: Request, services: TheServices, review_id: str) -> Response:
    cancel(services, JobAddress(REVIEW, review_id))
    return redirect(
        request, f"/console/reviews/{review_id}", "You have cancelled the review. No further step starts."
    )


@router.get("/reviews/{review_id}/audit", dependencies=needs("read_raw"))
def download_bundle(services: TheServices, caller: TheCaller, review_id: str) -> Response:
    bundle = json.dumps(audit.export_bundle(services, caller, review_id), indent=2)
    headers = {"Content-Disposition": f'attachment; filename="review-{review_id}.json"'}
    return Response(bundle, headers=headers, media_type="application/json")


def _confirmation(facts: list[str]) -> NewConfirmation:
    try:
        return NewConfirmation(facts=tuple(facts))
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None
