"""Accepting and reading reviews."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.broker.lanes import BATCH_LANE
from loandesk.domain.access.roles import Caller
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.cases.history import Happening
from loandesk.domain.cases.standing import Standing
from loandesk.domain.costs import Cost
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.pages import Page, page_of
from loandesk.domain.policy.policy import Policy
from loandesk.domain.review.carrying_over import concerns_found, still_confirmed
from loandesk.domain.review.review import NewReview, Review, ReviewInput, ReviewOutcome, SealedPolicy
from loandesk.domain.review.verifications import SealedReading
from loandesk.domain.values import Json, now
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import applicants, calls, case_changes, documents, jobs, policies, reviews, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.store.reviews import ReviewFilter as ReviewFilter
from loandesk.store.reviews import ReviewRow
from loandesk.usecases.applicants import Seen, already_decided, check_version, require_applicant, save_one
from loandesk.usecases.circumstances import Loans, circumstances_of, customers_of
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.jobs import accept_job, get_job, job_as, no_such
from loandesk.usecases.model_trouble import model_trouble


class Confirming(NamedTuple):
    """What a review that follows a confirmation starts from."""

    confirmations: Sequence[Json]  # those made just now
    reading: Json | None  # of the notes, by the review that proposed them
    opinions: Sequence[Json]  # of its reviewers, where a model raised a concern


class _Before(NamedTuple):
    given: ReviewInput
    outcome: ReviewOutcome | None


class ReviewToAdd(NamedTuple):
    review_id: str
    applicant: ApplicantRow  # locked
    panel: bool = True
    reference: str | None = None
    confirming: Confirming | None = None


def accept_review(services: Services, requester: Requester, new: NewReview, seen: Seen = None) -> Review:
    def prepare(tx: Transaction, review_id: str) -> NewJob[ReviewInput]:
        if new.applicant:
            save_one(tx, requester.caller, new.applicant_id, new.applicant, pointer="/applicant", seen=seen)
        applicant = applicants.lock(tx.conn, [new.applicant_id]).get(new.applicant_id)
        if applicant is None:
            detail = "There is no applicant with that id. Store it first, or send it as `applicant`."
            raise Invalid("applicant_not_found", detail, [FieldError("/applicant_id", detail)])
        check_version(applicant, None if new.applicant else seen)
        to_add = ReviewToAdd(review_id, applicant, new.panel, new.reference)
        return prepare_reviews(tx, requester.caller, [to_add], new.policy_version)[0]

    return accept_job(services, requester, REVIEW, [new], prepare, read_review, new.priority)


def like_the_last_review(services: Services, applicant_id: str) -> NewReview:
    """A request with the latest review's choice of panel, and its reference."""
    with services.db.read() as conn:
        latest = require_applicant(applicants.get(conn, applicant_id)).latest_review_id
        before = _reviews_before(conn, [latest] if latest else []).get(applicant_id)
    if before is None:
        return NewReview(applicant_id=applicant_id)
    return NewReview(
        applicant_id=applicant_id, panel=before.given["with_panel"], reference=before.given["reference"]
    )


def review_again(services: Services, requester: Requester, applicant_id: str, seen: Seen = None) -> Review:
    return accept_review(services, requester, like_the_last_review(services, applicant_id), seen)


def prepare_reviews(
    tx: Transaction, caller: Caller, to_add: Sequence[ReviewToAdd], policy_version: int | None = None
) -> list[NewJob[ReviewInput]]:
    """Makes each its applicant's newest review, and gives the jobs to add. At most one for each applicant."""
    for item in to_add:
        if item.applicant.status in DECIDED:
            raise already_decided(item.applicant.status)
    sealed = _policy_to_use(tx.conn, policy_version)
    policy = tx.services.policy(sealed["version"], tx.conn)
    to_add = [item._replace(applicant=_with_a_currency(item.applicant, policy)) for item in to_add]
    customers, loans = customers_of(item.applicant for item in to_add), None
    if customers and policy.needs_exposure:
        loans = Loans(applicants.loans_of(tx.conn, customers, in_turn=True), policy.currency)
    earlier = [item.applicant.latest_review_id for item in to_add if item.applicant.latest_review_id]
    before = _reviews_before(tx.conn, earlier)
    tx.happened(*reviews.supersede(tx.conn, earlier))
    at = now()
    tx.happened(*case_changes.apply(tx.conn, [_started(item, caller, at, sealed) for item in to_add]))
    papers = documents.sealed_for(tx.conn, [item.applicant.id for item in to_add])
    return [
        _job(item, sealed, loans, before.get(item.applicant.id), papers[item.applicant.id]) for item in to_add
    ]


def _started(review: ReviewToAdd, caller: Caller, at: datetime, policy: SealedPolicy) -> CaseChange:
    row, details = review.applicant, {"review_id": review.review_id, "policy_version": policy["version"]}
    if review.confirming:
        details["confirmed"] = [each["fact"] for each in review.confirming.confirmations]
    return CaseChange(
        row,
        Happening("review_started", caller.name, at, details),
        row.standing.with_review_started(at, review.review_id),
        {"assumed_currency": row.assumed_currency},
    )


def _reviews_before(conn: Connection, review_ids: Sequence[str]) -> dict[str | None, _Before]:
    """By applicant."""
    if not review_ids:
        return {}
    inputs = {step.job_id: REVIEW.input_in(step) for step in steps.of_jobs(conn, review_ids, seq=1)}
    return {
        job.applicant_id: _Before(inputs[job.id], json.loads(job.outcome or "null"))
        for job in jobs.get_many(conn, inputs.keys())
    }


def _policy_to_use(conn: Connection, version: int | None) -> SealedPolicy:
    chosen = policies.active(conn) if version is None else policies.get(conn, version)
    if chosen is None:
        detail = "There is no policy with that version."
        raise Invalid("policy_not_found", detail, [FieldError("/policy_version", detail)])
    return {"version": chosen.version, "hash": chosen.hash}


def _with_a_currency(row: ApplicantRow, policy: Policy) -> ApplicantRow:
    """The first review fixes it, so that a later policy in another currency can't relabel the amounts."""
    if row.assumed_currency or "currency" in json.loads(row.record):
        return row
    return row._replace(assumed_currency=policy.currency)


def _job(
    review: ReviewToAdd,
    policy: SealedPolicy,
    loans: Loans | None,
    before: _Before | None,
    papers: list[SealedReading],
) -> NewJob[ReviewInput]:
    applicant = review.applicant
    given = ReviewInput(
        applicant=json.loads(applicant.record),
        self_reported=applicant.self_reported,
        policy=policy,
        with_panel=review.panel,
        reference=review.reference,
        circumstances=circumstances_of(applicant, loans).model_dump(mode="json", exclude_none=True),
    )
    if applicant.self_report:
        given["self_report"] = applicant.report.model_dump(mode="json")
    if papers:
        given["documents"] = papers
    if before:
        _carry_over(given, before, review.confirming)
    columns = {
        "applicant_id": applicant.id,
        "record_hash": applicant.record_hash,
        "reference": review.reference,
        "to_decide": True,
        "loan_type": loan_type_key(given["applicant"]["loan_type"]),
        "branch": given["applicant"].get("branch"),
    }
    return NewJob(review.review_id, given, None, policy["version"], columns)


def _carry_over(given: ReviewInput, before: _Before, confirming: Confirming | None) -> None:
    confirmations = still_confirmed(before.given, given["applicant"], given.get("documents", ()))
    if confirming:
        confirmations += confirming.confirmations
    if confirming and confirming.reading is not None:
        given["reading"] = confirming.reading
    if confirmations:
        given["confirmations"] = confirmations
    findings, opinions = (
        concerns_found(*before, given["applicant"]),
        confirming.opinions if confirming else [],
    )
    if findings or opinions:
        given["earlier_concerns"] = {"findings": findings, "opinions": opinions}


def get_review(services: Services, review_id: str) -> Review:
    def undecided(conn: Connection) -> Review | None:
        row = reviews.get(conn, review_id)
        return reviews_from(conn, [row])[0] if row and not row.decisions else None

    # Only its decisions must be of the same moment as its row, so most polls need no transaction.
    return services.db.glance(undecided) or get_job(services, read_review, review_id)


def list_reviews(services: Services, wanted: ReviewFilter, cursor: str | None, limit: int) -> Page[Review]:
    with services.db.read() as conn:
        found = reviews_from(conn, reviews.find(conn, wanted, cursor, limit + 1))
    return page_of(found, limit, lambda review: review.id)


def reviews_from(conn: Connection, rows: Sequence[ReviewRow]) -> list[Review]:
    costs = calls.cost_by_job(conn, [row.job.id for row in rows if row.job.fence])  # others never ran
    held_up = {row.job.id for row in rows if (row.job.status, row.job.lane) == ("queued", BATCH_LANE)}
    trouble = model_trouble(conn) if held_up else None
    return [
        _review(row, costs.get(row.job.id) or Cost(), trouble if row.job.id in held_up else None)
        for row in rows
    ]


def _review(row: ReviewRow, cost: Cost, waiting_for_model: str | None) -> Review:
    job, standing = row.job, Standing.model_validate_json(row.standing_text)
    pending = next((each for each in row.decisions if each.id == standing.pending_decision_id), None)
    is_outdated = row.active_policy_version != job.policy_version
    return job_as(
        Review,
        job,
        cost,
        applicant_id=job.applicant_id,
        reference=job.reference,
        policy_version=job.policy_version,
        newer_policy_version=row.active_policy_version if is_outdated else None,
        priority=job.lane and ("batch" if job.lane == BATCH_LANE else "live"),
        waiting_for_model=waiting_for_model,
        decision=row.decision,
        pending_decision=pending and pending.as_it_stands(pending.id),
        awaiting_decision=job.to_decide and job.status == "completed",
        record_changed=job.record_hash != row.present_record_hash,
        assigned_to=standing.assigned_to,
        erased_at=job.erased_at,
    )


def read_review(conn: Connection, review_id: str) -> Review:
    row = reviews.get(conn, review_id)
    if row is None:
        raise no_such(REVIEW)
    return reviews_from(conn, [row])[0]
