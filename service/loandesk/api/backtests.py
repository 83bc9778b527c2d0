"""Backtests."""

from loandesk.api.access import api_router, needs
from loandesk.domain.backtest.counts import BacktestReport
from loandesk.domain.backtest.request import NewBacktest
from loandesk.usecases.backtests import backtest_stored
from loandesk.web.state import TheServices

router = api_router("Backtests")


@router.post("/backtests", dependencies=needs("backtest"))
def run_backtest(services: TheServices, new: NewBacktest | None = None) -> BacktestReport:
    """Runs a policy over the stored applicants and answers with the counts. It stores nothing."""
    return backtest_stored(services, new or NewBacktest())


@router.get("/backtests", dependencies=needs("read_policies"))
def backtest_active_policy(services: TheServices) -> BacktestReport:
    """The active policy, over all the stored applicants as they are now."""
    return backtest_stored(services, NewBacktest())
