"""A lender's own facts, reasons and co-borrowers, in a real browser."""

from playwright.sync_api import expect

from tests.console.lender import car_loan, publish
from tests.support.browser import NARROW, overflows


def test_an_application_with_a_co_borrower_is_entered_traced_and_denied_for_the_lenders_reason(
    desk, open_page
):
    publish(desk)
    page = open_page(desk)

    def press(name):
        with page.expect_event("load"):
            page.get_by_role("button", name=name, exact=True).click()

    def fill(within, typed):
        for label, text in typed.items():
            within.get_by_label(label).fill(text)

    page.goto("/console/new-applicant")
    fill(page, {"Application id": "CAR-1", "Application date": "2026-06-01", "Credit score": "760"})
    for name in ("Wrong person", "Sam Ortiz"):
        press("Add a co-borrower")  # though what is required is still empty
        expect(page.locator("#co-borrowers input:focus")).to_be_visible()
        page.keyboard.type(name)
    press("Remove co-borrower 1")
    fill(page.get_by_role("group", name="Co-borrower 1"), {"Credit score": "690", "Monthly debt": "0"})
    page.get_by_label("Purpose").select_option("Purchase")
    page.get_by_label("Occupancy").select_option("Second home")
    page.get_by_label("First time buyer").select_option("No")
    fill(page, {"Last bankruptcy": "2024-06-01", "Loan type": "Car loan", "Requested amount": "24,000"})
    fill(page, {"Term in months": "60", "Mileage": "42,000"})
    page.keyboard.press("Enter")  # saves, and removes nobody

    failed = page.locator("#checks tr", has_text="years_since(last_bankruptcy) >= 4")
    expect(failed).to_be_visible()
    expect(failed).to_contain_text("2 years")
    expect(failed).to_contain_text("Not met")
    mileage = page.locator("#checks tr", has_text="mileage <= 150_000")
    expect(mileage).to_be_hidden()
    page.get_by_text("others are met").click()
    expect(mileage).to_be_visible()
    expect(page.locator("#tables")).to_contain_text("Base rate: 6.125%")
    expect(page.locator("#terms")).to_contain_text("Not an offer")

    page.get_by_label("Deny").check()
    page.get_by_label("A bankruptcy in the last four years").check()
    press("Record the decision")
    expect(page.locator("#decision li")).to_have_text(["A bankruptcy in the last four years"])
    stored = desk.get("/applicants/CAR-1")
    assert [(each["name"], each["credit_score"]) for each in stored["co_borrowers"]] == [("Sam Ortiz", 690)]
    facts = {"mileage": 42_000, "occupancy": "second_home", "first_time_buyer": False}
    assert stored["attributes"] == facts | {"last_bankruptcy": "2024-06-01"}


def test_the_pages_fit_a_phone_and_an_untouched_form_keeps_odd_values(desk, open_page):
    version = publish(desk)
    odd = {
        "occupancy": " W  W" + "W" * 150,
        "last_bankruptcy": "long ago",
        "first_time_buyer": "Y",
        "zip": "7",
    }
    review = desk.review(car_loan(odd, purpose="Purchase"))
    applicant = f"/console/applicants/{review['applicant_id']}"
    page = open_page(desk, "admin", viewport=NARROW)

    for path in (f"/console/policies/{version}", f"/console/reviews/{review['id']}", f"{applicant}/edit"):
        page.goto(path)
        page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")
        assert not overflows(page), path
    page.get_by_role("button", name="Save only").click()
    expect(page.get_by_text("The record is saved.")).to_be_visible()
    assert not desk.ended(review)["record_changed"]
