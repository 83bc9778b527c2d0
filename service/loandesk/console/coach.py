"""The coach's chat, and for staff its answers with their drafts."""

from functools import partial
from typing import Annotated

from fastapi import Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import render
from loandesk.domain.conversations.coach import CoachConversation, CoachQuestion
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.pages import DEFAULT_LIMIT, MAX_LIMIT
from loandesk.jobs.kinds import COACH
from loandesk.usecases import coach
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.jobs import JobAddress, list_steps
from loandesk.web.state import TheServices, state_of

router = console_router()
_WAIT_S = 25


@router.get("/coach", dependencies=needs("chat"))
def chat(request: Request) -> Response:
    return render(request, "coach/page.html")


@router.get("/coach/conversation", dependencies=needs("chat"))
def conversation(services: TheServices, caller: TheCaller) -> CoachConversation:
    return coach.get_conversation(services, caller)


@router.post("/coach/questions", dependencies=needs("chat"))
def ask(
    services: TheServices,
    caller: TheCaller,
    new: NewMessage,
    key: Annotated[str | None, Header(alias="Idempotency-Key", max_length=64)] = None,
) -> CoachQuestion:
    return coach.ask_coach(services, Requester(caller, key and f"console {key}"), new)


@router.get("/coach/questions/{question_id}", dependencies=needs("chat"))
async def wait_for_answer(
    request: Request, services: TheServices, caller: TheCaller, question_id: str
) -> CoachQuestion:
    read = partial(coach.get_coach_question, services, caller, question_id)
    return await state_of(request).watchers.until_ended(await run_in_threadpool(read), _WAIT_S, read)


@router.get("/coach/answers", dependencies=needs("read_raw"))
def answers(
    request: Request,
    services: TheServices,
    cursor: Annotated[str | None, Query(pattern=r"^\w{0,100}$")] = None,
) -> Response:
    questions = coach.list_coach_questions(services, cursor, DEFAULT_LIMIT)
    return render(request, "coach/answers.html", questions=questions)


@router.get("/coach/answers/{question_id}", dependencies=needs("read_raw"))
def answer(request: Request, services: TheServices, caller: TheCaller, question_id: str) -> Response:
    question = coach.get_coach_question(services, caller, question_id)
    steps = list_steps(services, caller, JobAddress(COACH, question_id), 0, MAX_LIMIT).items
    return render(request, "coach/answer.html", question=question, steps=steps)
