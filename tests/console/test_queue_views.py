"""Every view gives the cases that a plain reading of it gives, by either way of finding them."""

import csv
import io
from datetime import date, timedelta
from typing import get_args

import pytest

from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.view import Sort, View
from loandesk.domain.values import now
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store import queue as store
from loandesk.store.tables import cases
from loandesk.usecases import queue
from tests.support.cases import add_cases, made_up

AL = Caller("key", "Al", "underwriter")
TODAY = now().date()
STAGES = ("to_decide", "to_decide", "flagged", "closed")
CASES = [record | held | dict(held["advice"]) for record, held in made_up(90, STAGES)]
PAGE = 17


def due(case):
    days = (TODAY - date.fromisoformat(case["application_date"])).days
    return float("inf") if case["stage"] == "closed" else 30 - days


KEYS = {
    "due": due,
    "risk": lambda case: ["high", "unknown", "medium", "low"].index(case["risk_category"]),
    "advice": lambda case: case["recommendation"] == "approve",
    "findings": lambda case: -case["concerns"],
    "loan_type": lambda case: case["loan_type"].lower(),
    "amount": lambda case: -case["requested_amount"],
    "branch": lambda case: case["branch"],
    "assignee": lambda case: case["assigned_to"] or "",
    "changed": lambda case: 0,  # they were stored together
}
FILTERS = [
    ({"stage": None}, lambda case: case["stage"] == "to_decide"),
    ({"stage": "open"}, lambda case: case["stage"] != "closed"),
    ({"status": "denied"}, lambda case: False),
    ({"status": "flagged"}, lambda case: case["status"] == "flagged"),
    ({"status": "approved"}, lambda case: case["status"] == "approved"),
    ({"status": "reviewing", "stage": "closed"}, lambda case: False),
    ({"risk": "low"}, lambda case: case["risk_category"] == "low"),
    ({"advice": "approve"}, lambda case: case["recommendation"] == "approve"),
    ({"findings": True}, lambda case: case["concerns"]),
    ({"findings": False}, lambda case: not case["concerns"]),
    ({"loan_type": "Mortgage"}, lambda case: case["loan_type"] == "Home Loan"),
    ({"min_amount": 300_000}, lambda case: case["requested_amount"] >= 300_000),
    ({"min_amount": 1e5, "max_amount": 3e5}, lambda case: 1e5 <= case["requested_amount"] <= 3e5),
    ({"branch": "branch 1"}, lambda case: case["branch"] == "Branch 1"),
    ({"assignee": "me"}, lambda case: case["assigned_to"] == "Al"),
    ({"assignee": "@Bo"}, lambda case: case["assigned_to"] == "Bo"),
    ({"assignee": "nobody"}, lambda case: not case["assigned_to"]),
    ({"overdue": True}, lambda case: due(case) < 0),
    ({"due_by": TODAY + timedelta(days=9)}, lambda case: due(case) <= 9),
    ({"q": "JOSE"}, lambda case: "José" in case["name"]),
    ({"q": "an"}, lambda case: "Ann Anna" in case["name"]),
    ({"q": "q7"}, lambda case: case["applicant_id"].startswith("Q7")),
    ({"q": "maria omar"}, lambda case: False),
    ({"q": "ann anna"}, lambda case: "Ann Anna" in case["name"]),
    ({"q": "%"}, lambda case: False),
    ({"q": "zoe", "risk": "low"}, lambda case: "Zoë" in case["name"] and case["risk_category"] == "low"),
]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def services(request, tmp_path_factory):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    settings = Settings(data_dir=tmp_path_factory.mktemp("queue"), database_url=url, broker_url=None)
    with open_services(settings, migrate=True) as services:
        add_cases(services, made_up(len(CASES), STAGES))
        with services.db.write() as conn:  # an upgrade can give two cases one number
            conn.execute(cases.update().values(number=1))
        yield services


@pytest.fixture(params=["sorted whole", "walked in order"])
def few(request, monkeypatch):
    monkeypatch.setattr(store, "FEW", 1000 if request.param == "sorted whole" else 2)
    monkeypatch.setattr(store, "_COMMON", 2 * store.FEW)
    return store.FEW


def expected(view, keep=lambda case: True):
    chosen = sorted(
        filter(keep, CASES), key=lambda case: (KEYS[view.sort](case), due(case), case["applicant_id"])
    )
    return [case["applicant_id"] for case in chosen][:: -1 if view.reverse else 1]


def pages(services, view):
    found = [queue.table_of(services, AL, view, PAGE)]
    while found[-1].next_cursor:
        found.append(queue.table_of(services, AL, view, PAGE, found[-1].next_cursor))
    return found


def ids(*tables):
    return [entry.applicant.applicant_id for table in tables for entry in table.entries]


def test_every_order_holds_across_pages_and_stages_in_both_directions(services, few):
    for sort in get_args(Sort):
        for view in (View(stage="all", sort=sort, reverse=reverse) for reverse in (False, True)):
            assert ids(*pages(services, view)) == expected(view), view


def test_every_filter_keeps_and_counts_just_its_cases(services, few):
    for number, (given, keep) in enumerate(FILTERS):
        view = View(**{"stage": "all", "sort": get_args(Sort)[number % 4]} | given)
        found, wanted = pages(services, view), expected(view, keep)
        assert ids(*found) == wanted, given
        amount, is_exact = found[0].count
        assert amount == len(wanted) if is_exact else amount <= few < len(wanted), given


def test_the_previous_page_is_the_one_that_was_left(services, few):
    view = View(stage="open", sort="amount")
    first, second, third, *_ = pages(services, view)
    for here, before in ((third, second), (second, first)):
        assert queue.table_of(services, AL, view, PAGE, here.previous_cursor, backwards=True) == before


def test_an_export_holds_every_page_of_its_view_in_order(services, monkeypatch):
    monkeypatch.setattr(queue, "_EXPORT_PAGE_ROWS", 10)
    view = View(stage="all", sort="amount", reverse=True, advice="approve")
    text = b"".join(queue.export_view(services, AL, view, lambda applicant: "EUR")).decode("utf-8-sig")

    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["applicant_id"] for row in rows] == expected(
        view, lambda case: case["recommendation"] == "approve"
    )
    for row in rows:
        case = CASES[int(row["applicant_id"][1:])]
        assert (row["name"], row["risk_category"], row["currency"]) == (
            case["name"],
            case["risk_category"],
            "EUR",
        )
        assert (row["findings"], row["overdue"]) == (str(case["concerns"]), str(due(case) < 0).lower())
