"""An underwriter's day, in a real browser."""

import re
import threading

from playwright.sync_api import expect

from loandesk.runtime import open_services
from loandesk.settings import Settings
from loandesk.usecases.sessions import new_link_secret
from tests.support.browser import MARKUP, NARROW, overflows, press
from tests.support.desk import sample
from tests.support.model_server import Answer
from tests.support.review_script import INTAKE, except_for, sensible


def test_an_underwriter_signs_in_watches_decides_changes_their_mind_and_re_reviews(
    model_desk, model, open_page
):
    watching, seen = threading.Event(), threading.Event()

    def slow_intake(asked):
        watching.wait(60)
        summary = {"financial_summary": "A <b>salaried</b> applicant asks for a home loan."}
        return Answer(sensible(asked) | summary, before_end=seen)

    model.script = except_for(INTAKE, slow_intake)
    page = open_page(model_desk, role=None)
    page.goto("/")
    page.get_by_label("Your key").fill(model_desk.key("underwriter"))
    page.keyboard.press("Enter")

    page.get_by_role("link", name="New applicant").click()
    typed = {"Application id": "B1", "Loan type": "Home Loan", "Requested amount": "4,500,000"}
    typed |= {"Credit score": "780", "Debt-to-income": "25", "Stable income": "5", "Notes": MARKUP}
    for label, text in typed.items():
        page.get_by_label(label).fill(text)
    press(page, "Save and start a review")

    intake, decision = page.locator("#agent-case_intake"), page.locator("#decision")
    expect(page.locator("#live")).to_contain_text("Live")
    watching.set()
    expect(intake.locator(".provisional")).to_contain_text("A <b>salaried</b> applicant")
    expect(page.locator("#agent-fraud")).to_contain_text("Approve")
    expect(page.locator("#agent-lending_decision")).to_contain_text("Waiting")
    seen.set()
    expect(page.locator(".verdict")).to_have_text("Approve")
    expect(intake.locator(".prose")).to_have_text("A <b>salaried</b> applicant asks for a home loan.")
    expect(page.locator(".provisional")).to_have_count(0)
    expect(page.locator("#record")).to_contain_text(MARKUP)
    expect(intake.locator("pre")).to_be_hidden()
    page.get_by_label("Show raw responses").check()
    expect(intake.locator("pre")).to_be_visible()

    page.get_by_label("Approve").check()
    press(page, "Record the decision")
    expect(decision).to_contain_text("Approved by underwriter-key")

    page.get_by_text("Change the decision").click()
    page.get_by_label("Deny").check()
    press(page, "Record the decision")  # the browser holds it back: it has no reason and no note
    page.get_by_label("Income could not be verified").check()
    page.get_by_label("Note", exact=True).fill("The employer has never heard of them.")
    press(page, "Record the decision")
    expect(decision).to_contain_text(re.compile(r"Denied by .* Superseded\s+Approved by", re.DOTALL))

    press(page, "Re-review")
    press(page, "Reopen")
    expect(page.get_by_label("The applicant's link")).to_have_value(re.compile("/apply#token="))
    press(page, "Review again now")
    expect(decision).to_contain_text("Record the decision")
    page.get_by_role("link", name="History").click()
    expect(page.locator("tbody tr")).to_have_text([re.compile("Awaiting"), re.compile("Denied")])

    second, first = model_desk.get("/reviews", applicant_id="B1")["items"]
    assert first["decision"]["reason_codes"] == ["unable_to_verify_income"]
    assert second["awaiting_decision"]


def test_a_one_time_link_signs_in_and_a_decision_needs_no_mouse(model_desk, model, open_page):
    review = model_desk.review(sample("A103"))
    with open_services(Settings(data_dir=model_desk.settings["data_dir"], database_url=None)) as services:
        link = f"/console/sign-in#link={new_link_secret(services, 'operator')}"
    model_desk.client().get(link).raise_for_status()  # as a link previewer would
    page = open_page(model_desk, role=None)
    page.goto(link)
    expect(page.get_by_role("heading", name="Dashboard")).to_be_visible()

    page.goto(f"/console/reviews/{review['id']}")
    page.get_by_role("link", name="Audit bundle").focus()
    for key in ("Tab", "ArrowRight", "Tab", "Space"):  # the outcomes, Deny, the first reason
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your decision is recorded: denied.")).to_be_visible()
    assert model_desk.ended(review)["decision"]["reason_codes"] == ["credit_score_below_minimum"]


def test_every_page_fits_a_narrow_screen(model_desk, model, open_page):
    long = "W" * 200
    review = model_desk.review(
        sample("A103", name=long, employer=long, notes=long), "W" * 64, reference=long, panel=True
    )
    page = open_page(model_desk, "admin", viewport=NARROW)
    page.goto("/console")
    sections = [link.get_attribute("href") for link in page.locator(".sidebar nav a").all()]
    applicant = f"/console/applicants/{review['applicant_id']}"

    for path in (*sections, f"/console/reviews/{review['id']}", applicant, f"{applicant}/edit"):
        assert page.goto(path).ok, path
        assert not overflows(page), path
