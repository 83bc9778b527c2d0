"""The first page: the table of cases, and how the desk is doing."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated

from fastapi import Query, Request, Response

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.filters import count, percent, usd
from loandesk.console.pages import render, render_refusal
from loandesk.console.queue_address import TheAddress
from loandesk.domain.cases.view import View
from loandesk.domain.costs import Cost
from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json
from loandesk.usecases.dashboard import Day, overview
from loandesk.usecases.prompts import list_prompts
from loandesk.usecases.queue import table_of
from loandesk.web.state import TheServices

router = console_router()
TABLE_ROWS = 25
_Cursor = Annotated[str, Query(max_length=4000)]


@router.get("", dependencies=needs("read"))
def dashboard(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    address: TheAddress,
    cursor: _Cursor = "",
    before: _Cursor = "",
) -> Response:
    try:
        view, refusal = address.view(), None
    except Invalid as error:
        view, refusal, cursor, before = View(), error, "", ""
    totals = overview(services)
    context = {
        "address": address,
        "view": view,
        "this_page": {"cursor": cursor, "before": before},
        "table": table_of(services, caller, view, TABLE_ROWS, before or cursor, backwards=bool(before)),
        "totals": totals,
        "charts": _charts(totals.days),
        "currency_of": policy_in_force(services).currency_of,
        "model": services.settings.model,
        "broken_prompts": list_prompts(services).problems if caller.may("read_raw") else [],
    }
    if refusal:
        return render_refusal(request, "dashboard.html", refusal, **context)
    return render(request, "dashboard.html", **context)


def _spent(costs: Sequence[Cost]) -> str:
    """Calls without a price are not free."""
    dollars = sum(Decimal(cost.usd) for cost in costs)
    return "Unknown" if not dollars and any(cost.unpriced_calls for cost in costs) else usd(dollars)


def _charts(days: Sequence[Day]) -> list[Json]:
    names = [f"{day.date.day} {day.date:%b}" for day in days]
    calls = [day.cost.model_calls for day in days]
    costs = [day.cost for day in days]
    unpriced = sum(day.cost.unpriced_calls for day in days)
    overruled = sum(day.overruled for day in days)
    decided = overruled + sum(day.followed for day in days)
    return [
        {
            "title": "Model calls",
            "total": f"{sum(calls):,}",
            "remark": "",
            "rows": [(name, made, count(made, "call")) for name, made in zip(names, calls, strict=True)],
        },
        {
            "title": "Model cost",
            "total": _spent(costs),
            "remark": f"with {count(unpriced, 'call')} of unknown cost" if unpriced else "",
            "rows": [
                (name, float(cost.usd), _spent([cost])) for name, cost in zip(names, costs, strict=True)
            ],
        },
        {
            "title": "Advice overruled",
            "total": percent(overruled / decided if decided else None),
            "remark": f"{overruled:,} of {count(decided, 'decision')}" if decided else "No decisions",
            "rows": [
                (name, day.overruled, f"{day.overruled:,} of {day.overruled + day.followed:,}")
                for name, day in zip(names, days, strict=True)
            ],
        },
    ]
