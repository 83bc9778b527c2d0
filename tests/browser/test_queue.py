"""Two people work the queue at once, in Chromium and on PostgreSQL."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, press
from tests.support.closing import POLICY, car, in_days, where
from tests.support.notices import with_lender


@pytest.fixture(scope="module")
def desk(new_shared_desk, postgres, tmp_path_factory):
    folder = with_lender(tmp_path_factory.mktemp("notices"))
    made = new_shared_desk(database_url=postgres.new_database(), notices_dir=str(folder))
    made.api.post("/policies", json={"text": POLICY}).raise_for_status()
    return made


def names(page):
    return page.locator("tbody .who a")


def test_a_view_is_filtered_sorted_exported_and_handed_over_on_a_phone(desk, open_page):
    for name, amount, score in (("Small", 5000, 500), (MARKUP, 9000, 500), ("Sound", 7000, 760)):
        desk.review(car(name=name, requested_amount=amount, credit_score=score, branch="North"))
    page = open_page(desk, viewport=NARROW)
    page.goto("/console")
    page.get_by_text("Filter and sort").click()
    page.get_by_label("Branch").fill("north")
    page.get_by_label("Advice", exact=True).select_option("needs_review")
    page.get_by_label("Sort by").select_option("amount")
    press(page, "Show these cases")

    expect(names(page)).to_have_text([MARKUP, "Small"])
    assert not overflows(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == [MARKUP, "Small"]
    page.get_by_label("Tick Small").check()
    press(page, "Assign")
    expect(page.get_by_text("Assigned 1 case to underwriter-key.")).to_be_visible()
    colleague = open_page(desk, "admin")
    colleague.goto(page.url)
    expect(names(colleague)).to_have_text([MARKUP, "Small"])
    expect(colleague.get_by_role("row").last).to_contain_text("underwriter-key")


def test_two_people_get_different_cases_and_one_takes_an_overdue_denial_to_its_sent_notice(desk, open_page):
    late, fresh = (
        desk.review(car(credit_score=570, branch="South", name=name, application_date=in_days(-age)))
        for name, age in (("Late", 40), ("Fresh", 1))
    )
    first, second = open_page(desk), open_page(desk, "admin")
    for page in (first, second):
        page.goto("/console?branch=South")
    for page, name in ((first, "Late"), (second, "Fresh")):
        press(page, "Open the next case")
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)

    expect(first.get_by_text("Overdue")).to_be_visible()
    first.get_by_label("Deny").check()
    first.get_by_label("The credit score is below the minimum").check()
    press(first, "Record the decision")
    first.get_by_role("link", name="Prepare the notice").click()
    expect(first.locator("#lacks")).to_contain_text("key factors")
    for label, text in {
        "Credit score": "570",
        "Date of the score": in_days(-40),
        "Lowest possible": "300",
        "Highest possible": "850",
        "The bureau's key factors": "Serious delinquency",
    }.items():
        first.get_by_label(label).fill(text)
    press(first, "Save the details")
    expect(first.locator("#letter")).to_contain_text("Ready to send")
    expect(first.locator("#letter")).to_contain_text("Serious delinquency")
    press(first, "Record as sent")
    press(first, "Open the next case")

    expect(
        first.get_by_text("Every other case here that awaits a decision is someone else's")
    ).to_be_visible()
    assert [where(desk, each) for each in (late, fresh)] == [("denied", "closed"), ("reviewing", "to_decide")]
