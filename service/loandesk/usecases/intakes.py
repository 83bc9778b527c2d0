"""Opening, reading and revoking intakes."""

import json

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import Edit
from loandesk.domain.conversations.intake.records import fields_of, onto
from loandesk.domain.conversations.intake.topics import KEPT
from loandesk.domain.conversations.intakes import Change, Exchange, Intake, NewIntake
from loandesk.domain.errors import Conflict, Forbidden, NotFound, Stale
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json, now
from loandesk.jobs.intake_history import history
from loandesk.services import Services
from loandesk.store import applicants, intakes, policies
from loandesk.store.intakes import IntakeRow
from loandesk.usecases.applicants import already_decided
from loandesk.usecases.circumstances import circumstances_of
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intake_links import IntakeLink, add_intake, link_to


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
                raise already_decided(stored.status)
            if stored and stored.status != "intake":
                raise in_review()
            token = add_intake(
                conn, caller, intake_id, applicant_id, stored, keep_answers=new.keep_answers is not False
            )
        link = link_to(conn, caller, intake_id, base_url, token)
    return OpenedIntake(**dict(get_intake(services, caller, intake_id)) | dict(link))


def get_intake(services: Services, caller: Caller, intake_id: str) -> Intake:
    # Slow to load, and only an intake needs them.
    from loandesk.reading.intake_chat.details import debt_ratio, details
    from loandesk.reading.intake_chat.replies import greeting, noted, question

    with services.db.read() as conn:
        row = require_intake(conn, caller, intake_id)
        past, policy = history(conn, row), services.policy(policies.active(conn).version, conn)
        stored, currency = applicants.get(conn, row.applicant_id), currency_of(services, conn, row)
        is_replaced = _is_replaced(conn, row)
    answers, is_staff = past.settled, caller.may("read")
    fields, record = fields_of(answers), json.loads(stored.record) if stored else {}
    # The answers go on top, so that the debt ratio agrees with the details beside it.
    record = (record if row.review_id else onto(record, answers)) | {
        name: value for name, value in fields.items() if name in KEPT
    }
    circumstances = circumstances_of(stored, None) if stored else NO_CIRCUMSTANCES
    return Intake(
        id=row.id,
        status="submitted" if row.review_id else "open",
        replaced=is_replaced,
        applicant_id=row.applicant_id,
        review_id=row.review_id if is_staff else None,
        version=answers.version,
        fields=fields,
        missing=answers.missing,
        progress=answers.progress,
        details=[*details(answers, currency), *debt_ratio(record, policy, circumstances)],
        greeting=greeting(past.first),
        question=question(answers),
        reason=answers.request.reason if answers.request and is_staff else None,
        transcript=[
            Exchange(
                id=job.id,
                status=job.status,
                text=given["text"],
                answer=outcome["answer"] if outcome else None,
                **_author(None if job.caller_id == row.id else given["requested_by"], is_staff),
            )
            for job, given, outcome in past.messages
        ],
        changes=[
            Change(
                after_turn=edit.after_turn,
                text=" ".join(noted(edit.reading, before, after, currency)),
                **_author(edit.by, is_staff),
            )
            for edit, _, before, after in past.in_order(with_pending=False)
            if isinstance(edit, Edit)
        ],
        created_at=row.created_at,
        expires_at=row.expires_at,
        revoked_at=row.revoked_at,
    )


def _author(key_name: str | None, is_for_staff: bool) -> Json:
    return {"by": "staff" if key_name else "applicant", "by_name": key_name if is_for_staff else None}


def unfinished_intake(services: Services, applicant_id: str) -> str | None:
    with services.db.read() as conn:
        latest = intakes.latest(conn, applicant_id)
    return latest.id if latest and not latest.review_id else None


def list_intakes(services: Services, caller: Caller, cursor: str | None, limit: int) -> Page[Intake]:
    with services.db.read() as conn:
        rows = intakes.newest(conn, cursor, limit + 1)
    return page_of([get_intake(services, caller, row.id) for row in rows], limit, lambda intake: intake.id)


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


def require_open(conn: Connection, caller: Caller, intake_id: str) -> IntakeRow:
    """Locks an intake that can still be changed."""
    row = require_intake(conn, caller, intake_id, lock=True)
    if row.review_id:
        raise Conflict("intake_submitted", "This application has been submitted, and takes no more changes.")
    if _is_replaced(conn, row):
        raise Conflict("intake_replaced", "A newer intake for the same applicant has replaced this one.")
    return row


def _is_replaced(conn: Connection, row: IntakeRow) -> bool:
    latest = intakes.latest(conn, row.applicant_id) if row.revoked_at and not row.review_id else None
    return bool(latest and latest.id != row.id)


def check_version(answers: Answers, seen: list[str] | None) -> None:
    if seen is not None and answers.version not in seen:
        raise Stale(
            "intake_changed", "The details have changed since they were shown. Please check them again."
        )


def currency_of(services: Services, conn: Connection, intake: IntakeRow) -> str | None:
    """That of the intake's sums, unless the person names one."""
    stored = applicants.get(conn, intake.applicant_id)
    assumed = stored.assumed_currency if stored else None
    return assumed or services.policy(policies.active(conn).version, conn).currency


def in_review() -> Conflict:
    return Conflict("applicant_in_review", "The applicant is being reviewed. Reopen it first.")
