"""Reopening an applicant, and asking them for facts or an explanation."""

from typing import Annotated

from fastapi import Form, Query, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.stops import TheReason, TheVersionSeen, changed_since, stopped
from loandesk.domain.conversations.intake.request import MAX_QUESTION, Reopening
from loandesk.domain.errors import Invalid, Stale
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import Seen, get_applicant
from loandesk.usecases.intake_links import link_known_to
from loandesk.usecases.intakes import get_intake
from loandesk.usecases.reopening import facts_to_offer, open_question, reopen
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices, base_url

router = console_router()
_FORM = "applicants/ask.html"


@router.post("/applicants/{applicant_id}/reopen", dependencies=needs("write"))
def reopen_applicant(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    seen: TheVersionSeen,
    reason: TheReason,
    applicant_id: str,
) -> Response:
    try:
        wanted = _reopening({"reason": reason or None})
        reopened = reopen(services, requester, applicant_id, wanted, base_url(request), seen)
    except (Stale, Invalid) as error:
        return stopped(request, services, applicant_id, "reopen", error, seen, reason)
    return redirect(request, f"/console/intakes/{reopened.intake_id}/reopened")


@router.get("/applicants/{applicant_id}/ask", dependencies=needs("write"))
def ask_form(
    request: Request,
    services: TheServices,
    applicant_id: str,
    seen: Annotated[list[str] | None, Query()] = None,
) -> Response:
    context = _context(services, applicant_id, seen)
    typed = {
        "ask": [each.name for each in context["offered"] if each.is_missing],
        "question": "",
        "reason": "",
    }
    return render(request, _FORM, typed=typed, **context)


@router.post("/applicants/{applicant_id}/ask", dependencies=needs("write"))
def ask_applicant(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    seen: TheVersionSeen,
    reason: TheReason,
    applicant_id: str,
    ask: Annotated[list[str], Form(default_factory=list)],
    question: Annotated[str, Form()] = "",
) -> Response:
    typed = {"ask": ask, "question": question.replace("\r\n", "\n"), "reason": reason}
    try:
        wanted = _reopening(typed)
        if not (wanted.ask or wanted.question):
            raise Invalid("invalid_request", "Tick a fact, or write a question.")
        reopened = reopen(services, requester, applicant_id, wanted, base_url(request), seen)
    except (Stale, Invalid) as error:
        return render_refusal(request, _FORM, error, typed=typed, **_context(services, applicant_id, seen))
    return redirect(request, f"/console/intakes/{reopened.intake_id}/reopened?has_asked=true")


@router.get("/intakes/{intake_id}/reopened", dependencies=needs("write"))
def reopened_page(
    request: Request, services: TheServices, caller: TheCaller, intake_id: str, has_asked: bool = False
) -> Response:
    return render(
        request,
        "applicants/reopened.html",
        applicant=get_applicant(services, get_intake(services, caller, intake_id).applicant_id),
        intake_id=intake_id,
        link=link_known_to(services, caller, intake_id, base_url(request)),
        has_asked=has_asked,
    )


def _context(services: Services, applicant_id: str, seen: Seen) -> Json:
    applicant = get_applicant(services, applicant_id)
    return {
        "applicant": applicant,
        "changed": changed_since(services, applicant, seen),
        "offered": facts_to_offer(services, applicant_id),
        "open_question": open_question(services, applicant_id),
        "longest": MAX_QUESTION,
    }


def _reopening(typed: Json) -> Reopening:
    try:
        return Reopening.model_validate(typed)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None
