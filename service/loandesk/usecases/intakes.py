"""Opening, reading, submitting and revoking intakes."""

import json

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.conversations.intakes import Exchange, Intake, NewIntake
from loandesk.domain.errors import Conflict, Forbidden, NotFound
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import now
from loandesk.jobs.adding import add_jobs
from loandesk.jobs.intake_history import answers_after, first_answers, history
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.reading.intake_chat.details import details
from loandesk.reading.intake_chat.replies import greeting
from loandesk.services import Services
from loandesk.store import applicants, intakes, policies
from loandesk.store.applicants import ApplicantRow
from loandesk.store.intakes import IntakeRow
from loandesk.usecases.applicants import already_decided, save_one
from loandesk.usecases.circumstances import circumstances_of
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intake_links import IntakeLink, add_intake, link_to
from loandesk.usecases.reviews import ReviewToAdd, prepare_reviews


class OpenedIntake(IntakeLink, Intake):
    pass


def open_intake(services: Services, requester: Requester, new: NewIntake, base_url: str) -> OpenedIntake:
    caller, intake_id, token = requester.caller, new_id(), None
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, requester, ["intake", new], intake_id):
            intake_id = earlier
        else:
            applicant_id = new.applicant_id or f"I-{intake_id}"
            stored = applicants.lock(conn, [applicant_id]).get(applicant_id)
            if stored and stored.status in DECIDED:
                raise already_decided()
            if stored and stored.status != "intake":
                raise Conflict("applicant_in_review", "The applicant is being reviewed. Reopen it first.")
            record = json.loads(stored.record) if stored else {}
            token = add_intake(conn, caller, intake_id, applicant_id, record)
        link = link_to(conn, caller, intake_id, base_url, token)
    return OpenedIntake(**dict(get_intake(services, caller, intake_id)) | dict(link))


def get_intake(services: Services, caller: Caller, intake_id: str) -> Intake:
    with services.db.read() as conn:
        row = require_intake(conn, caller, intake_id)
        said, version = history(conn, intake_id), policies.active(conn).version
        stored = applicants.get(conn, row.applicant_id)
    answers = answers_after(row, (one for one in said if not one.is_pending))
    # The answers go on top, so that the debt ratio agrees with the details beside it.
    record = answers.onto(json.loads(stored.record) if stored else {}, first_answers(row)) | answers.fields
    circumstances = circumstances_of(stored, None) if stored else NO_CIRCUMSTANCES
    return Intake(
        id=row.id,
        status="submitted" if row.review_id else "open",
        applicant_id=row.applicant_id,
        review_id=row.review_id if caller.may("read") else None,
        fields=answers.fields,
        missing=answers.missing,
        progress=answers.progress,
        details=list(details(answers, record, services.policy(version), circumstances)),
        greeting=greeting(first_answers(row)),
        transcript=[
            Exchange(
                id=job.id,
                status=job.status,
                text=given["text"],
                answer=outcome["answer"] if outcome else None,
            )
            for job, given, outcome in said
        ],
        created_at=row.created_at,
        expires_at=row.expires_at,
        revoked_at=row.revoked_at,
    )


def list_intakes(services: Services, caller: Caller, cursor: str | None, limit: int) -> Page[Intake]:
    with services.db.read() as conn:
        rows = intakes.newest(conn, cursor, limit + 1)
    return page_of([get_intake(services, caller, row.id) for row in rows], limit, lambda intake: intake.id)


def submit_intake(services: Services, requester: Requester, intake_id: str) -> Intake:
    """Submitting again changes nothing, so it makes no second review."""
    caller, review_id = requester.caller, new_id()
    with transaction(services) as tx:
        conn = tx.conn
        earlier_resource(conn, requester, ["submit", intake_id], intake_id)
        # The applicant first, in the order that reopening locks them.
        applicant_id = require_intake(conn, caller, intake_id).applicant_id
        stored = applicants.lock(conn, [applicant_id]).get(applicant_id)
        row = require_intake(conn, caller, intake_id, lock=True)
        if row.review_id is None:
            save_one(tx, caller, applicant_id, _record_of(conn, caller, row, stored), self_reported=True)
            applicant = applicants.lock(conn, [applicant_id])[applicant_id]
            add_jobs(tx, caller, REVIEW, prepare_reviews(tx, [ReviewToAdd(review_id, applicant)]))
            intakes.change(conn, intake_id, review_id=review_id)
    return get_intake(services, caller, intake_id)


def _record_of(conn: Connection, caller: Caller, intake: IntakeRow, stored: ApplicantRow | None) -> Applicant:
    if stored and stored.status in DECIDED:
        # The applicant's token is told nothing of a decision, not even that there is one.
        closed = Conflict(
            "intake_closed", "This application can't be changed here. Please contact the lender."
        )
        raise already_decided() if caller.may("read") else closed
    said = history(conn, intake.id)
    if any(one.is_pending for one in said):
        raise Conflict("message_pending", "A message is still being read. Submit once it has been answered.")
    answers = answers_after(intake, said)
    if answers.missing:
        raise Conflict("fields_missing", f"These fields are still missing: {', '.join(answers.missing)}.")
    return Applicant.model_validate(
        answers.onto(json.loads(stored.record) if stored else {}, first_answers(intake))
    )


def revoke_link(services: Services, caller: Caller, intake_id: str) -> Intake:
    with services.db.write() as conn:
        if require_intake(conn, caller, intake_id, lock=True).revoked_at is None:
            intakes.change(conn, intake_id, revoked_at=now())
    return get_intake(services, caller, intake_id)


def require_intake(conn: Connection, caller: Caller, intake_id: str, lock: bool = False) -> IntakeRow:
    if caller.role == "applicant" and caller.id != intake_id:
        raise Forbidden("forbidden", "This link opens only its own intake.")
    row = intakes.get(conn, intake_id, lock)
    if row is None:
        raise NotFound("intake_not_found", "There is no intake with that id.")
    return row
