"""Asking about a review in the console."""

import threading

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, signed_in
from tests.support.desk import sample
from tests.support.model_server import Answer
from tests.support.questions_cases import EXAMPLE
from tests.support.questions_script import RESPONSE, ask, helpful


def test_an_underwriter_watches_an_answer_arrive_below_the_earlier_ones(model_desk, model, open_page):
    review, watching, release = model_desk.review(sample("A102")), threading.Event(), threading.Event()
    model.script = helpful
    ask(model_desk, review, f"Why? {MARKUP}")

    def script(asked):
        if asked.shape == RESPONSE and watching.wait(60):
            return Answer(helpful(asked), before_end=release)
        return helpful(asked)

    model.script = script
    page = open_page(model_desk)
    page.goto(f"/console/reviews/{review['id']}/questions")
    expect(page.locator(".message.own")).to_contain_text(MARKUP)
    box, answer = page.get_by_label("Ask about this case"), page.locator(".answer").nth(1)

    box.fill(EXAMPLE)
    box.press("Enter")

    expect(answer).to_contain_text("Writing the answer")
    watching.set()
    expect(answer.locator(".provisional")).to_contain_text("31,490.41")
    box.fill("A half-typed question")
    release.set()
    expect(answer.locator(".badge")).to_have_text(["Calculator", "Policy analyst"])
    expect(answer).to_contain_text("would not reach the prime tier")
    expect(answer).to_contain_text("8 model calls · $0.004")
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
