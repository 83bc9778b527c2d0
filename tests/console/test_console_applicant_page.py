"""An applicant's page: its history, and what can be done from it."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from typing import get_args

import pytest

from loandesk.console.filters import cost
from loandesk.console.history_view import told_without_details
from loandesk.domain.cases.history import EntryKind, Happening, HistoryEntry
from loandesk.domain.values import now
from loandesk.jobs.transaction import transaction
from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import change_case, lock_applicant
from tests.console.lender import POLICY, car_loan, publish
from tests.console.reading import NEW, form_on, marked, words
from tests.support.browser import MARKUP, signed_in
from tests.support.desk import fresh_id

DENIAL = {"outcome": "denied", "reason_codes": ["bankruptcy"], "note": "Found on the report."}
INCOMPLETE = {
    "outcome": "incomplete",
    "needed": "A pay slip",
    "respond_by": str(now().date() + timedelta(9)),
    "note": "No proof.",
}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module", autouse=True)
def _policy(desk):
    publish(desk)


def reviewed(desk, record=None, **fields):
    review = desk.review(record or car_loan(), **fields)
    return review, f"/applicants/{review['applicant_id']}"


def decide(desk, review, decision):
    desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status()


def test_the_history_tells_who_did_what_and_why_newest_first(desk, underwriter):
    review, path = reviewed(desk)
    assert "Awaiting a decision" in words(underwriter.get(f"/console{path}"))
    underwriter.submit(f"/console{path}/assignment", assigned_to="Underwriter-Key")
    decide(desk, review, DENIAL)
    publish(desk, POLICY.replace("A bankruptcy in the last four years", "Reworded"))
    underwriter.submit(f"/console{path}/reopen", reason=MARKUP)
    desk.api.put(path, json=car_loan({"reserves": 5}, currency="EUR", notes="New notes")).raise_for_status()
    underwriter.submit(f"/console{path}/assignment", release="true")

    page = underwriter.submit(f"/console{path}/withdraw", reason="Bought elsewhere.")

    said = re.sub(r" on \d+ \w+ \d{4}, \d\d:\d\d UTC", "", words(page, "history")).replace(" .", ".")
    assert said.partition("Newest first ")[2] == (
        "Withdrawn By underwriter-key Bought elsewhere. "
        "Released By underwriter-key It had been assigned to underwriter-key. "
        "Edited By admin-key Currency was unknown, and became EUR. "
        "Cash reserves was USD 9,000, and became EUR 5. "
        "The notes differ. The notes, before and after Before None After New notes "
        f"Reopened By underwriter-key · The chat It had been denied. {MARKUP} "
        "Denied By admin-key · The review Reasons: A bankruptcy in the last four years. "
        "This went against the advice. Found on the report. "
        "Assigned to underwriter-key By underwriter-key "
        "Review completed By Loandesk · The review Advice: approve. Risk: low. "
        f"Review started By admin-key · The review Under policy version {review['policy_version']}. "
        "Added By admin-key"
    )
    assert MARKUP not in page.text
    earliest = words(underwriter.get(f"/console{path}", params={"up_to": 2}), "history")
    assert ("Review started" in earliest, "Review completed" in earliest) == (True, False)


def test_an_erased_applicants_page_says_so_and_keeps_who_did_what(desk, underwriter):
    review, path = reviewed(desk)
    settings = Settings(data_dir=desk.settings["data_dir"], database_url=None)
    with open_services(settings) as services, transaction(services) as tx:
        row = lock_applicant(tx, review["applicant_id"])
        erased = row.standing.erased(now(), row.record_hash)
        change_case(tx, CaseChange(row, Happening("erased", "admin-key", now(), {}), erased))

    said = words(underwriter.get(f"/console{path}"))

    assert re.search("personal data was erased.* Erased By admin-key .* Added By admin-key", said)
    assert "Ortiz" not in said
    taken = underwriter.submit(
        NEW, applicant_id=review["applicant_id"], loan_type="auto", requested_amount="5"
    )
    assert marked(taken) == {"applicant_id"}
    assert underwriter.get(f"/console/applicants/{fresh_id()}").status_code == 404


def test_every_kind_of_entry_has_a_title():
    kinds = [kind for part in get_args(EntryKind) for kind in get_args(part)]
    blank = {"by": "x", "at": now(), "reason": None, "review_id": None, "details": {}, "hash": None}
    told = told_without_details([HistoryEntry(kind=kind, **blank) for kind in kinds])
    assert len({each.title for each in told}) == len(kinds) > 10


@pytest.mark.parametrize("action", ["reopen", "ask", "withdraw", "reviews"])
def test_an_older_page_stops_at_a_decision_that_awaits_a_second_approval(desk, underwriter, action):
    review, path = reviewed(desk, car_loan(requested_amount=600_000))
    older = {"seen": desk.get(path)["version"], "reason": "Mine.", "question": "Where do you work?"}
    decide(desk, review, {"outcome": "approved", "note": "A good customer."})

    stop = underwriter.submit(f"/console{path}/{action}", **older)

    assert (stop.status_code, desk.get(path)["stage"]) == (412, "second_approval")
    assert re.search(r"Approved by admin-key on .* UTC , and awaiting a second approval", words(stop))
    underwriter.post(f"/console{path}/{action}", data=form_on(stop)).raise_for_status()
    reasons = [each["reason"] for each in desk.get(f"{path}/history")["items"]]
    assert (desk.get(path)["stage"] != "second_approval", "Mine." in reasons) == (True, action != "reviews")


def test_an_older_edit_form_stops_once_at_such_a_decision(desk, underwriter):
    review, path = reviewed(desk, car_loan(requested_amount=600_000))
    form = form_on(underwriter.get(f"/console{path}/edit")) | {"age": "40"}
    decide(desk, review, {"outcome": "approved", "note": "A good customer."})
    stop = underwriter.post(f"/console{path}/edit", data=form)
    assert ("awaits a second approval" in words(stop), desk.get(path)["age"]) == (True, 34)
    underwriter.post(f"/console{path}/edit", data=form_on(stop))
    assert desk.get(path)["age"] == 40


def test_the_link_to_ask_the_applicant_carries_its_pages_version(desk, underwriter):
    review, path = reviewed(desk)
    link = re.search(r'href="([^"]+/ask[^"]*)"', underwriter.get(f"/console{path}").text)[1]
    decide(desk, review, {"outcome": "approved"})
    assert "Approved by admin-key on" in words(underwriter.get(link))


def test_another_sign_in_never_sees_a_reopened_applicants_link(desk, underwriter):
    page = underwriter.submit(f"/console{reviewed(desk)[1]}/reopen")
    assert ("#token=" in page.text, "#token=" in signed_in(desk).get(page.url).text) == (True, False)


def test_reviewing_again_keeps_the_panel_off_and_the_reference(desk, underwriter):
    _, path = reviewed(desk, panel=False, reference="R-1")
    again = underwriter.submit(f"/console{path}/reviews")
    form = underwriter.get(f"/console{path}/edit")
    assert 'name="panel" value="on">' in form.text  # not ticked
    typed = {name: text for name, text in form_on(form).items() if name != "panel"}
    edited = underwriter.post(f"/console{path}/edit", data=typed | {"age": "40", "then": "review"})
    for page in (again, edited):
        review = desk.get(page.url.path.removeprefix("/console"))
        assert (review["reference"], desk.steps(review)[0]["output"]["with_panel"]) == ("R-1", False)


def test_of_two_who_add_one_id_at_once_one_is_refused(desk, underwriter):
    for _ in range(3):
        form = {"applicant_id": fresh_id(), "loan_type": "auto"}
        forms = [underwriter.tokens(NEW) | form | {"requested_amount": amount} for amount in "12"]
        with ThreadPoolExecutor() as pool:
            pages = list(pool.map(lambda data: underwriter.post(NEW, data=data), forms))
        stored = desk.get(f"/applicants/{form['applicant_id']}")["requested_amount"]
        assert [page.status_code for page in pages] == ([200, 422] if stored == 1 else [422, 200])


@pytest.mark.parametrize(
    ("role", "decision", "offered"),
    [
        ("auditor", None, set()),
        ("client", None, {"Edit", "Review again now", "Withdraw…"}),
        (
            "client",
            INCOMPLETE,
            {"Reopen", "Withdraw…"},
        ),
        ("client", DENIAL | {"outcome": "counteroffered", "terms": {"amount": 20_000}}, {"Withdraw…"}),
        ("admin", DENIAL, {"Reopen", "Assign", "Place a legal hold…", "Erase…"}),
    ],
)
def test_the_actions_follow_the_role_and_the_status(desk, role, decision, offered):
    review, path = reviewed(desk)
    if decision:
        decide(desk, review, decision)
    page = signed_in(desk, role).get(f"/console{path}").raise_for_status()
    assert (
        set(re.findall(r">(Edit|Review again now|Reopen|Assign|[\w ]+…)</(?:a|button)>", page.text))
        == offered
    )


def test_only_an_admin_places_or_lifts_a_hold_and_gives_a_reason(desk, underwriter):
    admin, path = signed_in(desk, "admin"), reviewed(desk, car_loan(application_date="2020-01-01"))[1]
    hold = f"/console{path}/legal-hold/place"
    assert underwriter.submit(hold, reason="A suit.").status_code == 403
    for reason in ("", "x" * 4001):
        refused = admin.submit(hold, reason=reason)
        assert (marked(refused), form_on(refused)["reason"]) == ({"reason"}, reason)

    held = words(admin.submit(hold, reason="A suit."))

    assert "Overdue Legal hold Due 31 Jan 2020 · Assigned to nobody" in held
    assert "Erase…" not in held
    admin.submit(f"/console{path}/legal-hold/lift", reason="Settled.")
    assert not desk.get(path)["legal_hold"]


@pytest.mark.parametrize(
    ("priced", "unpriced", "shown"),
    [("0", 3, "Cost unknown"), ("0.0012", 1, "$0.0012 + unknown"), ("0", 0, "$0.00")],
)
def test_a_call_with_no_price_never_reads_as_free(priced, unpriced, shown):
    assert cost(priced, unpriced) == shown
