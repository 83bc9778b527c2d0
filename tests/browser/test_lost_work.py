"""Two people at one desk, on PostgreSQL. Neither loses work, or undoes the other's."""

import re

import pytest
import sqlalchemy
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.desk import fresh_id, sample
from tests.support.processes import wait_until

DRAFT = "/console/policies/draft"


@pytest.fixture(scope="module")
def layout():
    return "split"


@pytest.fixture
def two(desk, open_page):
    """Signed in as admin-key and as underwriter-key."""
    return [open_page(desk, role, refusals=(401, 403, 409, 412, 422)) for role in ("admin", "underwriter")]


def editing(desk, *pages):
    path = f"/applicants/{fresh_id()}"
    desk.api.put(path, json=sample(credit_score=570, employer="Acme")).raise_for_status()
    for page in pages:
        page.goto(f"/console{path}/edit")
    return path


def save(page, **typed):
    for name, text in typed.items():
        page.locator(f"[name={name}]").fill(text)
    press(page, "Save only")


def save_at_once(desk, path, pages):
    """Locks the applicant's row until two saves have read the record and are waiting to write it."""
    waiting = (
        "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    lock = sqlalchemy.text("SELECT id FROM applicants WHERE id = :id FOR UPDATE")
    with sqlalchemy.create_engine(desk.database_url, poolclass=sqlalchemy.NullPool).begin() as conn:
        conn.execute(lock, {"id": path.removeprefix("/applicants/")})
        for page in pages:
            page.get_by_role("button", name="Save only").click(no_wait_after=True)
        wait_until(lambda: len(desk.sql(waiting)) == 2, "both saves")
    for page in pages:
        expect(page.locator(".notice")).to_be_visible()


def end_sessions(desk):
    desk.sql("UPDATE sessions SET expires_at = '2020-01-01 00:00:00'")


def sign_in(desk, page, role="underwriter"):
    page.get_by_label("Your key").fill(desk.key(role))
    page.keyboard.press("Enter")


def test_a_score_and_an_employer_from_an_older_form_are_both_kept(desk, two):
    first, second = two
    path = editing(desk, first, second)
    save(first, credit_score="750")
    expect(first.get_by_text("The record is saved.")).to_be_visible()

    save(second, employer="Globex")

    expect(second.get_by_text("What admin-key changed meanwhile is kept too: credit score.")).to_be_visible()
    assert (desk.get(path)["credit_score"], desk.get(path)["employer"]) == (750, "Globex")


def test_of_two_who_save_one_field_at_once_one_is_shown_the_clash(desk, two):
    path = editing(desk, *two)
    for page, score, other in zip(two, ("750", "600"), ("employer", "branch"), strict=True):
        page.get_by_label("Credit score").fill(score)
        page.locator(f"[name={other}]").fill("New")
    save_at_once(desk, path, two)

    [warned] = [page for page in two if "Nothing was saved" in page.locator(".notice").inner_text()]
    theirs, mine, who = (750, 600, "admin") if warned is two[1] else (600, 750, "underwriter")
    expect(warned.get_by_label("Credit score")).to_have_accessible_description(
        f"Meanwhile, {who}-key changed this to “{theirs}”. Yours is “{mine}”."
    )
    assert desk.get(path)["credit_score"] == theirs

    save(warned)
    expect(warned.get_by_text("The record is saved.")).to_be_visible()
    assert [desk.get(path)[name] for name in ("credit_score", "employer", "branch")] == [mine, "New", "New"]


def test_of_two_who_save_different_fields_at_once_neither_loses_one(desk, two):
    path = editing(desk, *two)
    for page, name in zip(two, ("employer", "branch"), strict=True):
        page.locator(f"[name={name}]").fill("New")
    save_at_once(desk, path, two)
    assert sum("changed meanwhile is kept too" in page.locator(".notice").inner_text() for page in two) == 1
    assert (desk.get(path)["employer"], desk.get(path)["branch"]) == ("New", "New")


def test_a_form_outlives_the_sign_in_under_it(desk, two):
    fresh, old = two
    old.clock.install()
    fresh.clock.set_fixed_time(0)
    path = editing(desk, fresh, old)
    end_sessions(desk)

    old.clock.fast_forward("02:00")  # it now asks before it sends, and stays on the page
    save(old, notes="A long note\nof two lines")
    expect(old.get_by_role("dialog")).to_contain_text("Your sign-in has ended.")
    old.get_by_label("Your key").fill("ldk_wrong")
    old.keyboard.press("Enter")
    expect(old.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    sign_in(desk, old)
    expect(old.get_by_text("The record is saved.")).to_be_visible()

    fresh.context.clear_cookies()  # this page is new, so it sends at once, and the server holds its form
    save(fresh, employer="Globex")
    expect(fresh.get_by_text("Your sign-in has ended")).to_be_visible()
    sign_in(desk, fresh, "admin")
    expect(fresh.get_by_text("The record is saved.")).to_be_visible()
    assert (desk.get(path)["notes"], desk.get(path)["employer"]) == ("A long note\nof two lines", "Globex")
    fresh.go_back()
    expect(fresh.get_by_role("heading", name="Edit the application")).to_be_visible()


def test_a_policy_draft_and_an_import_outlive_the_sign_in_under_them(desk, two):
    author, importer = two
    author.clock.set_fixed_time(0)
    author.goto(DRAFT)
    importer.goto("/console/import")
    draft = desk.get("/policies/1")["text"].replace("Sample retail policy", "Half an hour's work")
    author.get_by_label("The policy, in YAML").fill(draft)
    end_sessions(desk)

    press(author, "Check")
    sign_in(desk, author, "admin")
    expect(author.get_by_text("It can be published.")).to_be_visible()
    expect(author.get_by_label("The policy, in YAML")).to_have_value(draft)

    rows = f"id,loan type,amount\n{fresh_id()},home,100000\n".encode()
    importer.get_by_label("File", exact=True).set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
    )
    expect(importer.get_by_role("dialog")).to_be_visible()
    tab = importer.context.new_page()
    tab.goto("/console")
    sign_in(desk, tab)
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()
    press(importer, "I have done so in another tab")
    press(importer, "Import 1 applicant")
    expect(importer.get_by_role("heading", name="Imported 1 applicant")).to_be_visible()


def test_back_and_reload_after_a_backtest_show_the_report_and_then_the_draft(desk, open_page):
    desk.review()
    page = open_page(desk)
    page.goto(DRAFT)
    draft = desk.get("/policies/1")["text"].replace("Sample retail policy", "Not published")
    page.get_by_label("The policy, in YAML").fill(draft)
    page.reload()  # before a pause in the typing
    expect(page.get_by_text("It can be published.")).to_be_visible()
    expect(page.get_by_label("The policy, in YAML")).to_have_value(draft)
    press(page, "Backtest")
    expect(page.get_by_label("Policy", exact=True)).to_have_value(re.compile("draft-"))
    press(page, "Run the backtest")
    report = page.get_by_role("heading", name="Overall and by tier")
    expect(report).to_be_visible()
    page.wait_for_load_state()
    page.goto("/console/import")

    for move in (page.go_back, page.reload):
        assert move().request.method == "GET"
        expect(report).to_be_visible()
    page.go_back()
    page.go_back()
    expect(page.get_by_text("It can be published.")).to_be_visible()
    expect(page.get_by_label("The policy, in YAML")).to_have_value(draft)


def test_back_after_a_refused_form_shows_the_form(desk, open_page):
    page = open_page(desk, refusals=(422,))
    editing(desk, page)
    save(page, credit_score="good")
    expect(page.get_by_text("Nothing was saved")).to_be_visible()
    page.wait_for_load_state()  # a script turns the history's entry into a plain visit
    page.goto("/console/import")
    assert page.go_back().request.method == "GET"
    expect(page.get_by_label("Credit score")).to_have_value("570")


def test_reopening_from_an_older_page_stops_at_the_approval_and_back_shows_the_link(desk, two):
    approver, other = two
    review = desk.review()
    for page in two:
        page.goto(f"/console/reviews/{review['id']}")
    approver.get_by_label("Approve", exact=True).check()
    press(approver, "Record the decision")
    expect(approver.get_by_text("Your decision is recorded")).to_be_visible()

    press(other, "Re-review")
    other.get_by_label("Why reopen it?").fill("The pay slip is old.")
    press(other, "Reopen")
    expect(other.get_by_role("alert")).to_contain_text(
        re.compile(r"Approved\s+by admin-key on \d+ \w+ \d{4}")
    )
    assert desk.get(f"/applicants/{review['applicant_id']}")["status"] == "approved"

    press(other, "Reopen it anyway")
    link = other.get_by_label("The applicant's link").input_value()
    other.wait_for_load_state()
    other.get_by_role("link", name="←").click()
    expect(other.locator("#history")).to_contain_text("The pay slip is old.")
    for move in (other.go_back, other.reload):
        assert move().request.method == "GET"
        expect(other.get_by_label("The applicant's link")).to_have_value(link)
