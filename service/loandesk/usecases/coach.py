"""Accepting and reading questions to the coach."""

from collections.abc import Sequence

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.conversations.coach import MAX_QUESTIONS_A_TOKEN, CoachQuestion
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import Conflict
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.services import Services
from loandesk.store import calls, coach, intakes, jobs, totals
from loandesk.store.database import AnyRow
from loandesk.store.totals import Changes
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import JobAddress, NewJob, add_jobs, announce, job_fields, require_job

_UNANSWERED = dict.fromkeys(("answer", "intent", "sources", "rewritten"))


def ask_coach(services: Services, requester: Requester, new: NewMessage) -> CoachQuestion:
    question_id, changes, caller = new_id(), Changes(), requester.caller
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["coach", new], question_id):
            return _read(conn, caller, earlier)
        if conversation := _conversation_of(caller):
            intakes.get(conn, caller.id, lock=True)  # so that questions sent at once are counted in turn
            if len(jobs.children(conn, conversation)) >= MAX_QUESTIONS_A_TOKEN:
                detail = f"A link is limited to {MAX_QUESTIONS_A_TOKEN} questions to the coach."
                raise Conflict("too_many_turns", detail)
        job = NewJob(question_id, "coach", {"text": new.text}, conversation)
        add_jobs(services, conn, caller, [job], changes)
        question = _read(conn, caller, question_id)
        totals.apply(conn, changes)
    announce(services, "coach", question_id)
    return question


def get_coach_question(services: Services, caller: Caller, question_id: str) -> CoachQuestion:
    with services.db.read() as conn:
        return _read(conn, caller, question_id)


def list_coach_questions(services: Services, cursor: str | None, limit: int) -> Page[CoachQuestion]:
    with services.db.read() as conn:
        found = _with_costs(conn, coach.newest(conn, cursor, limit + 1))
    return page_of(found, limit, lambda question: question.id)


def _conversation_of(caller: Caller) -> str | None:
    """An applicant's questions share a parent. Not the intake itself, whose children are its messages."""
    return f"coach:{caller.id}" if caller.role == "applicant" else None


def _read(conn: Connection, caller: Caller, question_id: str) -> CoachQuestion:
    row = require_job(conn, JobAddress("coach", question_id, _conversation_of(caller)))
    if not caller.may("read"):
        return CoachQuestion.model_validate(_UNANSWERED | job_fields(row, None) | {"audit_head": None})
    return _with_costs(conn, [row])[0]


def _with_costs(conn: Connection, rows: Sequence[AnyRow]) -> list[CoachQuestion]:
    costs = calls.cost_by_job(conn, [row.id for row in rows])
    return [CoachQuestion.model_validate(_UNANSWERED | job_fields(row, costs[row.id])) for row in rows]
