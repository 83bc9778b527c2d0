"""Reviewing, assigning and withdrawing a case, and putting it under a legal hold."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.pages import redirect
from loandesk.console.stops import TheReason, TheVersionSeen, stopped
from loandesk.domain.errors import FieldError, Invalid, Stale
from loandesk.domain.values import Frozen, Note
from loandesk.usecases.assignments import assign
from loandesk.usecases.legal_holds import set_legal_hold
from loandesk.usecases.reviews import review_again
from loandesk.usecases.withdrawal import withdraw
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_PATH = "/applicants/{applicant_id}"


class _Why(Frozen):
    reason: Note


@router.post(_PATH + "/reviews", dependencies=needs("write"))
def start_review(
    request: Request, services: TheServices, requester: TheRequester, seen: TheVersionSeen, applicant_id: str
) -> Response:
    try:
        review = review_again(services, requester, applicant_id, seen)
    except Stale as error:
        return stopped(request, services, applicant_id, "review", error, seen)
    return redirect(request, f"/console/reviews/{review.id}")


@router.post(_PATH + "/assignment", dependencies=needs("decide"))
def assign_case(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    assigned_to: Annotated[str, Form()] = "",
    release: Annotated[bool, Form()] = False,
) -> Response:
    name = assign(services, caller, applicant_id, None if release else assigned_to).assigned_to
    return _back(
        request, applicant_id, f"The case is assigned to {name}." if name else "The case is released."
    )


@router.post(_PATH + "/withdraw", dependencies=needs("write"))
def withdraw_case(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    seen: TheVersionSeen,
    reason: TheReason,
    applicant_id: str,
) -> Response:
    try:
        withdraw(services, caller, applicant_id, _required(reason), seen)
    except (Stale, Invalid) as error:
        return stopped(request, services, applicant_id, "withdraw", error, seen, reason)
    return _back(request, applicant_id, "The application is withdrawn.")


@router.post(_PATH + "/legal-hold/{action}", dependencies=needs("erase"))
def place_or_lift_hold(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    reason: TheReason,
    applicant_id: str,
    action: Literal["place", "lift"],
) -> Response:
    is_held = action == "place"
    try:
        set_legal_hold(services, caller, applicant_id, is_held, _required(reason))
    except Invalid as error:
        return stopped(request, services, applicant_id, "hold" if is_held else "lift", error, None, reason)
    return _back(request, applicant_id, f"The legal hold is {'in place' if is_held else 'lifted'}.")


def _required(reason: str) -> str:
    if not reason:
        raise Invalid("invalid_request", "Give a reason.", [FieldError("/reason", "is required")])
    try:
        return _Why(reason=reason).reason
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _back(request: Request, applicant_id: str, notice: str) -> Response:
    return redirect(request, f"/console/applicants/{applicant_id}", notice)
