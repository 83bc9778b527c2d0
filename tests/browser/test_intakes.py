"""From an empty chat to a decided review, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows
from tests.support.intake_chat import HOME_LOAN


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
    say(phone, "I'm Asha Rao, and I need a home loan of 50 lakh", "5,000,000")
    expect(phone.get_by_label("Progress")).to_have_js_property("value", 0.25)
    expect(phone.get_by_role("button", name="Submit application")).to_be_hidden()

    phone.get_by_role("tab", name="Money coach").click()
    phone.get_by_role("button", name="What affects a credit score?").click()
    expect(phone.locator("[data-coach] .footnote")).to_contain_text("Source")

    phone.reload()
    expect(phone.locator("[data-intake] .message.own").first).to_contain_text(MARKUP)
    say(phone, HOME_LOAN, "(was 5,000,000)")
    expect(phone.locator(".details")).to_contain_text("Down payment (worked out)1,500,000")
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
