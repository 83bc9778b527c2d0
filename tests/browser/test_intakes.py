"""From an empty chat to a decided review, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows
from tests.support.intake_chat import HOME_FIELDS, HOME_LOAN


def say(page, text, reply):
    page.get_by_label("Type your answer").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("[data-intake] .message").last).to_contain_text(reply)


def submit(page):
    page.get_by_label("These details are correct").check()
    page.get_by_role("button", name="Submit application").click()


def open_intake(page):
    page.goto("/console/intakes")
    page.get_by_role("button", name="Open an intake").click()
    return page.get_by_label("The applicant's link").input_value()


def test_an_applicant_chats_on_a_phone_and_an_underwriter_decides_the_review(desk, open_page):
    staff, phone = open_page(desk), open_page(desk, role=None, viewport=NARROW, refusals=[401])
    phone.goto(open_intake(staff))
    expect(phone.locator("[data-intake] .message")).to_contain_text("AI assistant")

    say(phone, MARKUP, "recorded nothing")
    say(phone, "I'm Asha Rao, and I need a home loan of 50 lakh", "INR 50,00,000")
    expect(phone.get_by_label("Progress")).to_have_js_property("value", 0.25)
    expect(phone.get_by_role("button", name="Submit application")).to_be_hidden()

    phone.get_by_role("tab", name="Money coach").click()
    phone.get_by_role("button", name="What affects a credit score?").click()
    expect(phone.locator("[data-coach] .footnote")).to_contain_text("Source")

    phone.reload()
    phone.get_by_role("tab", name="Application").click()
    expect(phone.locator("[data-intake] .message.own").first).to_contain_text(MARKUP)
    say(phone, HOME_LOAN, "(was INR 50,00,000)")
    expect(phone.locator("[data-intake] .message").last).to_be_in_viewport()
    expect(phone.locator(".details")).to_contain_text("Down payment (worked out)INR 15,00,000")
    assert not overflows(phone)
    submit(phone)
    expect(phone.get_by_text("has been submitted")).to_be_visible()

    staff.reload()
    intake_page = staff.url
    staff.get_by_role("link", name="Open the review").click()
    staff.get_by_role("radio", name="Approve").check(force=True)
    staff.get_by_role("button", name="Record the decision").click()
    expect(staff.get_by_text("Change the decision")).to_be_visible()
    [applicant] = desk.get("/applicants", status="approved")["items"]
    assert (applicant["name"], applicant["self_reported"]) == ("Asha Rao", True)

    staff.goto(intake_page)
    staff.once("dialog", lambda dialog: dialog.accept())
    staff.get_by_role("button", name="Revoke").click()
    expect(staff.get_by_text("The link no longer works")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("This link is no longer valid")).to_be_visible()


def test_staff_can_hold_the_chat_themselves(desk, open_page):
    staff = open_page(desk, "client")
    open_intake(staff)
    say(staff, HOME_LOAN, "everything I need")
    submit(staff)
    staff.wait_for_url("**/console/reviews/*")
    expect(staff.get_by_role("heading", level=1)).to_contain_text("Asha Rao")


def change(page, button, text):
    page.get_by_role("button", name=button, exact=True).click()
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def test_details_are_changed_in_the_list_and_what_staff_change_must_be_checked_again(desk, open_page):
    staff, phone = open_page(desk), open_page(desk, role=None, viewport=NARROW, refusals=[412, 422])
    phone.goto(open_intake(staff))
    say(phone, HOME_LOAN, "everything I need")

    change(phone, "Change: Annual income", "lots")
    expect(phone.get_by_role("alert").filter(has_text="could not be read")).to_be_visible()
    phone.get_by_label("Annual income", exact=True).fill("1.5 lakh a month")
    phone.keyboard.press("Enter")
    expect(phone.locator(".details")).to_contain_text("INR 18,00,000")
    assert phone.get_by_text("INR 18,00,000", exact=True).bounding_box()["height"] < 30  # on one line
    change(phone, "Add a co-borrower", MARKUP)
    expect(phone.locator("[data-intake] .message").last).to_contain_text("co-borrower's annual income")
    assert not overflows(phone)
    phone.get_by_role("button", name="Change: Co-borrower's name").click()
    phone.get_by_role("button", name="Remove this co-borrower").click()

    phone.get_by_label("These details are correct").check()
    staff.reload()
    say(staff, "The amount is 55 lakh", "55,00,000")
    phone.get_by_role("button", name="Submit application").click()
    expect(phone.get_by_text("The details have changed")).to_be_visible()
    expect(phone.get_by_label("These details are correct")).not_to_be_checked()
    expect(phone.locator("[data-intake] .own .author")).to_have_text(["You", "The lender's staff"])
    submit(phone)
    expect(phone.get_by_text("has been submitted")).to_be_visible()


def test_an_underwriter_asks_and_reads_the_answer_on_the_new_review(desk, open_page):
    review = desk.review({name: value for name, value in HOME_FIELDS.items() if name != "credit_score"})
    staff, phone = open_page(desk), open_page(desk, role=None, viewport=NARROW)
    staff.goto(f"/console/reviews/{review['id']}")
    staff.get_by_role("link", name="Ask the applicant").click()
    expect(staff.get_by_label("Credit score (the review needs it)")).to_be_checked()
    staff.get_by_label("Your question").fill("Where does the down payment come from?")
    staff.get_by_role("button", name="Reopen and get the link").click()

    phone.goto(staff.get_by_label("The applicant's link").input_value())
    say(phone, "765", "Where does the down payment come from?")
    say(phone, MARKUP, "word for word")
    submit(phone)
    expect(phone.get_by_text("has been submitted")).to_be_visible()

    staff.get_by_role("link", name="Follow the chat").click()
    staff.get_by_role("link", name="Open the review").click()
    expect(staff.get_by_role("region", name="Asked of the applicant")).to_contain_text(MARKUP)
