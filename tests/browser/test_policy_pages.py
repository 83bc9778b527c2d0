"""A risk officer drafts, checks, backtests, publishes and rolls back a policy in the console."""

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, signed_in
from tests.support.desk import SAMPLES
from tests.support.policies import packaged_text, policy_text, tier


def test_a_policy_goes_from_a_faulty_draft_to_published_and_back(new_desk, open_page):
    desk = new_desk()
    for applicant_id, record in SAMPLES.items():
        desk.api.put(f"/applicants/{applicant_id}", json=record).raise_for_status()
    page = open_page(desk, "admin", viewport=NARROW)
    page.on("dialog", lambda dialog: dialog.accept())
    editor = page.get_by_label("The policy, in YAML")

    def press(name):
        assert not overflows(page)
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    page.goto("/console/policies")
    page.get_by_role("link", name="Draft a new version").click()
    editor.fill(packaged_text().replace("credit_score >= 680", "credit_scor >= 700"))
    press("Check")
    expect(page.get_by_role("alert")).to_contain_text("did you mean credit_score?")
    page.get_by_role("link", name="Line 20").click()
    page.keyboard.insert_text("          - credit_score >= 700")

    press("Backtest")
    expect(page.get_by_role("img", name="Low: 1. Medium: 0. High: 2.")).to_be_visible()
    expect(page.get_by_role("img", name="Low: 1. Medium: 1. High: 1.")).to_be_visible()
    expect(page.get_by_role("cell", name="now fails credit_score >= 700")).to_be_visible()

    press("Back to the draft")
    expect(page.locator(".diff .added")).to_contain_text("credit_score >= 700")
    press("Publish")
    expect(page.get_by_role("status")).to_have_text("Version 2 is now active.")
    assert desk.get("/policies/2")["text"] == packaged_text().replace(">= 680", ">= 700")

    page.goto("/console/policies/1")
    press("Roll back to this")
    assert desk.get("/policies/3")["text"] == packaged_text()


def test_a_policys_words_stay_text_on_every_page(desk):
    text = policy_text(tier("credit_score >= 700", name=MARKUP) | {"next_step": MARKUP}, name=MARKUP)
    desk.review({"loan_type": "home", "requested_amount": 1, "credit_score": 690})
    admin = signed_in(desk, "admin")

    pages = [
        admin.submit("/console/policies/draft", text=text),
        admin.submit("/console/policies/draft", text=MARKUP),
        admin.submit("/console/policies", files={"file": ("policy.yaml", text.encode("utf-16"))}),
        admin.get("/console/policies"),
        admin.submit("/console/backtests", policy="draft", text=text, against="1", outcome="status"),
    ]

    for page in pages:
        assert (page.status_code, "&lt;img" in page.text, "<img src=x" in page.text) == (200, True, False)
    assert admin.get(f"{pages[2].url}/yaml").text == text


def test_a_draft_does_not_replace_a_version_that_its_author_never_saw(desk):
    theirs = desk.api.post("/policies", json={"text": packaged_text("india-housing")}).json()
    mine = policy_text(tier("credit_score >= 701"))

    page = signed_in(desk, "admin").submit("/console/policies", text=mine, replaces=theirs["version"] - 1)

    assert (page.status_code, "credit_score &gt;= 701" in page.text) == (409, True)
    assert desk.get("/policies/active")["version"] == theirs["version"]


def test_an_underwriter_may_check_but_not_publish_and_a_bad_form_names_its_fault(desk):
    underwriter = signed_in(desk)

    assert "It can be published" in underwriter.submit("/console/policies/draft", text=packaged_text()).text
    assert underwriter.submit("/console/policies", text=packaged_text()).status_code == 403
    assert underwriter.submit("/console/policies/1/restore").status_code == 403
    assert "No applicants to test on" in underwriter.submit("/console/backtests", status="denied").text
    for fields in (
        {"outcome": "age"},
        {"policy": "999"},
        {"policy": "draft"},
        {"policy": "draft", "text": "\0"},
    ):
        assert underwriter.submit("/console/backtests", **fields).status_code == 422
