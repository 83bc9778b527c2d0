"""The expiring link that lets an applicant into their own intake."""

import json
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.self_report import NO_SELF_REPORT
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.records import answers_from, carried_over, request_after
from loandesk.domain.conversations.intake.request import Request
from loandesk.domain.conversations.intake.topics import KEPT
from loandesk.domain.ids import derived_secret, sha256
from loandesk.domain.values import Frozen, now
from loandesk.jobs.intake_history import history
from loandesk.services import Services
from loandesk.store import intakes
from loandesk.store.applicants import ApplicantRow
from loandesk.store.intakes import IntakeRow

TOKEN_PREFIX = "lda_"
LIFETIME = timedelta(days=7)


class IntakeLink(Frozen):
    applicant_url: str = Field(
        description="Send it to the applicant. It opens only this intake and the coach."
    )
    token: str = Field(description="The bearer token inside that link.", repr=False)
    expires_at: datetime


def add_intake(
    conn: Connection,
    caller: Caller,
    intake_id: str,
    applicant_id: str,
    stored: ApplicantRow | None,
    request: Request | None = None,
    *,
    keep_answers: bool = True,
) -> str:
    """Gives its token. An applicant has one link at a time, so that two chats can't be merged."""
    intakes.revoke_for_applicant(conn, applicant_id)
    answers = _first_answers(conn, applicant_id, stored, request, keep_answers)
    token, created_at = derived_secret(TOKEN_PREFIX, caller.seed, intake_id), now()
    row = {"id": intake_id, "applicant_id": applicant_id, "answers": answers.model_dump_json()}
    made = {"created_by": caller.name, "created_at": created_at, "expires_at": created_at + LIFETIME}
    intakes.add(conn, row | made | {"secret_hash": sha256(token)})
    return token


def _first_answers(
    conn: Connection, applicant_id: str, stored: ApplicantRow | None, request: Request | None, keep: bool
) -> Answers:
    """The chat starts from the record, and doesn't ask again what the person didn't know."""
    submitted, latest = intakes.last_submitted(conn, applicant_id), intakes.latest(conn, applicant_id)
    unknown = history(conn, submitted).settled.unknown if submitted else ()
    unfinished = history(conn, latest).settled if latest and not latest.review_id else None
    if latest and unfinished and unfinished.request:
        request = request_after(unfinished, latest.id, request) if keep else request or unfinished.request
    record, report = (json.loads(stored.record), stored.report) if stored else ({}, NO_SELF_REPORT)
    answers = answers_from(record, report.only_theirs, [key for key in unknown if key in KEPT], request)
    return carried_over(answers, unfinished) if unfinished and keep else answers


def link_to(conn: Connection, caller: Caller, intake_id: str, base_url: str, token: str | None) -> IntakeLink:
    """With no token, for the caller who opened the intake and is repeating the request."""
    token = token or derived_secret(TOKEN_PREFIX, caller.seed, intake_id)
    intake = intakes.get(conn, intake_id)
    assert intake is not None
    return _link(base_url, token, intake)


def link_known_to(services: Services, caller: Caller, intake_id: str, base_url: str) -> IntakeLink | None:
    """Only the key or console session that made a link can work it out again."""
    token = derived_secret(TOKEN_PREFIX, caller.seed, intake_id)
    with services.db.read() as conn:
        intake = intakes.open_with(conn, sha256(token))
    return _link(base_url, token, intake) if intake else None


def _link(base_url: str, token: str, intake: IntakeRow) -> IntakeLink:
    # Browsers never send the fragment, so the token stays out of proxies' logs.
    return IntakeLink(
        applicant_url=f"{base_url}/apply#token={token}", token=token, expires_at=intake.expires_at
    )
