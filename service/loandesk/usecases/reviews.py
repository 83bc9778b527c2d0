"""Accepting and reading reviews."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.broker.lanes import BATCH_LANE
from loandesk.domain.application.applicant import DECIDED
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.events import ApplicantStatusChanged
from loandesk.domain.pages import Page, page_of
from loandesk.domain.review.review import NewReview, Review, ReviewInput
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import applicants, calls, policies, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.store.policies import ActivePolicy
from loandesk.store.reviews import ReviewFilter, ReviewRow
from loandesk.usecases.applicants import already_decided, save_one
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.jobs import accept_job, get_job, job_as, no_such
from loandesk.usecases.model_trouble import model_trouble

__all__ = [
    "ReviewFilter",
    "ReviewToAdd",
    "accept_review",
    "get_review",
    "list_reviews",
    "prepare_reviews",
    "reviews_from",
]


class ReviewToAdd(NamedTuple):
    review_id: str
    applicant: ApplicantRow  # locked
    panel: bool = True
    reference: str | None = None


def accept_review(services: Services, requester: Requester, new: NewReview) -> Review:
    def prepare(tx: Transaction, review_id: str) -> NewJob[ReviewInput]:
        if new.applicant:
            save_one(tx, requester.caller, new.applicant_id, new.applicant, pointer="/applicant")
        applicant = applicants.lock(tx.conn, [new.applicant_id]).get(new.applicant_id)
        if applicant is None:
            detail = "There is no applicant with that id. Store it first, or send it as `applicant`."
            raise Invalid("applicant_not_found", detail, [FieldError("/applicant_id", detail)])
        return prepare_reviews(tx, [ReviewToAdd(review_id, applicant, new.panel, new.reference)])[0]

    return accept_job(services, requester, REVIEW, [new], prepare, _read, new.priority)


def prepare_reviews(tx: Transaction, to_add: Sequence[ReviewToAdd]) -> list[NewJob[ReviewInput]]:
    """Makes each its applicant's newest review, and gives the jobs to add. At most one for each applicant."""
    if any(item.applicant.status in DECIDED for item in to_add):
        raise already_decided()
    earlier = [item.applicant.latest_review_id for item in to_add if item.applicant.latest_review_id]
    tx.happened(*reviews.supersede(tx.conn, earlier))
    applicants.change(
        tx.conn,
        [
            {"applicant_id": item.applicant.id, "status": "reviewing", "latest_review_id": item.review_id}
            for item in to_add
        ],
    )
    for item in to_add:
        tx.happened(ApplicantStatusChanged(item.applicant.id, item.applicant.status, "reviewing"))
    policy = policies.active(tx.conn)
    return [_job(item, policy) for item in to_add]


def _job(review: ReviewToAdd, policy: ActivePolicy) -> NewJob[ReviewInput]:
    applicant = review.applicant
    given = ReviewInput(
        applicant=json.loads(applicant.record),
        self_reported=applicant.self_reported,
        policy={"version": policy.version, "hash": policy.hash},
        with_panel=review.panel,
        reference=review.reference,
    )
    columns = {
        "applicant_id": applicant.id,
        "record_hash": applicant.record_hash,
        "reference": review.reference,
        "to_decide": True,
    }
    return NewJob(review.review_id, given, None, policy.version, columns)


def get_review(services: Services, review_id: str) -> Review:
    return get_job(services, _read, review_id)


def list_reviews(
    services: Services, wanted: ReviewFilter, cursor: str | None, limit: int, oldest_first: bool = False
) -> Page[Review]:
    with services.db.read() as conn:
        found = reviews_from(conn, reviews.find(conn, wanted, cursor, limit + 1, oldest_first))
    return page_of(found, limit, lambda review: review.id)


def reviews_from(conn: Connection, rows: Sequence[ReviewRow]) -> list[Review]:
    costs = calls.cost_by_job(conn, [row.job.id for row in rows])
    held_up = {row.job.id for row in rows if (row.job.status, row.job.lane) == ("queued", BATCH_LANE)}
    trouble = model_trouble(conn) if held_up else None
    return [
        job_as(
            Review,
            job,
            costs[job.id],
            applicant_id=job.applicant_id,
            reference=job.reference,
            policy_version=job.policy_version,
            priority=job.lane and ("batch" if job.lane == BATCH_LANE else "live"),
            waiting_for_model=trouble if job.id in held_up else None,
            decision=decision and json.loads(decision),
            awaiting_decision=job.to_decide and job.status == "completed",
            record_changed=job.record_hash != present_record_hash,
        )
        for job, decision, present_record_hash in rows
    ]


def _read(conn: Connection, review_id: str) -> Review:
    row = reviews.get(conn, review_id)
    if row is None:
        raise no_such(REVIEW)
    return reviews_from(conn, [row])[0]
