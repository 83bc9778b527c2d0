"""The stored applicants, as a backtest reads them."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from sqlalchemy import Connection

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, NO_EVIDENCE, Facts
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.application.stored_record import Status
from loandesk.domain.backtest.outcomes import MAX_VALUES, OutcomeColumn, can_be_an_outcome
from loandesk.domain.errors import Conflict
from loandesk.domain.policy.policy import Policy
from loandesk.domain.review.carrying_over import still_confirmed
from loandesk.domain.review.findings import Confirmation
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import applicants, backtests, documents, steps, totals
from loandesk.store.applicants import ApplicantRow
from loandesk.usecases.circumstances import Loans, circumstances_of, customers_of

MAX_APPLICANTS = 250_000
STATUS = "status"
STATUSES: tuple[Status, ...] = tuple(each for each in get_args(Status) if each not in ("erased", "removed"))
_PAGE = 500
_LOOKED_AT = 5000  # applicants with attributes, for the list of outcomes


class PastApplication(NamedTuple):
    applicant: Applicant
    outcome: str | None
    evidence: Facts
    circumstances: Circumstances


def check_size(services: Services, status: Status | None) -> None:
    by_status = _counts(services)
    if (by_status.get(status, 0) if status else sum(by_status.values())) > MAX_APPLICANTS:
        raise Conflict(
            "too_many_applicants",
            f"A backtest here covers at most {MAX_APPLICANTS:,} applicants. "
            "Choose one status, or run `loandesk backtest` on a file.",
        )


def stored_applicants(
    services: Services, status: Status | None, outcome: str | None, policies: Sequence[Policy]
) -> Iterator[PastApplication]:
    """A short transaction for each page, so that none is held while the policies run."""
    from loandesk.reading.notes import read_notes  # slow to load, and the API seldom needs it

    with_loans, cursor = any(policy.needs_exposure for policy in policies), None
    while True:
        with services.db.read() as conn:
            page = applicants.after(conn, cursor, _PAGE, status)
            others = applicants.loans_of(conn, customers_of(page)) if with_loans else None
            confirmed = _confirmed(conn, page)
        loans = None if others is None else Loans(others, policies[0].currency)
        for row in page:
            applicant = Applicant.model_validate_json(row.record)
            evidence = {**read_notes(applicant), **confirmed.get(row.id, NO_EVIDENCE)}
            became = outcome and _outcome(outcome, row.status, applicant)
            yield PastApplication(applicant, became, evidence, circumstances_of(row, loans))
        if len(page) < _PAGE:
            return
        cursor = page[-1].id


def outcome_columns(services: Services) -> list[OutcomeColumn]:
    """Their status, and each attribute that has few values. Empty if no applicant is stored."""
    with services.db.read() as conn:
        records = backtests.records_with_attributes(conn, STATUSES, _LOOKED_AT)
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for name, given in (json.loads(record).get("attributes") or {}).items():
            if len(found[name]) <= MAX_VALUES and not means_no_value(text := _as_text(given)):
                found[name][text] += 1
    own = [
        OutcomeColumn(ATTRIBUTE_PREFIX + name, tuple(sorted(values)))
        for name, values in sorted(found.items())
        if can_be_an_outcome(name, values, values.total())
    ]
    statuses = tuple(status for status, count in _counts(services).items() if count)
    return [OutcomeColumn(STATUS, statuses), *own] if statuses else []


def _counts(services: Services) -> dict[Status, int]:
    with services.db.read() as conn:
        by_status = totals.read(conn, "applicants")["applicants"]
    return {status: by_status.get(status, 0) for status in STATUSES}


def _confirmed(conn: Connection, page: Sequence[ApplicantRow]) -> dict[str, Facts]:
    """By applicant, the facts that its next review would take over from its latest."""
    papers = documents.sealed_for(conn, [row.id for row in page if row.latest_review_id])
    with_sources = [row for row in page if '"notes"' in row.record or row.id in papers]
    rows = {row.latest_review_id: row for row in with_sources if row.latest_review_id}
    found: dict[str, Facts] = {}
    for step in steps.of_jobs(conn, rows.keys(), seq=1) if rows else ():
        row = rows[step.job_id]
        standing = still_confirmed(REVIEW.input_in(step), json.loads(row.record), papers[row.id])
        found[row.id] = {each.fact: each.known() for each in map(Confirmation.model_validate, standing)}
    return found


def _outcome(wanted: str, status: str, applicant: Applicant) -> str:
    if wanted == STATUS:
        return status
    return _as_text((applicant.attributes or {}).get(wanted.removeprefix(ATTRIBUTE_PREFIX), ""))


def _as_text(given: object) -> str:
    return str(given).lower() if isinstance(given, bool) else str(given).strip()
