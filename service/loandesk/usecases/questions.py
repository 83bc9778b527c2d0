"""Asking about a review, and reading the answers. A question never changes the review."""

from collections.abc import Sequence

from sqlalchemy import Connection

from loandesk.domain.audit.steps import Step
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.conversations.questions import MAX_QUESTIONS_A_REVIEW, Question
from loandesk.domain.errors import Conflict
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.services import Services
from loandesk.store import calls, jobs, steps, totals
from loandesk.store.database import AnyRow
from loandesk.store.totals import Changes
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import JobAddress, NewJob, add_jobs, announce, job_fields, require_job


def ask(services: Services, requester: Requester, review_id: str, new: NewMessage) -> Question:
    requester.caller.require("decide")
    question_id, changes = new_id(), Changes()
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["question", review_id, new], question_id):
            return _read(conn, review_id, earlier)
        review = require_job(conn, JobAddress("review", review_id), lock=True)
        _check_is_open(conn, review)
        # A decision made while the question waits must not change its answer.
        given = {
            "text": new.text,
            "review": {"id": review_id, "steps": review.step_count, "head": review.head},
        }
        job = NewJob(question_id, "question", given, review_id, review.policy_version)
        add_jobs(services, conn, requester.caller, [job], changes)
        question = _read(conn, review_id, question_id)
        totals.apply(conn, changes)
    announce(services, "question", question_id)
    return question


def get_question(services: Services, review_id: str, question_id: str) -> Question:
    with services.db.read() as conn:
        return _read(conn, review_id, question_id)


def list_questions(services: Services, review_id: str, cursor: str | None, limit: int) -> Page[Question]:
    """Oldest first."""
    with services.db.read() as conn:
        require_job(conn, JobAddress("review", review_id))
        found = _questions_from(conn, jobs.children(conn, review_id, cursor, limit + 1))
    return page_of(found, limit, lambda question: question.id)


def _check_is_open(conn: Connection, review: AnyRow) -> None:
    if review.status != "completed":
        detail = f"Only a completed review can be asked about; this is {review.status}."
        raise Conflict("review_not_completed", detail)
    if len(jobs.children(conn, review.id)) >= MAX_QUESTIONS_A_REVIEW:
        raise Conflict("too_many_questions", f"A review takes at most {MAX_QUESTIONS_A_REVIEW} questions.")


def _read(conn: Connection, review_id: str, question_id: str) -> Question:
    return _questions_from(conn, [require_job(conn, JobAddress("question", question_id, review_id))])[0]


def _questions_from(conn: Connection, rows: Sequence[AnyRow]) -> list[Question]:
    ids = [row.id for row in rows]
    costs = calls.cost_by_job(conn, ids)
    given = {first.job_id: Step.opened(first).output for first in steps.of_jobs(conn, ids, seq=1)}
    return [
        Question.model_validate(
            {"answer": None, "workers": None}
            | job_fields(row, costs[row.id])
            | {
                "review_id": row.parent_id,
                "text": given[row.id]["text"],
                "asked_by": given[row.id]["requested_by"],
            }
        )
        for row in rows
    ]
