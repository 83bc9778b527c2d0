"""An admin looks after a webhook from the console."""

from playwright.sync_api import expect

from tests.support.browser import NARROW, overflows, press
from tests.support.receiver import Receiver


def test_an_admin_adds_a_webhook_tests_it_sends_a_delivery_again_and_rotates_its_secret(new_desk, open_page):
    with Receiver() as receiver:
        desk = new_desk(webhook_hosts=receiver.host)
        page = open_page(desk, "admin", NARROW, refusals=[422])
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("/console/webhooks")

        def press_and_see(button, text):
            page.wait_for_load_state()
            press(page, button)
            expect(page.get_by_text(text).first).to_be_visible()

        page.get_by_label("URL").fill("https://los.example.com/hook")
        page.get_by_label("review.completed").check()
        press_and_see("Add the webhook", "LOANDESK_WEBHOOK_HOSTS lists only")
        expect(page.get_by_label("review.completed")).to_be_checked()
        page.get_by_label("URL").fill(f"{receiver.url}/<i>{'long' * 30}")
        press_and_see("Add the webhook", "It is shown only this once")
        secret = page.get_by_label("Secret", exact=True).input_value()
        page.wait_for_load_state()
        page.reload()
        assert secret not in page.content()
        expect(page.get_by_text("/<i>long")).to_be_visible()

        receiver.answer = lambda received: 500
        press_and_see("Send a test", "HTTP 500")
        assert not overflows(page)
        receiver.answer = lambda received: 204
        page.get_by_text("Change the URL or the events").click()
        page.get_by_label("URL").fill(f"{receiver.url}/moved")
        press_and_see("Save", "You have changed the webhook")
        press_and_see("Send again", "HTTP 204")
        assert receiver.at("/moved", 1)[0].verified(secret)["type"] == "webhook.test"

        press_and_see("Rotate the secret", "It works until")
        assert page.get_by_label("Secret", exact=True).input_value() not in (secret, "")
        press_and_see("Remove", "No webhooks yet")
    logged = [entry["action"] for entry in desk.get("/audit/log")["items"]]
    assert logged[:4] == ["webhook_removed", "webhook_secret_rotated", "webhook_changed", "webhook_added"]
