"""Asking about a review, and reading the answers. A question never changes the review."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.conversations.questions import (
    MAX_QUESTIONS_A_REVIEW,
    Question,
    QuestionInput,
    ReviewSoFar,
)
from loandesk.domain.errors import Conflict
from loandesk.domain.pages import Page, page_of
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import QUESTION, REVIEW
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import calls, jobs, steps
from loandesk.store.jobs import JobRow
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.jobs import JobAddress, accept_job, get_job, job_as, require_job


def ask(services: Services, requester: Requester, review_id: str, new: NewMessage) -> Question:
    requester.caller.require("decide")

    def prepare(tx: Transaction, question_id: str) -> NewJob[QuestionInput]:
        review = require_job(tx.conn, JobAddress(REVIEW, review_id), lock=True)
        _check_is_open(tx.conn, review)
        so_far = ReviewSoFar(id=review_id, steps=review.step_count, head=review.head)
        return NewJob(question_id, {"text": new.text, "review": so_far}, review_id, review.policy_version)

    return accept_job(services, requester, QUESTION, [review_id, new], prepare, partial(_read, review_id))


def get_question(services: Services, review_id: str, question_id: str) -> Question:
    return get_job(services, partial(_read, review_id), question_id)


def list_questions(services: Services, review_id: str, cursor: str | None, limit: int) -> Page[Question]:
    """Oldest first."""
    with services.db.read() as conn:
        require_job(conn, JobAddress(REVIEW, review_id))
        found = _questions_from(conn, jobs.children(conn, review_id, cursor, limit + 1))
    return page_of(found, limit, lambda question: question.id)


def _check_is_open(conn: Connection, review: JobRow) -> None:
    if review.status != "completed":
        detail = f"Only a completed review can be asked about; this is {review.status}."
        raise Conflict("review_not_completed", detail)
    if len(jobs.children(conn, review.id)) >= MAX_QUESTIONS_A_REVIEW:
        raise Conflict("too_many_questions", f"A review takes at most {MAX_QUESTIONS_A_REVIEW} questions.")


def _read(review_id: str, conn: Connection, question_id: str) -> Question:
    return _questions_from(conn, [require_job(conn, JobAddress(QUESTION, question_id, review_id))])[0]


def _questions_from(conn: Connection, rows: Sequence[JobRow]) -> list[Question]:
    ids = [row.id for row in rows]
    costs = calls.cost_by_job(conn, ids)
    given = {first.job_id: QUESTION.input_in(first) for first in steps.of_jobs(conn, ids, seq=1)}
    return [
        job_as(
            Question,
            row,
            costs[row.id],
            review_id=row.parent_id,
            text=given[row.id]["text"],
            asked_by=given[row.id]["requested_by"],
        )
        for row in rows
    ]
