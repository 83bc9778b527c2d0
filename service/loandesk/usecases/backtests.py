"""Runs a policy over the stored applicants. Nothing is written, and no model is called."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from loandesk.domain.backtest.counts import Backtest, BacktestReport
from loandesk.domain.backtest.request import ACTIVE, NewBacktest
from loandesk.domain.checking.report import accept_policy
from loandesk.domain.errors import FieldError, Invalid, NotFound, TooBusy
from loandesk.domain.policy.policy import Policy
from loandesk.services import Services
from loandesk.usecases.backtest_applicants import check_size, stored_applicants
from loandesk.usecases.policies import get_policy

MAX_AT_ONCE = 2  # they share the API's processor with every other request
_PATIENCE_S = 5
_turns = threading.BoundedSemaphore(MAX_AT_ONCE)


def backtest_stored(services: Services, new: NewBacktest) -> BacktestReport:
    against = None if new.against is None else _chosen(services, new.against, "/against")
    policy = _chosen(services, new.policy, "/policy")
    backtest = Backtest(policy, against)
    check_size(services, new.status)
    with turn():
        for each in stored_applicants(services, new.status, new.outcome, [policy, against or policy]):
            backtest.add(*each)
    return backtest.report()


def _chosen(services: Services, choice: int | str, pointer: str) -> Policy:
    if isinstance(choice, str) and choice != ACTIVE:
        return accept_policy(choice, pointer).policy
    try:
        return services.policy(choice if isinstance(choice, int) else get_policy(services).version)
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, [FieldError(pointer, missing.detail)]) from None


@contextmanager
def turn() -> Iterator[None]:
    if not _turns.acquire(timeout=_PATIENCE_S):
        raise TooBusy("too_many_backtests", f"{MAX_AT_ONCE} backtests are running already.", _PATIENCE_S)
    try:
        yield
    finally:
        _turns.release()
