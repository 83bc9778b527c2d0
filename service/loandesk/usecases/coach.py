"""Accepting and reading questions to the coach."""

from loandesk.domain.access.roles import Caller
from loandesk.domain.conversations.coach import (
    MAX_QUESTIONS_A_TOKEN,
    AskedCoachQuestion,
    CoachConversation,
    CoachInput,
    CoachQuestion,
)
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import Conflict
from loandesk.domain.pages import Page, page_of
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import COACH
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import calls, jobs, steps
from loandesk.store.jobs import JobRow
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.intakes import require_intake
from loandesk.usecases.jobs import JobReader, accept_job, get_job, job_as, job_reader


def ask_coach(services: Services, requester: Requester, new: NewMessage) -> CoachQuestion:
    caller = requester.caller

    def prepare(tx: Transaction, question_id: str) -> NewJob[CoachInput]:
        if conversation := _conversation_of(caller):
            # The lock counts questions in turn, and keeps any from slipping in behind an erasure.
            require_intake(tx.conn, caller, caller.id, lock=True)
            if len(jobs.children(tx.conn, conversation)) >= MAX_QUESTIONS_A_TOKEN:
                detail = f"A link is limited to {MAX_QUESTIONS_A_TOKEN} questions to the coach."
                raise Conflict("too_many_turns", detail)
        return NewJob(question_id, {"text": new.text}, conversation)

    return accept_job(services, requester, COACH, [new], prepare, _reader(caller))


def get_coach_question(services: Services, caller: Caller, question_id: str) -> CoachQuestion:
    return get_job(services, _reader(caller), question_id)


def list_coach_questions(services: Services, cursor: str | None, limit: int) -> Page[CoachQuestion]:
    with services.db.read() as conn:
        rows = jobs.newest(conn, COACH.name, cursor, limit + 1)
        costs = calls.cost_by_job(conn, [row.id for row in rows])
    found = [job_as(CoachQuestion, row, costs[row.id]) for row in rows]
    return page_of(found, limit, lambda question: question.id)


def get_conversation(services: Services, caller: Caller) -> CoachConversation:
    """The caller's own latest questions. A link can't ask more than are shown."""
    with services.db.read() as conn:
        if conversation := _conversation_of(caller):
            require_intake(conn, caller, caller.id)
            rows = jobs.children(conn, conversation)
        else:
            rows = jobs.newest(conn, COACH.name, None, MAX_QUESTIONS_A_TOKEN, caller.id)[::-1]
        ids = [row.id for row in rows]
        typed = {step.job_id: COACH.input_in(step)["text"] for step in steps.of_jobs(conn, ids, seq=1)}
        costs = calls.cost_by_job(conn, ids)

    def shown(row: JobRow) -> AskedCoachQuestion:
        if caller.may("read"):
            return job_as(AskedCoachQuestion, row, costs[row.id], text=typed[row.id])
        return job_as(AskedCoachQuestion, row, None, text=typed[row.id], audit_head=None)

    return CoachConversation(questions=[shown(row) for row in rows])


def _conversation_of(caller: Caller) -> str | None:
    """An applicant's questions share a parent. Not the intake itself, whose children are its messages."""
    return f"coach:{caller.id}" if caller.role == "applicant" else None


def _reader(caller: Caller) -> JobReader[CoachQuestion]:
    return job_reader(caller, COACH, CoachQuestion, _conversation_of(caller))
