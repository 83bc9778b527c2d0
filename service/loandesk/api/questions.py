"""Questions about a review."""

from functools import partial
from typing import Annotated

from fastapi import Body, Request, Response

from loandesk.api.access import TheRequester, api_router, needs
from loandesk.api.jobs import accepted, add_job_routes, polled
from loandesk.api.parameters import Cursor, Limit, WaitSeconds
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.conversations.questions import Question
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.jobs.kinds import QUESTION
from loandesk.usecases import questions
from loandesk.usecases.jobs import JobAddress
from loandesk.web.state import TheServices

router = api_router("Conversations")
_ALL = "/reviews/{review_id}/questions"
_ONE = _ALL + "/{question_id}"
_EXAMPLE = "What is the payment at 9% over 20 years, and would they reach the best tier with a score of 760?"


@router.post(_ALL, status_code=202, dependencies=needs("decide"))
async def ask_about_review(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    wait_s: WaitSeconds,
    review_id: str,
    new: Annotated[NewMessage, Body(examples=[{"text": _EXAMPLE}])],
) -> Question:
    """Payments, ratios, what-if runs of the review's policy version, and what its steps recorded.

    The review must have completed. A question changes nothing in it.
    """
    accept = partial(questions.ask, services, requester, review_id, new)
    read = partial(questions.get_question, services, review_id)
    return await accepted(request, response, wait_s, accept, read)


@router.get(_ALL, dependencies=needs("read_raw"))
def list_review_questions(
    services: TheServices, review_id: str, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Question]:
    """Oldest first."""
    return questions.list_questions(services, review_id, cursor, limit)


@router.get(_ONE, dependencies=needs("read_raw"))
async def get_review_question(
    request: Request,
    response: Response,
    services: TheServices,
    wait_s: WaitSeconds,
    review_id: str,
    question_id: str,
) -> Question:
    """200 in every state, with `Retry-After` until the question ends."""
    read = partial(questions.get_question, services, review_id, question_id)
    return await polled(request, response, wait_s, read)


async def _locate(review_id: str, question_id: str) -> JobAddress:
    return JobAddress(QUESTION, question_id, review_id)


add_job_routes(router, _ONE, "review_question", _locate, "read_raw")
