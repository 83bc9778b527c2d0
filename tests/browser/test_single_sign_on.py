"""Single sign-on and the page of keys, with the service under a path."""

import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, WIDE, overflows, press
from tests.support.identity_provider import IdentityProvider


@pytest.fixture(scope="module")
def provider():
    server = IdentityProvider()
    yield server
    server.close()


@pytest.fixture(scope="module")
def desk(new_shared_desk, provider):
    desk = new_shared_desk(start=False)
    public_url = f"{desk.url}/loans"
    desk.settings |= provider.register(public_url) | {"public_url": public_url}
    return desk.start()


@pytest.fixture
def page(browser, desk, provider):
    provider.reset()
    context, faults = browser.new_context(base_url=desk.url, viewport=WIDE), []
    context.set_default_timeout(60_000)
    # The provider's page links a stylesheet on another host.
    context.route(re.compile(r"^(?!http://(localhost|127\.0\.0\.1):)"), lambda route: route.abort())
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert not faults


def authorize(page, subject):
    page.get_by_placeholder("sub").fill(subject)
    press(page, "Authorize")
    page.wait_for_url(lambda url: urlsplit(url).hostname == "127.0.0.1", wait_until="load")


def sign_on(page, subject, wanted="/loans/console"):
    page.goto(wanted)
    page.get_by_role("link", name="Sign in with single sign-on").click()
    authorize(page, subject)


def sign_on_in_a_new_tab(page, subject):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="in a new tab").click()
    authorize(opened.value, subject)
    expect(opened.value.get_by_role("heading")).to_have_text("You are signed in")
    opened.value.close()
    press(page, "I have done so in another tab")


def test_a_person_signs_in_decides_and_signs_out(desk, provider, page):
    review, subject = desk.review(), provider.account("credit-team")

    sign_on(page, subject, f"/loans/console/reviews/{review['id']}")
    page.get_by_role("radio", name="Approve").check()
    press(page, "Record the decision")

    expect(page.get_by_text("Change the decision")).to_be_visible()
    assert desk.get(f"/reviews/{review['id']}")["decision"]["decided_by"] == f"{subject}@example.com"
    press(page, "Sign out")
    expect(page.get_by_text("You have signed out.")).to_be_visible()


def test_an_expired_token_a_wrong_audience_and_no_role_each_get_a_reason_and_no_session(provider, page):
    for claims, why in [
        ({"exp": int(time.time()) - 120}, "It has expired."),
        ({"aud": "another"}, "It is meant for another audience."),
        ({"groups": ["canteen"]}, "is in no group that has a role in Loandesk"),
    ]:
        provider.claims = claims

        sign_on(page, provider.account("credit-team"))

        expect(page.get_by_role("alert")).to_contain_text(why)
        assert page.request.get("/loans/console/session").json()["name"] is None


def test_someone_with_no_key_loses_nothing_that_they_typed_when_their_sign_in_ends(desk, provider, page):
    subject, path = provider.account("credit-team"), f"/applicants/{desk.review()['applicant_id']}"
    sign_on(page, subject, f"/loans/console{path}/edit")

    def save_signed_out(employer):
        page.locator("[name=employer]").fill(employer)
        desk.sql("DELETE FROM sessions")
        press(page, "Save only")
        sign_on_in_a_new_tab(page, subject)

    save_signed_out("Held by the server")
    press(page, f"Send it as {subject}@example.com")
    expect(page.get_by_text("The record is saved.")).to_be_visible()
    assert desk.get(path)["employer"] == "Held by the server"

    page.goto(f"/loans/console{path}/edit")
    page.clock.set_fixed_time(time.time() + 120)  # an older page checks first, and asks in a dialog
    save_signed_out("Kept under the dialog")
    expect(page.get_by_text("The record is saved.")).to_be_visible()
    assert desk.get(path)["employer"] == "Kept under the dialog"


def test_a_new_key_is_shown_once_and_neither_reload_nor_back_makes_another(desk, provider, page):
    page.set_viewport_size(NARROW)
    sign_on(page, provider.account("loan-admins"), "/loans/console/keys")
    page.get_by_label("Name", exact=True).fill("origination")
    press(page, "Make the key")
    secret = page.get_by_label("The new key").input_value()
    page.wait_for_load_state("load")
    assert not overflows(page)

    for move in (page.reload, page.go_back, page.go_forward):
        move()
        expect(page.get_by_role("rowheader", name="origination")).to_have_count(1)
        assert secret not in page.content()
    assert desk.client(secret).get("/reviews").status_code == 200
