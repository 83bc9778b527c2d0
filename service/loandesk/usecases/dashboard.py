"""The state of the desk, from running totals and indexed pages, so that it stays quick as the book grows."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, get_args

from loandesk.domain.application.stored_record import Status
from loandesk.domain.costs import Cost
from loandesk.domain.errors import Invalid
from loandesk.domain.pages import Page, page_of
from loandesk.domain.review.review import Review
from loandesk.domain.values import Frozen, now, rfc3339
from loandesk.jobs.kinds import REVIEW
from loandesk.services import Services
from loandesk.store import applicants, reviews, totals, usage
from loandesk.usecases.applicants import StoredApplicant, stored_applicant
from loandesk.usecases.model_trouble import model_trouble
from loandesk.usecases.reviews import ReviewFilter, reviews_from

DAYS = 14


class Day(NamedTuple):
    date: date
    cost: Cost
    followed: int
    overruled: int


class Overview(NamedTuple):
    by_status: dict[Status, int]
    awaiting_decision: int
    being_reviewed: int
    model_trouble: str | None
    days: Sequence[Day]  # oldest first


class Application(Frozen):
    applicant: StoredApplicant
    review: Review | None  # the latest


def overview(services: Services) -> Overview:
    today = now().date()
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    with services.db.read() as conn:
        counted = totals.read(conn, "applicants", "awaiting_decision", "open_jobs", "followed", "overruled")
        costs = usage.costs(conn, "day", datetime.combine(dates[0], time(), UTC), None)
        trouble = model_trouble(conn)
    followed, overruled = counted["followed"], counted["overruled"]
    return Overview(
        {status: counted["applicants"].get(status, 0) for status in get_args(Status)},
        counted["awaiting_decision"].get("", 0),
        counted["open_jobs"].get(REVIEW.name, 0),
        trouble,
        [
            Day(day, costs.get(str(day), Cost()), followed.get(str(day), 0), overruled.get(str(day), 0))
            for day in dates
        ],
    )


def decision_queue(services: Services, cursor: str | None, limit: int) -> Page[Application]:
    """Oldest first."""
    with services.db.read() as conn:
        rows = reviews.find(conn, ReviewFilter(awaiting_decision=True), cursor, limit + 1)
        waiting = [
            Application(applicant=stored_applicant(row), review=review)
            for review in reviews_from(conn, rows)
            if (row := applicants.get(conn, review.applicant_id))
        ]
    return page_of(waiting, limit, lambda item: str(item.applicant.latest_review_id))


def find_applications(
    services: Services, text: str, status: Status | None, cursor: str | None, limit: int
) -> Page[Application]:
    """Those that hold every word of the text, the last edited first."""
    with services.db.read() as conn:
        rows = applicants.after(conn, None, limit + 1, status)
        latest = reviews.by_ids(conn, [row.latest_review_id for row in rows if row.latest_review_id])
        by_id = {review.id: review for review in reviews_from(conn, latest)}
    found = [
        Application(applicant=stored_applicant(row), review=by_id.get(row.latest_review_id or ""))
        for row in rows
    ]
    return page_of(found, limit, lambda item: _cursor(item.applicant))


def _cursor(last: StoredApplicant) -> str:
    return f"{rfc3339(last.updated_at)} {last.applicant_id}"


def _place(cursor: str | None) -> tuple[datetime, str] | None:
    if not cursor:
        return None
    moment, _, applicant_id = cursor.partition(" ")
    try:
        return datetime.fromisoformat(moment).astimezone(UTC), applicant_id
    except (ValueError, OverflowError):
        raise Invalid("invalid_request", "The address names no page of this list.") from None
