"""Questions about a case."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import ValidationError

from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.jobs import job_events
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.conversations.messages import MAX_MESSAGE_CHARACTERS, NewMessage
from loandesk.domain.conversations.questions import MAX_QUESTIONS_A_REVIEW
from loandesk.domain.errors import Conflict, Invalid, LoandeskError, TryLater
from loandesk.jobs.kinds import QUESTION
from loandesk.services import Services
from loandesk.usecases import questions, reviews
from loandesk.usecases.jobs import JobAddress
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_PATH = "/reviews/{review_id}/questions"
_PAGE = "questions/page.html"
_EXAMPLES = (
    "What is the payment at 9% over 20 years?",
    "Would they reach the best tier with a score of 760?",
    "How much can they afford?",
    "Why this recommendation, and what is missing?",
)


@router.get(_PATH, dependencies=needs("read_raw"))
def questions_page(request: Request, services: TheServices, review_id: str) -> Response:
    return render(request, _PAGE, **_context(services, review_id))


@router.post(_PATH, dependencies=needs("decide"))
def ask_question(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    text: Annotated[str, Form()] = "",
) -> Response:
    refusal: LoandeskError
    try:
        # A browser counts a line break as one character, and sends it as two.
        questions.ask(services, requester, review_id, NewMessage(text=text.replace("\r\n", "\n")))
    except ValidationError as error:
        refusal = invalid_fields(error.errors())
    except (Invalid, Conflict, TryLater) as error:
        refusal = error
    else:
        return redirect(request, request.url.path)
    return render_refusal(request, _PAGE, refusal, **_context(services, review_id, text))


@router.get(_PATH + "/{question_id}/events", dependencies=needs("read_raw"))
async def question_events(request: Request, review_id: str, question_id: str) -> Response:
    return await job_events(request, JobAddress(QUESTION, question_id, review_id))


def _context(services: Services, review_id: str, text: str = "") -> dict[str, object]:
    return {
        "review": reviews.get_review(services, review_id),
        "questions": questions.list_questions(services, review_id, None, MAX_QUESTIONS_A_REVIEW).items,
        "text": text,
        "examples": _EXAMPLES,
        "most_questions": MAX_QUESTIONS_A_REVIEW,
        "longest_question": MAX_MESSAGE_CHARACTERS,
    }
