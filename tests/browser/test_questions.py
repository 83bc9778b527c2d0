"""Asking about a review in the console."""

import threading

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, signed_in
from tests.support.desk import sample
from tests.support.questions_cases import EXAMPLE, STRETCHED
from tests.support.questions_script import ask, helpful


def test_an_underwriter_watches_an_answer_arrive_below_the_earlier_ones(model_desk, model, open_page):
    review, release = model_desk.review(sample("A102")), threading.Event()
    model.script = helpful
    ask(model_desk, review, f"Why? {MARKUP}")

    def script(asked):
        release.wait(60)
        return helpful(asked)

    model.script = script
    page = open_page(model_desk)
    page.goto(f"/console/reviews/{review['id']}/questions")
    expect(page.locator(".message.own")).to_contain_text(MARKUP)
    box, answer = page.get_by_label("Ask about this case"), page.locator(".answer").nth(1)

    box.fill(EXAMPLE)
    box.press("Enter")

    expect(answer).to_contain_text("Reading the question")
    box.fill("A half-typed question")
    release.set()
    expect(answer.locator(".badge")).to_have_text(["Calculator", "Policy analyst"])
    expect(answer).to_contain_text("would not reach the prime tier")
    expect(answer).to_contain_text("1 model call · $0.0005")
    expect(answer).to_contain_text("Understood as: With the interest rate at 9%")
    expect(box).to_have_value("A half-typed question")
    page.set_viewport_size(NARROW)
    assert not overflows(page)


def test_the_page_keeps_a_refused_question_and_offers_auditors_no_form(model_desk, model):
    path = f"/console/reviews/{model_desk.review()['id']}/questions"
    underwriter, auditor, client = (
        signed_in(model_desk, role) for role in ("underwriter", "auditor", "client")
    )

    refused, read = underwriter.submit(path, text="y" * 4001), auditor.get(path)

    assert (auditor.submit(path, text="Why?").status_code, client.get(path).status_code) == (403, 403)
    assert (refused.status_code, "y" * 4001 in refused.text) == (422, True)
    assert (read.status_code, "<textarea" in read.text) == (200, False)


def test_the_what_if_form_works_by_keyboard_on_a_phone_and_keeps_a_half_written_note(
    model_desk, model, open_page
):
    review, page = model_desk.review(STRETCHED), open_page(model_desk, refusals=[422])
    page.set_viewport_size(NARROW)
    page.goto(f"/console/reviews/{review['id']}")
    form, outcome = page.locator("#what-if"), page.get_by_label("Result of the what-if")
    page.locator("#field-note").fill("Half a note")
    form.locator("summary").press("Enter")

    form.get_by_label("Monthly debt", exact=True).fill("-30,000")
    page.keyboard.press("Enter")
    debt = form.get_by_label("Monthly debt", exact=True)
    expect(debt).to_have_accessible_description("That would take the monthly debt below zero.")
    expect(debt).to_be_focused()

    debt.fill("+10,000")
    page.keyboard.press("Enter")
    expect(outcome).to_be_focused()
    expect(outcome.get_by_role("row", name="Debt-to-income ratio")).to_contain_text("48.93%")

    debt.fill("")
    form.get_by_label("Solve for").select_option(label="Term in months")
    form.get_by_label("Until").select_option(label="The debt-to-income ratio is under the limit")
    form.get_by_label("Limit", exact=True).fill("40%")
    page.keyboard.press("Enter")
    expect(outcome).to_contain_text("at least 25 years and 7 months")
    expect(form).not_to_contain_text("_")
    expect(page.locator("#field-note")).to_have_value("Half a note")
    assert not overflows(page)
    assert model_desk.get(f"/reviews/{review['id']}") == review


def test_the_what_if_form_needs_no_script_and_is_for_those_who_decide(model_desk, model):
    page = f"/console/reviews/{model_desk.review(STRETCHED)['id']}"
    underwriter, auditor = signed_in(model_desk), signed_in(model_desk, "auditor")

    joint = underwriter.submit(f"{page}/scenarios", **{"joining.annual_income": "6,00,000"})
    odd = underwriter.submit(f"{page}/scenarios", **{"change.term_months": MARKUP})

    assert (joint.status_code, "31.70%" in joint.text) == (200, True)
    assert (odd.status_code, "The term must be a number" in odd.text, MARKUP in odd.text) == (
        422,
        True,
        False,
    )
    assert "What if?" not in auditor.get(page).text
    assert auditor.submit(f"{page}/scenarios").status_code == 403


def test_the_what_if_form_takes_units_and_claims_no_more_than_it_knows(model_desk):
    page = f"/console/reviews/{model_desk.review(STRETCHED | {'interest_rate': None})['id']}/scenarios"

    def run(**typed):
        return signed_in(model_desk).submit(page, **typed).text

    worded = run(**{"change.term_months": "25 years", "change.annual_income": "+6 lakh"})
    assert all(
        words in worded for words in ("term at 25 years", "to INR 2,400,000", "The policy assumes 8.5%")
    )
    assert "bureau" not in run(**{"joining.annual_income": "600000"})
    unsolved = run(
        **{"change.monthly_debt": "0", "solve_for": "credit_score", "goal": "monthly_payment", "limit": "9"}
    )
    assert "<h3>Result</h3></div>" in unsolved
