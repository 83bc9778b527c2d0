"""The daily budget, shared by every worker."""

from decimal import Decimal

from sqlalchemy import Connection

from loandesk.domain.costs import NANO
from loandesk.llm.exchange import ModelUnavailable
from loandesk.store import usage
from loandesk.store.calls import Call
from loandesk.store.usage import Budget

APPLICANTS_SHARE = Decimal("0.2")


class BudgetInDoubt(Exception):
    """Calls in flight might use up what is left."""


def budget_of(daily_usd: Decimal) -> Budget:
    return Budget(daily_usd * NANO, daily_usd * NANO * APPLICANTS_SHARE)


def check_budget(conn: Connection, call: Call, budget: Budget) -> None:
    """Lets a call start only while money is surely left, so a day ends at most one call over.

    `store/call_shortcut.py` has the same test in SQL, so change both.
    """
    usage.lock_budget(conn)
    spending = usage.spending(conn, call.day)
    limits = [(budget.for_all, list(spending.values()))]
    if call.audience == "applicant":
        limits.append((budget.for_applicants, [spending["applicant"]]))
    if any(sum(part.spent for part in parts) >= limit for limit, parts in limits):
        raise ModelUnavailable("daily_budget")
    if any(sum(part.spent + part.in_flight for part in parts) >= limit for limit, parts in limits):
        raise BudgetInDoubt
