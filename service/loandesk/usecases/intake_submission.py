"""Submitting an intake: its answers go onto the record, marked as self-reported, and a review starts."""

import json

from pydantic import ValidationError

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.self_report import NO_SELF_REPORT
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.records import changed_by_the_lender, explanations_in, onto
from loandesk.domain.conversations.intakes import Intake
from loandesk.domain.errors import Conflict
from loandesk.domain.ids import new_id
from loandesk.jobs.adding import add_jobs
from loandesk.jobs.intake_history import History, history
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import applicants, intakes
from loandesk.store.applicants import ApplicantRow
from loandesk.store.intakes import IntakeRow
from loandesk.usecases.applicants import already_decided, save_one
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intakes import check_version, get_intake, in_review, require_intake, require_open
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews


def submit_intake(
    services: Services, requester: Requester, intake_id: str, seen: list[str] | None = None
) -> Intake:
    """Submitting again changes nothing, so it makes no second review."""
    caller, review_id = requester.caller, new_id()
    with transaction(services) as tx:
        conn = tx.conn
        earlier_resource(conn, requester, ["submit", intake_id], intake_id)
        # The applicant first, in the order that reopening locks them.
        applicant_id = require_intake(conn, caller, intake_id).applicant_id
        stored = applicants.lock(conn, [applicant_id]).get(applicant_id)
        if require_intake(conn, caller, intake_id, lock=True).review_id is None:
            intake = require_open(conn, caller, intake_id)
            answers = _checked(history(conn, intake), caller, stored, seen)
            applicant = _store(tx, caller, intake, stored, answers)
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, caller, [ReviewToAdd(review_id, applicant)]))
            intakes.change(conn, intake_id, review_id=review_id)
    return get_intake(services, caller, intake_id)


def _checked(past: History, caller: Caller, stored: ApplicantRow | None, seen: list[str] | None) -> Answers:
    answers = past.settled
    if refusal := stored and _overtaken(answers, stored):
        # The applicant's token is told nothing of a review or a decision, not even that there is one.
        closed = Conflict(
            "intake_closed",
            "This application can't be submitted here now. Your answers are kept. Please contact the lender.",
        )
        raise refusal if caller.may("read") else closed
    if any(one.is_pending for one in past.messages):
        raise Conflict("message_pending", "A message is still being read. Submit once it has been answered.")
    check_version(answers, seen)
    if missing := answers.needed_to_submit:
        raise Conflict("fields_missing", f"These fields are still missing: {', '.join(missing)}.")
    return answers


def _overtaken(answers: Answers, stored: ApplicantRow) -> Conflict | None:
    """What the lender has done since the chat began, which submitting would undo."""
    if stored.status != "intake":
        return already_decided(stored.status) if stored.status in DECIDED else in_review()
    if changed := changed_by_the_lender(answers, json.loads(stored.record)):
        detail = f"Since this chat began, the record has been given another {', '.join(changed)}."
        return Conflict(
            "record_changed", f"{detail} A new link starts from the record, with the other answers."
        )
    return None


def _store(
    tx: Transaction, caller: Caller, intake: IntakeRow, stored: ApplicantRow | None, answers: Answers
) -> ApplicantRow:
    before = json.loads(stored.record) if stored else {}
    try:
        applicant = Applicant.model_validate(onto(before, answers))
    except ValidationError as error:  # each answer is valid, but there may be too many with the lender's
        field = error.errors()[0]["loc"][0]
        raise Conflict("record_full", f"The record has no room for more {field}.") from None
    report = (stored.report if stored else NO_SELF_REPORT).after(
        before, applicant.record(), explanations_in(answers, intake.id)
    )
    save_one(tx, caller, intake.applicant_id, applicant, self_reported=True)
    applicants.keep_self_report(tx.conn, intake.applicant_id, report)
    return applicants.lock(tx.conn, [intake.applicant_id])[intake.applicant_id]
