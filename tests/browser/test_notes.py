"""Findings and proposed facts, in a real browser."""

import threading

from playwright.sync_api import expect

from tests.support.browser import NARROW, overflows
from tests.support.review_script import fact, finding, reading

JOB, ARREARS = "Lleva 6 años en la empresa", "कार की दो किस्तें बकाया हैं"


def test_a_finding_leads_the_live_page_and_one_click_confirms_a_fact(model_desk, model, open_page):
    watching = threading.Event()
    script = reading(
        findings=[finding("arrears", ARREARS, "Two payments are overdue.")], facts=[fact(JOB, "6")]
    )
    model.script = lambda asked: watching.wait(60) and script(asked)
    page = open_page(model_desk)
    notes = f"{JOB}.\n" + "Sin novedad.\n" * 60 + f"{ARREARS}।"
    record = {"loan_type": "auto", "requested_amount": 500_000, "credit_score": 790, "notes": notes}
    proposing = f"/console/reviews/{model_desk.submit(record)['id']}"
    page.goto(proposing)
    expect(page.locator("#live")).to_contain_text("Live")
    watching.set()

    card = page.locator("#from-notes")
    expect(card).to_contain_text("Behind on payments")
    expect(card.locator("mark")).to_have_text([JOB, ARREARS])
    expect(page.locator(".notes")).to_have_count(1)
    card.get_by_role("link", name=ARREARS).click()
    expect(card.locator("mark").last).to_be_in_viewport()

    card.get_by_role("button", name="Confirm the stable income").click()
    expect(card).to_contain_text("Confirmed by underwriter-key")
    expect(card).to_contain_text("Behind on payments")
    expect(card.get_by_role("link", name="The review that proposed it")).to_have_attribute("href", proposing)
    page.set_viewport_size(NARROW)
    assert not overflows(page)
