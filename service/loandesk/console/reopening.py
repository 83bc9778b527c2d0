"""Reopening an applicant, and asking them for facts or an explanation."""

from typing import Annotated, Any

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.pages import render, render_refusal
from loandesk.domain.conversations.intake.request import MAX_QUESTION, Reopening
from loandesk.domain.errors import Invalid
from loandesk.services import Services
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.reopening import facts_to_offer, open_question, reopen
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices, base_url

router = console_router()
_FORM = "applicants/ask.html"
# These answer with no redirect, since the applicant's link can't be read again later.
_DONE = "applicants/reopened.html"


@router.post("/applicants/{applicant_id}/reopen", dependencies=needs("write"))
def reopen_applicant(
    request: Request, services: TheServices, requester: TheRequester, applicant_id: str
) -> Response:
    reopened = reopen(services, requester, applicant_id, Reopening(), base_url(request))
    return render(request, _DONE, applicant=reopened, has_asked=False)


@router.get("/applicants/{applicant_id}/ask", dependencies=needs("write"))
def ask_form(request: Request, services: TheServices, applicant_id: str) -> Response:
    offered = facts_to_offer(services, applicant_id)
    typed = {"ask": [each.name for each in offered if each.is_missing], "question": "", "reason": ""}
    return render(request, _FORM, offered=offered, typed=typed, **_context(services, applicant_id))


@router.post("/applicants/{applicant_id}/ask", dependencies=needs("write"))
def ask_applicant(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    applicant_id: str,
    ask: Annotated[list[str], Form(default_factory=list)],
    question: Annotated[str, Form()] = "",
    reason: Annotated[str, Form()] = "",
) -> Response:
    typed = {"ask": ask, "question": question.replace("\r\n", "\n"), "reason": reason.replace("\r\n", "\n")}
    try:
        reopened = reopen(services, requester, applicant_id, _reopening(typed), base_url(request))
    except Invalid as error:
        offered, context = facts_to_offer(services, applicant_id), _context(services, applicant_id)
        return render_refusal(request, _FORM, error, offered=offered, typed=typed, **context)
    return render(request, _DONE, applicant=reopened, has_asked=True)


def _context(services: Services, applicant_id: str) -> dict[str, Any]:
    return {
        "applicant": get_applicant(services, applicant_id),
        "open_question": open_question(services, applicant_id),
        "longest": MAX_QUESTION,
    }


def _reopening(typed: object) -> Reopening:
    try:
        wanted = Reopening.model_validate(typed)
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None
    if not (wanted.ask or wanted.question):
        raise Invalid("invalid_request", "Tick a fact, or write a question.")
    return wanted
