"""The coach's pages."""

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, signed_in
from tests.support.coach_script import NEUTRAL_REWRITE, ask, coaching, fail


def test_the_chat_shows_the_checked_answer_and_staff_can_open_the_draft(open_page, model_desk, model):
    model.script = coaching(f"Buy Zorblax. {MARKUP}", on_draft=fail(NEUTRAL_REWRITE))
    page = open_page(model_desk, viewport=NARROW)
    page.goto("/console/coach")

    page.get_by_label("Ask about money").fill(f"How does investing in stocks work? {MARKUP}")
    page.keyboard.press("Enter")

    answer = page.locator(".message", has_text=NEUTRAL_REWRITE)
    expect(answer).to_contain_text("Source: Investing basics")
    expect(page.locator(".message.own")).to_contain_text(MARKUP)
    assert "Zorblax" not in page.content()
    assert not overflows(page)

    page.goto(answer.get_by_role("link", name="How this was checked").get_attribute("href"))
    expect(page.locator("main")).to_contain_text(f"Buy Zorblax. {MARKUP}")
    expect(page.locator("main")).to_contain_text(f"Rewrite: {NEUTRAL_REWRITE}")


def test_a_topic_can_be_clicked_and_the_conversation_survives_a_reload(open_page, desk):
    staff, applicant = open_page(desk), open_page(desk, role=None, viewport=NARROW)
    link = desk.api.post("/intakes", json={}).raise_for_status().json()["applicant_url"]

    for page, address in ((staff, "/console/coach"), (applicant, link)):
        tab, chat = page.get_by_role("tab", name="Money coach"), page.locator("[data-coach]")
        page.goto(address)
        if page is applicant:
            tab.click()
        page.get_by_label("Ask about money").fill(f"Is there tax on a home loan? {MARKUP}")
        page.keyboard.press("Enter")
        chat.get_by_role("button", name="How a mortgage").click()
        expect(chat.locator(".message").last).to_contain_text("Source: How a mortgage")
        before = chat.locator(".message").all_text_contents()

        page.reload()

        expect(chat.locator(".message")).to_have_text(before)
        expect(chat.locator(".message").last).to_be_in_viewport()
        assert len(before) == 5
        assert not overflows(page)


def test_only_those_who_may_read_drafts_get_the_past_answers(model_desk, model):
    model.script = coaching()
    path = f"/console/coach/answers/{ask(model_desk.api)['id']}"

    auditor, client = signed_in(model_desk, "auditor"), signed_in(model_desk, "client")

    assert path in auditor.get("/console/coach/answers").text
    assert auditor.get(path).status_code == 200
    assert client.get(path).status_code == client.get("/console/coach/answers").status_code == 403
