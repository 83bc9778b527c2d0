"""The first page: what awaits a decision, every application, and how the desk is doing."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import Query, Request, Response

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.filters import count, percent, usd
from loandesk.console.pages import redirect, render
from loandesk.domain.application.stored_record import Status
from loandesk.domain.values import Json
from loandesk.usecases.dashboard import Day, decision_queue, find_applications, overview
from loandesk.usecases.prompts import list_prompts
from loandesk.web.state import TheServices

router = console_router()
QUEUE_ROWS = 8
TABLE_ROWS = 25
_Text = Annotated[str, Query(max_length=200)]


@router.get("", dependencies=needs("read"))
def dashboard(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    q: _Text = "",
    status: Status | Literal[""] = "",
    cursor: _Text = "",
    queue_cursor: _Text = "",
) -> Response:
    asked = {"q": q, "status": status, "cursor": cursor, "queue_cursor": queue_cursor}

    def address(**changes: str) -> str:
        query = urlencode({name: value for name, value in (asked | changes).items() if value})
        return f"/console?{query}".removesuffix("?")

    totals = overview(services)
    return render(
        request,
        "dashboard.html",
        asked=asked,
        address=address,
        totals=totals,
        charts=_charts(totals.days),
        queue=decision_queue(services, queue_cursor, QUEUE_ROWS),
        applications=find_applications(services, q, status or None, cursor, TABLE_ROWS),
        currency_of=policy_in_force(services).currency_of,
        model=services.settings.model,
        broken_prompts=list_prompts(services).problems if caller.may("read_raw") else [],
    )


@router.get("/next", dependencies=needs("read"))
def next_to_decide(request: Request, services: TheServices) -> Response:
    for oldest in decision_queue(services, None, 1).items:
        return redirect(request, f"/console/reviews/{oldest.applicant.latest_review_id}")
    return redirect(request, "/console", "Nothing awaits a decision.")


def _charts(days: Sequence[Day]) -> list[Json]:
    names = [f"{day.date.day} {day.date:%b}" for day in days]
    calls = [day.cost.model_calls for day in days]
    dollars = [Decimal(day.cost.usd) for day in days]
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
            "total": usd(sum(dollars)),
            "remark": f"and {count(unpriced, 'call')} of unknown cost" if unpriced else "",
            "rows": [(name, float(spent), usd(spent)) for name, spent in zip(names, dollars, strict=True)],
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
