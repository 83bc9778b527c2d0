"""Working from the table of cases, on PostgreSQL. Each test keeps to a branch of its own."""

import base64
import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.view import View
from loandesk.domain.values import now
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.usecases import claiming
from tests.console.lender import publish
from tests.console.reading import address, form_on, marked, words
from tests.support.browser import Visitor, signed_in
from tests.support.cases import add_cases, made_up
from tests.support.desk import fresh_id, sample


@pytest.fixture(scope="module")
def desk(new_shared_desk, postgres):
    return new_shared_desk(database_url=postgres.new_database())


@pytest.fixture(scope="module")
def services(desk):
    with open_services(Settings(**desk.settings)) as services:
        yield services


@pytest.fixture(scope="module")
def admin(desk):
    return signed_in(desk, "admin")


@pytest.fixture
def branch():
    return fresh_id("B")


def days_ago(days):
    return str(now().date() - timedelta(days=days))


def waiting(desk, branch, *ages, **fields):
    return [desk.review(sample(branch=branch, application_date=days_ago(age), **fields)) for age in ages]


def new_key(desk, name):
    return desk.api.post("/keys", json={"name": name, "role": "underwriter"}).raise_for_status().json()


def assignee(desk, review):
    return desk.get(f"/applicants/{review['applicant_id']}")["assigned_to"]


def links(page):
    return re.findall(r'class="who">\s*<a href="([^"]+)"', page.text)


def test_overdue_cases_come_first_marked_and_counted(desk, underwriter, branch):
    def overdue():
        return float(re.search(r'_overdue_cases{stage="to_decide"} (\S+)', desk.api.get("/metrics").text)[1])

    before = overdue()
    fresh, late, today = waiting(desk, branch, 1, 31, 30)

    page = underwriter.get("/console", params={"branch": branch})
    assert links(page) == [address(late), address(today), address(fresh)]
    assert re.findall(r"\d{4} (Overdue|Today)", words(page, "queue")) == ["Overdue", "Today"]
    assert overdue() == before + 1
    assert f"Overdue {before + 1:.0f}" in words(page, "counts")


def test_an_unanswered_counteroffer_is_overdue_and_an_unanswered_request_is_not(desk, services, underwriter):
    sent = {"stage": "with_applicant", "clock_ends_on": now().date() - timedelta(days=1)}
    statuses = ("counteroffered", "incomplete")
    records = [{"applicant_id": status, "loan_type": "auto", "requested_amount": 1} for status in statuses]
    add_cases(services, [(record, sent | {"status": record["applicant_id"]}) for record in records])

    both = underwriter.get("/console?stage=with_applicant")
    assert re.search("counteroffered .* Overdue .* incomplete .* No answer", words(both, "queue"))
    assert links(underwriter.get("/console?stage=with_applicant&overdue=yes")) == [
        "/console/applicants/counteroffered"
    ]
    metrics = desk.api.get("/metrics").text
    assert 'loandesk_cases{stage="with_applicant"} 2.0' in metrics
    assert 'loandesk_overdue_cases{stage="with_applicant"} 1.0' in metrics


def test_a_search_ignores_accents_and_never_hides_another_stage_in_silence(desk, underwriter):
    desk.api.put("/applicants/RF", json=sample(name="Renée Fernández"))

    assert links(underwriter.get("/console?q=Renee+Fernandez")) == ["/console/applicants/RF"]
    narrowed = underwriter.get("/console?q=fern+ren&stage=to_decide")
    wider = html.unescape(re.search(r'href="([^"]+)">Show all 1<', narrowed.text)[1])
    assert (links(narrowed), links(underwriter.get(wider))) == ([], ["/console/applicants/RF"])


def test_the_filter_form_and_the_export_carry_the_whole_view(desk, underwriter, branch):
    waiting(desk, branch, 1, requested_amount=1_100_000)
    [large] = waiting(desk, branch, 1, requested_amount=1_200_000, name="=1+1")
    view = {"branch": branch, "min_amount": "12 lakh", "assignee": "nobody", "sort": "risk", "findings": "no"}

    page = underwriter.get("/console", params=view)
    assert links(page) == [address(large)]
    assert form_on(page).items() >= view.items()
    export = underwriter.get(html.unescape(re.search(r'href="(/console/cases.csv[^"]*)"', page.text)[1]))
    _, row = export.text.splitlines()
    assert row.startswith(f"{large['applicant_id']},")
    assert ",'=1+1," in row


@pytest.mark.parametrize(
    "given",
    [
        {"min_amount": "plenty"},
        {"max_amount": "1e999"},
        {"due_by": "soon"},
        {"risk": "odd"},
        {"q": "a" * 201},
    ],
)
def test_a_bad_filter_is_marked_and_the_others_are_kept(underwriter, given):
    page = underwriter.get("/console", params=given | {"branch": "Pune"})
    assert (page.status_code, marked(page), form_on(page)["branch"]) == (422, set(given), "Pune")


@pytest.mark.parametrize("place", [7, [1, 2], [2**31, 1, "a"], [1, 1, "\0"], ["1", 1, "a"], [True, 1, "a"]])
def test_a_made_up_cursor_is_refused(underwriter, place):
    cursor = base64.urlsafe_b64encode(json.dumps(place).encode()).decode()
    assert underwriter.get("/console", params={"cursor": cursor}).status_code == 422


def test_the_next_case_is_ones_own_or_else_the_first_free_one_in_the_view(desk, underwriter, admin, branch):
    newest, oldest, middle = waiting(desk, branch, 1, 9, 5)
    action = f"/console/next?branch={branch}"

    assert underwriter.get(action).url.path == "/console"
    assert assignee(desk, oldest) is None
    assert underwriter.submit(f"{action}&reverse=yes").url.path == address(newest)
    assert underwriter.submit(action).url.path == address(newest)
    assert underwriter.submit(action, after=newest["applicant_id"]).url.path == address(oldest)
    assert admin.submit(action).url.path == address(middle)
    assert [assignee(desk, each) for each in (oldest, middle)] == ["underwriter-key", "admin-key"]
    assert "Every other case here that awaits a decision is someone else's" in words(
        admin.submit(action, after=middle["applicant_id"])
    )
    assert "No case in this view awaits a decision" in words(admin.submit(f"{action}-none"))
    assert signed_in(desk, "auditor").submit(action).status_code == 403


def test_the_button_on_a_decided_case_keeps_to_the_view_that_the_work_began_in(desk, underwriter, branch):
    waiting(desk, fresh_id("B"), 300)
    older, newer = waiting(desk, branch, 2, 1)

    assert underwriter.submit(f"/console/next?branch={branch}").url.path == address(older)
    assert underwriter.submit("/console/next", after=older["applicant_id"]).url.path == address(newer)


def test_people_who_all_saw_the_same_case_free_get_different_ones(desk, services, branch, monkeypatch):
    callers = [Caller("key", new_key(desk, f"Racer {number}")["name"], "underwriter") for number in range(4)]
    free = {"assigned_to": None}
    add_cases(
        services,
        [
            (record | {"branch": branch, "application_date": days_ago(0)}, held | free)
            for record, held in made_up(4)
        ],
    )
    claim, together, has_waited = claiming._claim, threading.Barrier(len(callers)), set()

    def claim_together(services, caller, *more):
        if caller not in has_waited:
            has_waited.add(caller)
            together.wait(60)
        return claim(services, caller, *more)

    monkeypatch.setattr(claiming, "_claim", claim_together)
    with ThreadPoolExecutor(len(callers)) as pool:
        opened = list(
            pool.map(lambda caller: claiming.claim_next(services, caller, View(branch=branch)), callers)
        )

    holders = [desk.get(f"/applicants/Q{each.removeprefix('review-')}")["assigned_to"] for each in opened]
    assert holders == [caller.name for caller in callers]


def test_the_case_of_someone_who_has_left_is_free(desk, underwriter, branch):
    [review], key, leaver = waiting(desk, branch, 1), new_key(desk, "Leaver"), Visitor(desk)
    action = f"/console/next?branch={branch}"
    leaver.submit("/console/sign-in", key=key["key"])
    leaver.submit(action)
    assert underwriter.submit(action).url.path == "/console"

    desk.api.delete(f"/keys/{key['id']}").raise_for_status()
    assert "Leaver no access" in words(underwriter.get(action))
    assert underwriter.submit(action).url.path == address(review)
    assert assignee(desk, review) == "underwriter-key"


def test_ticked_cases_are_assigned_and_released_but_not_over_a_newer_claim(desk, underwriter, admin, branch):
    reviews, view = waiting(desk, branch, 2, 1), f"?branch={branch}"

    def ticks():
        return re.findall(r'name="ticked" value="([^"]+)"', admin.get(f"/console{view}").text)

    def send(**fields):
        return admin.submit(f"/console/assignments{view}", **fields)

    older = ticks()
    underwriter.submit(f"/console/next{view}")
    page = send(ticked=older, to="ADMIN-key")
    assert page.url.params["branch"] == branch
    assert "Assigned 1 case to admin-key. Left 1 case alone" in words(page)
    assert [assignee(desk, each) for each in reviews] == ["underwriter-key", "admin-key"]
    assert "Choose an underwriter or admin" in words(send(ticked=ticks(), to="auditor-key"))
    assert "Tick at least one case" in words(send(to="admin-key"))
    assert "Released 2 cases." in words(send(ticked=ticks(), to="admin-key", release="yes"))
    assert [assignee(desk, each) for each in reviews] == [None, None]


def test_with_nothing_free_the_next_case_is_another_persons_decision_to_approve(
    desk, underwriter, admin, branch
):
    publish(desk)
    [review] = waiting(desk, branch, 1, requested_amount=600_000, currency="USD")
    approval = {"outcome": "approved", "note": "I know this customer well."}
    decision = desk.api.post(f"/reviews/{review['id']}/decisions", json=approval).json()
    assert decision["state"] == "awaiting_second_approval"

    action = f"/console/next?branch={branch}"
    assert underwriter.submit(action).url.path == address(review)
    assert "another person must give that" in words(admin.submit(action))


@pytest.mark.parametrize(("age", "first"), [(40, 0), (20, 1)])
def test_a_second_approval_goes_ahead_of_a_backlog_once_it_is_overdue(desk, underwriter, branch, age, first):
    publish(desk)
    reviews = waiting(desk, branch, age, 50, requested_amount=600_000, currency="USD")
    approval = {"outcome": "approved", "note": "I know this customer well."}
    desk.api.post(f"/reviews/{reviews[0]['id']}/decisions", json=approval).raise_for_status()

    assert underwriter.submit(f"/console/next?branch={branch}").url.path == address(reviews[first])


def test_a_risk_keeps_the_other_filters_and_shows_no_count_that_ignores_them(desk, underwriter, branch):
    waiting(desk, branch, 1)

    chips = re.findall(
        r'class="chip" href="([^"]*risk=[^"]*)">(.*?)</a>', underwriter.get(f"/console?branch={branch}").text
    )

    assert {(branch in link, text.endswith("risk")) for link, text in chips} == {(True, True)}


def test_an_incomplete_file_asks_for_what_an_applicant_can_send(desk, underwriter):
    limit = "{name: A, risk_category: low, conditions: [debt_to_income_ratio <= 40%]}"
    policy = f"format: 2\nname: Ratio\nloan_types: {{home: {{tiers: [{limit}]}}}}"
    desk.api.post("/policies", json={"text": policy}).raise_for_status()
    review = desk.review(
        {"loan_type": "home", "requested_amount": 9000, "term_months": 60, "monthly_debt": 0}
    )

    assert "debt_to_income_ratio" in review["result"]["missing"]
    assert form_on(underwriter.get(address(review)))["needed"].splitlines() == [
        "Proof of your income, such as recent pay slips or a tax return"
    ]
