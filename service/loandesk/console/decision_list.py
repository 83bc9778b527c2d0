"""Every decision ever made, with filters and an export."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, get_args
from urllib.parse import urlencode

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import redirect, render
from loandesk.domain.review.decisions import DecisionOutcome
from loandesk.domain.values import now
from loandesk.usecases.decision_lists import DecisionFilter, decisions_csv, find_decisions
from loandesk.web.downloads import csv_download
from loandesk.web.state import TheServices

router = console_router()
ROWS = 50
_Day = Annotated[date, Field(lt=date.max)] | Literal[""]


class _Asked(BaseModel):
    """A form sends its empty inputs too."""

    first_day: _Day = ""
    last_day: _Day = ""
    outcome: DecisionOutcome | Literal[""] = ""
    against_advice: Literal["", "true", "false"] = ""
    branch: str = Field("", max_length=200)
    cursor: str = Field("", max_length=64)

    @property
    def wanted(self) -> DecisionFilter:
        return DecisionFilter(
            since=_start_of(self.first_day) if self.first_day else None,
            until=_start_of(self.last_day + timedelta(days=1)) if self.last_day else None,
            outcome=self.outcome or None,
            against_advice=self.against_advice == "true" if self.against_advice else None,
            branch=self.branch.strip() or None,
        )

    def query(self, **changes: object) -> str:
        return urlencode(
            {name: value for name, value in (dict(self) | {"cursor": ""} | changes).items() if value}
        )


@router.get("/decisions", dependencies=needs("read"))
def decisions_page(request: Request, services: TheServices, asked: Annotated[_Asked, Query()]) -> Response:
    periods = quarters(now().date())
    if days := periods.get(request.query_params.get("period", "")):
        return redirect(request, f"/console/decisions?{asked.query(first_day=days[0], last_day=days[1])}")
    return render(
        request,
        "decisions.html",
        asked=asked,
        found=find_decisions(services, asked.wanted, asked.cursor, ROWS),
        outcomes=get_args(DecisionOutcome),
        periods=periods,
    )


@router.get("/decisions/export", dependencies=needs("read"))
def export_decisions(services: TheServices, caller: TheCaller, asked: Annotated[_Asked, Query()]) -> Response:
    return csv_download("decisions", decisions_csv(services, caller, asked.wanted))


def quarters(today: date) -> dict[str, tuple[date, date]]:
    """The first and last day of each."""

    def start_of_quarter(day: date) -> date:
        return date(day.year, day.month - (day.month - 1) % 3, 1)

    end_of_last = start_of_quarter(today) - timedelta(days=1)
    return {
        "This quarter": (start_of_quarter(today), today),
        "Last quarter": (start_of_quarter(end_of_last), end_of_last),
    }


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
