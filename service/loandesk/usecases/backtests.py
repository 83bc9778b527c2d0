"""Runs a policy over the stored applicants. Nothing is written, and no model is called."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.stored_record import Status
from loandesk.domain.checking.report import accept_policy
from loandesk.domain.errors import Conflict, FieldError, Invalid, NotFound, TooBusy
from loandesk.domain.policy.backtest import Backtest, BacktestReport
from loandesk.domain.policy.backtest_request import ACTIVE, NewBacktest
from loandesk.domain.policy.policy import Policy
from loandesk.reading.notes import read_notes
from loandesk.services import Services
from loandesk.store import applicants, totals
from loandesk.store.applicants import ApplicantRow
from loandesk.usecases.circumstances import Loans, circumstances_of, customers_of
from loandesk.usecases.policies import get_policy

MAX_APPLICANTS = 250_000
MAX_AT_ONCE = 2  # they share the API's processor with every other request
_PATIENCE_S = 5
_PAGE = 500
_turns = threading.BoundedSemaphore(MAX_AT_ONCE)


def backtest_stored(services: Services, new: NewBacktest) -> BacktestReport:
    against = None if new.against is None else _chosen(services, new.against, "/against")
    policy = _chosen(services, new.policy, "/policy")
    backtest = Backtest(policy, against)
    with_loans = policy.needs_exposure or bool(against and against.needs_exposure)
    _check_size(services, new.status)
    with _turn():
        for row, loans in _stored(services, new.status, policy.currency, with_loans):
            applicant = Applicant.model_validate_json(row.record)
            outcome = new.outcome and _outcome(new.outcome, row.status, applicant)
            backtest.add(applicant, outcome, read_notes(applicant), circumstances_of(row, loans))
    return backtest.report()


def _chosen(services: Services, choice: int | str, pointer: str) -> Policy:
    if isinstance(choice, str) and choice != ACTIVE:
        return accept_policy(choice, pointer).policy
    try:
        return services.policy(choice if isinstance(choice, int) else get_policy(services).version)
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, [FieldError(pointer, missing.detail)]) from None


def _check_size(services: Services, status: Status | None) -> None:
    with services.db.read() as conn:
        by_status = totals.read(conn, "applicants")["applicants"]
    if (by_status.get(status, 0) if status else sum(by_status.values())) > MAX_APPLICANTS:
        raise Conflict(
            "too_many_applicants",
            f"A backtest here covers at most {MAX_APPLICANTS:,} applicants. "
            "Choose one status, or run `loandesk backtest` on a file.",
        )


@contextmanager
def _turn() -> Iterator[None]:
    if not _turns.acquire(timeout=_PATIENCE_S):
        raise TooBusy("too_many_backtests", f"{MAX_AT_ONCE} backtests are running already.", _PATIENCE_S)
    try:
        yield
    finally:
        _turns.release()


def _stored(
    services: Services, status: Status | None, currency: str | None, with_loans: bool
) -> Iterator[tuple[ApplicantRow, Loans | None]]:
    """A short transaction for each page, so that none is held while the policy runs."""
    cursor = None
    while True:
        with services.db.read() as conn:
            page = applicants.after(conn, cursor, _PAGE, status)
            loans = Loans(applicants.loans_of(conn, customers_of(page)), currency) if with_loans else None
        yield from ((row, loans) for row in page)
        if len(page) < _PAGE:
            return
        cursor = page[-1].id


def _outcome(wanted: str, status: str, applicant: Applicant) -> str:
    if wanted == "status":
        return status
    given = (applicant.attributes or {}).get(wanted.removeprefix(ATTRIBUTE_PREFIX), "")
    return str(given).lower() if isinstance(given, bool) else str(given)
