"""How the desk is doing, from running totals, so that it stays quick as the book grows."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from loandesk.domain.costs import Cost
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import totals, usage
from loandesk.usecases.model_trouble import model_trouble

DAYS = 14


class Day(NamedTuple):
    date: date
    cost: Cost
    followed: int
    overruled: int


class Overview(NamedTuple):
    model_trouble: str | None
    days: Sequence[Day]  # oldest first


def overview(services: Services) -> Overview:
    today = now().date()
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    with services.db.read() as conn:
        counted = totals.read(conn, "followed", "overruled")
        costs = usage.costs(conn, "day", datetime.combine(dates[0], time(), UTC), None)
        trouble = model_trouble(conn)
    followed, overruled = counted["followed"], counted["overruled"]
    return Overview(
        trouble,
        [
            Day(day, costs.get(str(day), Cost()), followed.get(str(day), 0), overruled.get(str(day), 0))
            for day in dates
        ],
    )
