"""Sending an applicant back to intake, with a link and what the underwriter wants to know."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.application.borrowers import SHARED_FACTS
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.cases.history import Happening
from loandesk.domain.conversations.intake.request import Reopening, Request, request_for, topics_behind
from loandesk.domain.conversations.intake.topics import EXPLANATION, co_borrower_key, usually_asked
from loandesk.domain.errors import FieldError, Forbidden, Invalid
from loandesk.domain.ids import new_id
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.values import Json, now
from loandesk.jobs.intake_history import history
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import applicants, intakes, policies, reviews
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import (
    Seen,
    StoredApplicant,
    change_case,
    lock_applicant,
    read_applicant,
    require_applicant,
)
from loandesk.usecases.idempotency import Requester, earlier_resource
from loandesk.usecases.intake_links import IntakeLink, add_intake, link_to
from loandesk.usecases.reviews import read_review

CLIENTS_MAY_REOPEN = ("flagged", "incomplete")


class Reopened(IntakeLink, StoredApplicant):
    intake_id: str


def reopen(
    services: Services,
    requester: Requester,
    applicant_id: str,
    wanted: Reopening,
    base_url: str,
    seen: Seen = None,
) -> Reopened:
    caller, intake_id, token = requester.caller, new_id(), None
    is_bare = wanted == Reopening()
    with transaction(services) as tx:
        conn = tx.conn
        if earlier := earlier_resource(
            conn, requester, ["reopen", applicant_id, *([] if is_bare else [wanted])], intake_id
        ):
            intake_id = earlier
        else:
            row = lock_applicant(tx, applicant_id, seen)
            if not (caller.may("decide") or row.status in CLIENTS_MAY_REOPEN):
                detail = f"The {caller.role} role may reopen only a flagged or incomplete applicant."
                raise Forbidden("forbidden", detail)
            request, at = _request(services, conn, row, wanted, caller.name), now()
            tx.happened(*reviews.supersede(conn, [row.latest_review_id] if row.latest_review_id else []))
            details = {"was": row.status, "note": request.reason, "question": request.question}
            details |= {"intake_id": intake_id}
            happening = Happening("reopened", caller.name, at, details)
            change_case(tx, CaseChange(row, happening, row.standing.reopened(at)))
            token = add_intake(conn, caller, intake_id, applicant_id, row, request)
        link = link_to(conn, caller, intake_id, base_url, token)
        stored = read_applicant(conn, applicant_id)
    return Reopened(**dict(stored), **dict(link), intake_id=intake_id)


class OfferedFact(NamedTuple):
    name: str  # for `ask`
    label: str
    is_missing: bool


def facts_to_offer(services: Services, applicant_id: str) -> list[OfferedFact]:
    """What can be asked of this applicant, beginning with what the latest review lacks."""
    with services.db.read() as conn:
        row = require_applicant(applicants.get(conn, applicant_id))
        record, missing, loan = _record_and_needs(services, conn, row)
    needed = request_for(Reopening(), missing, record, loan, "").topics
    others = [*usually_asked(record), *(name for name in loan.used if name in RECORD_FIELDS), *loan.own_facts]
    topics = needed | {
        key: topic for name in others for key, topic in topics_behind(name, record, loan).items()
    }
    return [OfferedFact(key, topic.label, key in needed) for key, topic in topics.items()]


def _record_and_needs(
    services: Services, conn: Connection, row: ApplicantRow
) -> tuple[Json, Sequence[str], LoanPolicy]:
    """With what the latest review lacks, and the policy by which the next one will go."""
    record = json.loads(row.record)
    result = read_review(conn, row.latest_review_id).result if row.latest_review_id else None
    policy = services.policy(policies.active(conn).version, conn)
    shown = record.get("co_borrowers", []) if "co_borrowers" in row.report.only_theirs else []
    missing = [key for name in (result.missing if result else ()) for key in _whose(name, record, shown)]
    return record | {"co_borrowers": shown}, missing, policy.for_loan_type(record["loan_type"])


def _whose(name: str, record: Json, shown: list[Json]) -> list[str]:
    """With several borrowers, a fact is asked of each who lacks it, if the applicant may see them."""
    if name not in SHARED_FACTS or not record.get("co_borrowers"):
        return [name]
    others = [co_borrower_key(n, name) for n, each in enumerate(shown) if name not in each]
    return others if name in record else [name, *others]


def open_question(services: Services, applicant_id: str) -> str | None:
    """One that was put to the applicant, and that they have yet to answer."""
    with services.db.read() as conn:
        latest = intakes.latest(conn, applicant_id)
        answers = history(conn, latest).settled if latest and not latest.review_id else None
    return (
        answers.request.question if answers and answers.request and EXPLANATION in answers.missing else None
    )


def _request(services: Services, conn: Connection, row: ApplicantRow, wanted: Reopening, by: str) -> Request:
    from loandesk.reading.chat_rules import ASKS_PROTECTED_TRAIT, chat_violation  # slow to load

    if wanted.question and chat_violation(f"{wanted.question}?") == ASKS_PROTECTED_TRAIT:
        detail = "must not ask about a protected trait, such as marriage, children, religion or origin"
        raise Invalid("invalid_request", f"The question {detail}.", [FieldError("/question", detail)])
    record, missing, loan = _record_and_needs(services, conn, row)
    return request_for(wanted, missing, record, loan, by)
