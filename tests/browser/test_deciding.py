"""Two people decide at once, in Chromium and on PostgreSQL."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, overflows, press
from tests.support.closing import POLICY, car, where


@pytest.fixture(scope="module")
def desk(new_shared_desk):
    made = new_shared_desk("split")
    made.api.post("/policies", json={"text": POLICY}).raise_for_status()
    return made


def at_review(page, review):
    page.goto(f"/console/reviews/{review['id']}")
    return page


def test_a_score_corrected_while_a_denial_is_written_stops_it_and_shows_the_change(desk, open_page):
    review = desk.review(car(credit_score=570))
    denier, corrector = at_review(open_page(desk, refusals=[412]), review), open_page(desk, "admin")
    denier.get_by_label("Deny").check()
    denier.get_by_label("The credit score is below the minimum").check()
    denier.get_by_label("Note", exact=True).fill("Far too low.")

    corrector.goto(f"/console/applicants/{review['applicant_id']}/edit")
    corrector.get_by_label("Credit score").fill("750")
    press(corrector, "Save only")
    expect(corrector.get_by_text("The record is saved")).to_be_visible()
    press(denier, "Record the decision")

    expect(denier.locator("#warnings")).to_contain_text(
        re.compile(r"admin-key changed the record.*was 570, and is now 750", re.S)
    )
    expect(denier.get_by_label("Note", exact=True)).to_have_value("Far too low.")
    expect(denier.get_by_label("Deny")).to_be_disabled()
    assert where(desk, review) == ("reviewing", "to_decide")
    press(denier, "Review the present record")
    expect(denier.locator(".verdict")).to_have_text("Approve")


def test_a_large_loan_needs_a_second_person_and_then_its_conditions_are_cleared(desk, open_page):
    review = desk.review(car(requested_amount=600_000, property_value=900_000))
    first, second = at_review(open_page(desk), review), open_page(desk, "admin", viewport=NARROW)
    first.get_by_label("Approve").check()
    expect(first.locator(".for-approved").get_by_label("Rate")).to_have_value("7.5")
    press(first, "Record the decision")
    expect(first.locator("#decision")).to_contain_text("Another person must give it")

    press(at_review(second, review), "Agree")
    expect(second.locator("#decision")).to_contain_text("USD 600,000 at 7.5% over 60 months")
    assert not overflows(second)
    for condition in ("Proof of insurance", "Two recent pay slips"):
        press(second, f"Clear: {condition}")

    expect(second.get_by_text("None is left, so the file is closed")).to_be_visible()
    assert where(desk, review) == ("approved", "closed")


def test_a_counteroffer_starts_from_the_path_to_approval_and_an_unfounded_reason_needs_a_note(
    desk, open_page
):
    review = desk.review(car(requested_amount=30_000, credit_score=790))
    page = at_review(open_page(desk), review)
    page.get_by_label("Counteroffer").check()
    expect(page.locator(".for-counteroffered").get_by_label("Amount")).to_have_value("25,000")
    page.get_by_label("The collateral is not enough").check()
    page.get_by_text("Other reasons").click()
    page.get_by_label("The credit score is below the minimum").check()

    expect(page.get_by_text("The review didn't find a reason that you ticked")).to_be_visible()
    page.get_by_label("Note", exact=True).fill("A newer report gives 610.")
    press(page, "Record the decision")

    expect(page.get_by_role("link", name="Prepare the notice")).to_be_visible()
    made = desk.ended(review)["decision"]
    assert made["terms"] == {"amount": 25_000, "interest_rate": 5, "term_months": 60}
    assert made["reasons_not_found"] == ["credit_score_below_minimum"]
    page.get_by_role("link", name="Decisions").click()
    page.get_by_label("Outcome").select_option("counteroffered")
    press(page, "This quarter")
    expect(page.locator("tbody tr")).to_have_text([re.compile("A newer report gives 610")])

    at_review(page, review).locator("summary", has_text="Change the decision").click()
    page.get_by_label("Approve").check()
    press(page, "Record the decision")  # accepting the offer needs no note

    expect(page.get_by_text("Its conditions are still to be cleared.")).to_be_visible()
    assert desk.ended(review)["decision"]["against_advice"] is False


def test_a_stricter_policy_published_while_a_review_waits_is_told_with_an_offer_to_review_again(
    desk, open_page
):
    review = desk.review(car())
    approver, publisher = at_review(open_page(desk, refusals=[409]), review), open_page(desk, "admin")
    approver.get_by_label("Approve").check()

    desk.api.post("/policies", json={"text": POLICY.replace(">= 650", ">= 720")}).raise_for_status()
    press(approver, "Record the decision")

    expect(approver.locator("#warnings")).to_contain_text(
        "Version 3 of the policy has been published meanwhile"
    )
    expect(at_review(publisher, review).locator("#warnings")).to_contain_text("does not meet the policy")
    assert where(desk, review) == ("reviewing", "to_decide")
    press(approver, "Review again under version 3")
    expect(approver.locator(".verdict")).to_have_text("Needs review")
    desk.api.post("/policies", json={"text": POLICY}).raise_for_status()
