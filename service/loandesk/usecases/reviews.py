"""Accepting and reading reviews."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import DECIDED
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.domain.review.review import NewReview, Review
from loandesk.services import Services
from loandesk.store import applicants, calls, policies, reviews, totals
from loandesk.store.database import AnyRow
from loandesk.store.reviews import ReviewFilter
from loandesk.store.totals import Changes
from loandesk.usecases.applicants import already_decided, save_one
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.jobs import NewJob, add_jobs, announce, job_fields, no_such

__all__ = [
    "ReviewFilter",
    "ReviewToAdd",
    "accept_review",
    "add_reviews",
    "get_review",
    "list_reviews",
    "reviews_from",
]


class ReviewToAdd(NamedTuple):
    review_id: str
    applicant: AnyRow  # locked
    panel: bool = True
    reference: str | None = None


def accept_review(services: Services, requester: Requester, new: NewReview) -> Review:
    review_id, changes = new_id(), Changes()
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["review", new], review_id):
            return _read(conn, earlier)
        if new.applicant:
            save_one(conn, requester.caller, new.applicant_id, new.applicant, changes, pointer="/applicant")
        applicant = applicants.lock(conn, [new.applicant_id]).get(new.applicant_id)
        if applicant is None:
            detail = "There is no applicant with that id. Store it first, or send it as `applicant`."
            raise Invalid("applicant_not_found", detail, [FieldError("/applicant_id", detail)])
        add_reviews(
            services,
            conn,
            requester.caller,
            [ReviewToAdd(review_id, applicant, new.panel, new.reference)],
            changes,
        )
        review = _read(conn, review_id)
        totals.apply(conn, changes)
    announce(services, "review", review_id)
    return review


def add_reviews(
    services: Services,
    conn: Connection,
    caller: Caller,
    wanted: Sequence[ReviewToAdd],
    changes: Changes,
    backlog: bool = False,
) -> None:
    """At most one for each applicant. See `add_jobs` for what must follow the commit."""
    if any(item.applicant.status in DECIDED for item in wanted):
        raise already_decided()
    policy = policies.active_version(conn)
    assert policy is not None
    earlier = [item.applicant.latest_review_id for item in wanted if item.applicant.latest_review_id]
    changes["awaiting_decision", ""] -= reviews.withdraw(conn, earlier)
    add_jobs(services, conn, caller, [_job(item, policy) for item in wanted], changes, backlog)
    applicants.change(
        conn,
        [
            {"applicant_id": item.applicant.id, "status": "reviewing", "latest_review_id": item.review_id}
            for item in wanted
        ],
    )
    for item in wanted:
        changes["applicants", item.applicant.status] -= 1
        changes["applicants", "reviewing"] += 1


def _job(wanted: ReviewToAdd, policy: AnyRow) -> NewJob:
    applicant = wanted.applicant
    given = {
        "applicant": json.loads(applicant.record),
        "self_reported": applicant.self_reported,
        "policy": {"version": policy.version, "hash": policy.hash},
        "with_panel": wanted.panel,
        "reference": wanted.reference,
    }
    columns = {
        "applicant_id": applicant.id,
        "record_hash": applicant.record_hash,
        "reference": wanted.reference,
    }
    return NewJob(wanted.review_id, "review", given, None, policy.version, columns | {"to_decide": True})


def get_review(services: Services, review_id: str) -> Review:
    with services.db.read() as conn:
        return _read(conn, review_id)


def list_reviews(
    services: Services, wanted: ReviewFilter, cursor: str | None, limit: int, oldest_first: bool = False
) -> Page[Review]:
    with services.db.read() as conn:
        found = reviews_from(conn, reviews.find(conn, wanted, cursor, limit + 1, oldest_first))
    return page_of(found, limit, lambda review: review.id)


def reviews_from(conn: Connection, rows: Sequence[AnyRow]) -> list[Review]:
    """`rows` come from `store.reviews`."""
    costs = calls.cost_by_job(conn, [row.id for row in rows])
    return [
        Review.model_validate(
            {"result": None, "panel": None}
            | job_fields(row, costs[row.id])
            | {
                "applicant_id": row.applicant_id,
                "reference": row.reference,
                "policy_version": row.policy_version,
                "decision": row.decision and json.loads(row.decision),
                "awaiting_decision": row.to_decide and row.status == "completed",
                "record_changed": row.record_hash != row.present_record_hash,
            }
        )
        for row in rows
    ]


def _read(conn: Connection, review_id: str) -> Review:
    row = reviews.get(conn, review_id)
    if row is None:
        raise no_such("review")
    return reviews_from(conn, [row])[0]
