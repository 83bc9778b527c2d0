"""Deciding from the review page, and what follows a decision."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.decision_form import DecisionForm
from loandesk.console.documents_view import check_documents_are_reviewed
from loandesk.console.pages import redirect
from loandesk.console.review_page import show_refusal
from loandesk.console.typed_values import with_plain_breaks
from loandesk.domain.errors import Conflict, Forbidden, Invalid, Stale
from loandesk.domain.review.decisions import NEED_A_NOTICE, OFFER_CREDIT, Decision, NewSecondApproval
from loandesk.domain.values import Note
from loandesk.usecases import decisions, follow_ups
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.decisions import Safeguards
from loandesk.usecases.reviews import get_review
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_DECISION = "/reviews/{review_id}/decisions/{decision_id}"
_REFUSALS = (Invalid, Conflict, Stale, Forbidden)
_Note = Annotated[Note, Form()]


async def _form(request: Request) -> FormData:
    return await request.form()


async def _safeguards(
    seen: Annotated[str, Form()] = "", policy_seen: Annotated[int | None, Form()] = None
) -> Safeguards:
    return Safeguards([seen] if seen else None, strict=True, policy_seen=policy_seen)


_TheSafeguards = Annotated[Safeguards, Depends(_safeguards)]


@router.post("/reviews/{review_id}/decisions", dependencies=needs("decide"))
def decide(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    safeguards: _TheSafeguards,
    review_id: str,
    form: Annotated[FormData, Depends(_form)],
) -> Response:
    typed = DecisionForm.sent(form)
    review = get_review(services, review_id)
    applicant = get_applicant(services, review.applicant_id)
    try:
        new = typed.read(
            str(form.get("supersedes", "")) or None, policy_in_force(services).currency_of(applicant)
        )
        if new.outcome in OFFER_CREDIT:
            check_documents_are_reviewed(services, requester.caller, review)
        made = decisions.decide(services, requester, review_id, new, safeguards)
    except _REFUSALS as error:
        errors = typed.errors_by_input(error.errors if isinstance(error, Invalid) else ())
        return show_refusal(
            request,
            services,
            requester.caller,
            review_id,
            error,
            refused="decision",
            typed=typed,
            errors=errors,
        )
    if made.state != "final":
        return _back(
            request, review_id, "Your decision is recorded. It takes effect once a second person agrees."
        )
    return _back(request, review_id, f"Your decision is recorded: {made.outcome}.{_what_is_next(made)}")


@router.post(f"{_DECISION}/second-approval", dependencies=needs("decide"))
def give_second_approval(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    safeguards: _TheSafeguards,
    review_id: str,
    decision_id: str,
    agree: Annotated[bool, Form()],
    note: Annotated[str, Form()] = "",
) -> Response:
    try:
        new = _second_approval(agree, with_plain_breaks(note))
        review = get_review(services, review_id)
        if agree and review.pending_decision and review.pending_decision.outcome in OFFER_CREDIT:
            check_documents_are_reviewed(services, requester.caller, review)
        made = follow_ups.second_approval(services, requester, review_id, decision_id, new, safeguards)
    except _REFUSALS as error:
        return show_refusal(
            request,
            services,
            requester.caller,
            review_id,
            error,
            refused="follow_up",
            typed_note=note,
            errors={},
        )
    told = (
        f"The decision is now final.{_what_is_next(made)}"
        if agree
        else "You have refused the decision. It has no effect."
    )
    return _back(request, review_id, told)


@router.post(f"{_DECISION}/conditions/{{condition_id}}/clear", dependencies=needs("decide"))
def clear_condition(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    review_id: str,
    decision_id: str,
    condition_id: str,
    note: _Note = "",
    document_id: Annotated[str, Form()] = "",
) -> Response:
    try:
        made = follow_ups.clear_condition(
            services, caller, review_id, decision_id, condition_id, note, document_id or None
        )
    except Conflict as error:
        return show_refusal(request, services, caller, review_id, error, refused="follow_up", typed_note=note)
    [cleared] = (each for each in made.conditions if each.id == condition_id)
    is_theirs = (cleared.cleared_by, cleared.note) == (caller.name, note)
    told = (
        "The condition is cleared."
        if is_theirs
        else f"{cleared.cleared_by} had already cleared that condition."
    )
    return _back(
        request, review_id, told + ("" if made.open_conditions else " None is left, so the file is closed.")
    )


@router.post(f"{_DECISION}/unanswered", dependencies=needs("decide"))
def close_unanswered(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    review_id: str,
    decision_id: str,
    note: _Note = "",
) -> Response:
    try:
        follow_ups.close_unanswered(services, caller, review_id, decision_id, note)
    except Conflict as error:
        return show_refusal(request, services, caller, review_id, error, refused="follow_up", typed_note=note)
    return _back(request, review_id, "The file is closed.")


def _second_approval(agree: bool, note: str) -> NewSecondApproval:
    try:
        return NewSecondApproval(agree=agree, note=note)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _what_is_next(decision: Decision) -> str:
    if decision.outcome in NEED_A_NOTICE:
        return " Its notice is still to be sent."
    return " Its conditions are still to be cleared." if decision.open_conditions else ""


def _back(request: Request, review_id: str, told: str) -> Response:
    return redirect(request, f"/console/reviews/{review_id}", told)
