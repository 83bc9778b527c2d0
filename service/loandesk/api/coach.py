"""The money coach."""

from functools import partial

from fastapi import Request, Response

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.jobs import accepted, add_job_routes, polled
from loandesk.api.parameters import Cursor, Limit, WaitSeconds
from loandesk.domain.conversations.coach import CoachConversation, CoachQuestion
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.jobs.kinds import COACH
from loandesk.usecases import coach
from loandesk.usecases.jobs import JobAddress
from loandesk.web.state import TheServices

router = api_router("Conversations")


@router.post("/coach/questions", status_code=202, dependencies=needs("chat"))
async def ask_coach(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    wait_s: WaitSeconds,
    new: NewMessage,
) -> CoachQuestion:
    """General money education. An intake's token that has used up its questions gets 409 `too_many_turns`."""
    accept = partial(coach.ask_coach, services, requester, new)
    read = partial(coach.get_coach_question, services, requester.caller)
    return await accepted(request, response, wait_s, accept, read)


@router.get("/coach/questions", dependencies=needs("read"))
def list_coach_questions(
    services: TheServices, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[CoachQuestion]:
    """Newest first, whoever asked."""
    return coach.list_coach_questions(services, cursor, limit)


@router.get("/coach/conversation", dependencies=needs("read_chats"))
def get_coach_conversation(services: TheServices, caller: TheCaller) -> CoachConversation:
    """The last 30 questions that were asked with this key or token, each with its text and its answer."""
    return coach.get_conversation(services, caller)


@router.get("/coach/questions/{question_id}", dependencies=needs("read_chats"))
async def get_coach_question(
    request: Request,
    response: Response,
    services: TheServices,
    caller: TheCaller,
    wait_s: WaitSeconds,
    question_id: str,
) -> CoachQuestion:
    """200 in every state, with `Retry-After` until it ends. An intake's token finds only its own."""
    read = partial(coach.get_coach_question, services, caller, question_id)
    return await polled(request, response, wait_s, read)


async def _locate(question_id: str) -> JobAddress:
    return JobAddress(COACH, question_id)


add_job_routes(router, "/coach/questions/{question_id}", "coach_question", _locate, "read")
