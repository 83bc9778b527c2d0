"""Events reach a lender's receiver, signed, whatever that receiver does meanwhile."""

import json
import re
import sys
import threading
from datetime import datetime, timedelta

import pytest
from standardwebhooks import WebhookVerificationError

from loandesk.domain.values import now
from loandesk.domain.webhooks import MAX_WEBHOOKS, Answer
from loandesk.runtime import open_services
from loandesk.settings import Host, Settings
from loandesk.store import deliveries
from loandesk.webhooks.sending import Message, Sender
from tests.support.closing import decide
from tests.support.desk import fresh_id
from tests.support.processes import REPOSITORY, Process, clean_environment, free_port, wait_until
from tests.support.receiver import Receiver, feed_after


@pytest.fixture(scope="module")
def desk(new_shared_desk, layout):
    return new_shared_desk(layout, webhook_hosts="127.0.0.1")


@pytest.fixture
def receiver(desk):
    with Receiver() as started:
        yield started
    for webhook in desk.get("/webhooks")["items"]:
        desk.api.delete(f"/webhooks/{webhook['id']}").raise_for_status()


def add(desk, url, **fields):
    answer = desk.api.post("/webhooks", json={"url": url} | fields)
    assert answer.status_code == 201, answer.text
    return answer.json() | {"at": answer.headers["Location"]}


def newest_delivery(desk, webhook, **wanted):
    """Waits until it is as wanted."""

    def found():
        items = desk.get(f"{webhook['at']}/deliveries")["items"]
        return items and wanted.items() <= items[0].items() and items[0]

    return wait_until(found, f"a delivery with {wanted}")


def metric(desk, name):
    return float(re.search(rf"^loandesk_{name} (.*)", desk.api.get("/metrics").text, re.M)[1])


def test_a_webhook_gets_the_later_events_of_its_types_signed_and_as_the_feed_has_them(desk, receiver):
    desk.review()
    every = add(desk, f"{receiver.url}/all")
    some = add(desk, f"{receiver.url}/some?token=hush", types=["decision.recorded"])
    _, cursor = feed_after(desk)

    decide(desk.api, desk.review(), "approved").raise_for_status()

    got_all, [got_some] = receiver.at("/all", 2), receiver.at("/some?token=hush", 1)
    told, _ = feed_after(desk, cursor)
    assert (
        sorted((each.verified(every["secret"]) for each in got_all), key=lambda it: it["timestamp"]) == told
    )
    assert got_some.verified(some["secret"]) == told[1]
    assert got_some.headers["webhook-id"] == told[1]["id"]
    with pytest.raises(WebhookVerificationError):
        got_some.verified(every["secret"])
    assert len(desk.get(f"{every['at']}/deliveries")["items"]) == 2
    shown = desk.api.get("/webhooks").text + desk.api.get(some["at"]).text
    logged = desk.logs() + desk.api.get("/audit/log").text
    assert some["secret"] not in shown + logged
    assert "hush" not in logged


def test_a_delivery_waits_longer_each_time_fails_in_the_end_and_can_be_sent_again(desk, receiver):
    receiver.answer = lambda received: 500
    webhook = add(desk, f"{receiver.url}/")
    desk.review()

    wait_until(lambda: desk.sql("SELECT 1 FROM deliveries WHERE failures >= 2"), "the second answer")
    second = newest_delivery(desk, webhook, cause="bad_status")
    last, next_ = (datetime.fromisoformat(second[f"{name}_attempt_at"]) for name in ("last", "next"))
    assert (second["status"], second["response_status"]) == ("pending", 500)
    assert next_ - last >= timedelta(seconds=10)
    assert metric(desk, "oldest_pending_delivery_age_seconds") >= 2

    desk.sql("UPDATE deliveries SET failures = 11, due_at = 0")
    assert newest_delivery(desk, webhook, status="failed")["next_attempt_at"] is None
    assert desk.get(webhook["at"])["failed_deliveries"] == metric(desk, 'deliveries{status="failed"}') == 1
    assert desk.get(f"{webhook['at']}/deliveries", status="delivered")["items"] == []

    receiver.answer = lambda received: 200
    assert desk.api.post(f"{webhook['at']}/resend").json() == {"deliveries": 1}
    assert newest_delivery(desk, webhook, status="delivered")["cause"] is None
    desk.api.post(f"{webhook['at']}/deliveries/{second['id']}/resend").raise_for_status()

    assert len({(each.headers["webhook-id"], each.body) for each in receiver.at("/", 5)}) == 1
    assert metric(desk, 'deliveries{status="failed"}') == 0
    assert metric(desk, 'delivery_attempts_total{outcome="failed"}') >= 3


def test_a_receiver_that_hangs_holds_up_no_review_and_no_other_webhook(desk, receiver):
    let_go = threading.Event()
    receiver.answer = lambda received: 204 if received.path == "/quick" or let_go.wait(60) else 500
    slow = add(desk, f"{receiver.url}/slow")
    add(desk, f"{receiver.url}/quick")
    desk.review()
    receiver.at("/slow", 1)

    for review in [desk.submit() for _ in range(3)]:
        assert desk.ended(review)["status"] == "completed"
    receiver.at("/quick", 4)

    waiting = desk.get(f"{slow['at']}/deliveries")["items"]
    assert [(each["status"], each["cause"]) for each in waiting] == [("pending", None)] * 4
    let_go.set()
    receiver.at("/slow", 4)


def test_one_delivery_that_hangs_does_not_hold_up_the_next(desk, receiver):
    let_go = threading.Event()
    receiver.answer = lambda received: 204 if len(receiver.received) > 1 or let_go.wait(60) else 500
    webhook = add(desk, f"{receiver.url}/")
    hanging = desk.api.post(f"{webhook['at']}/test").headers["Location"]
    receiver.at("/", 1)

    desk.api.post(f"{webhook['at']}/test")

    newest_delivery(desk, webhook, status="delivered")
    assert desk.get(hanging)["status"] == "pending"
    let_go.set()


def test_a_waiting_delivery_follows_its_webhook_to_a_new_url(desk, receiver):
    receiver.answer = lambda received: 204 if received.path == "/new" else (308, {"Location": "/new"})
    webhook = add(desk, f"{receiver.url}/old")
    desk.review()
    newest_delivery(desk, webhook, cause="redirected")

    assert desk.api.put(webhook["at"], json={"url": "https://los.example.com/"}).status_code == 422
    desk.api.put(webhook["at"], json={"url": f"{receiver.url}/new"}).raise_for_status()
    desk.api.post(f"{webhook['at']}/resend")

    assert receiver.at("/new", 1)[0].verified(webhook["secret"])["type"] == "review.completed"


def test_after_a_rotation_both_secrets_verify_until_the_old_one_expires(desk, receiver):
    webhook, once = add(desk, f"{receiver.url}/"), {"Idempotency-Key": fresh_id()}
    rotated, repeated = (
        desk.api.post(f"{webhook['at']}/rotate-secret", headers=once).json() for _ in range(2)
    )
    assert repeated == rotated
    desk.api.post(f"{webhook['at']}/test").raise_for_status()
    [during] = receiver.at("/", 1)
    desk.sql("UPDATE webhooks SET old_secret_expires_at = created_at")
    desk.api.post(f"{webhook['at']}/test").raise_for_status()
    _, after = receiver.at("/", 2)

    assert during.verified(webhook["secret"]) == during.verified(rotated["secret"])
    assert after.verified(rotated["secret"])["data"] == {"webhook_id": webhook["id"]}
    with pytest.raises(WebhookVerificationError):
        after.verified(webhook["secret"])


def test_a_test_is_tried_once_and_stays_out_of_the_feed_and_the_alerts(desk, receiver):
    receiver.answer = lambda received: 401
    webhook, (_, cursor) = add(desk, receiver.url), feed_after(desk)

    address = desk.api.post(f"{webhook['at']}/test").headers["Location"]

    failed = newest_delivery(desk, webhook, status="failed", attempts=1, response_status=401)
    assert desk.get(address) == failed
    assert receiver.received[0].event["type"] == failed["event_type"] == "webhook.test"
    assert (feed_after(desk, cursor)[0], metric(desk, 'deliveries{status="failed"}')) == ([], 0)


def test_a_delivery_that_a_dead_worker_held_is_sent_and_old_ones_are_forgotten(desk, receiver):
    receiver.answer = lambda received: (503, {"Retry-After": "3600"})
    webhook = add(desk, f"{receiver.url}/")
    desk.review()
    newest_delivery(desk, webhook, cause="bad_status")
    receiver.answer = lambda received: 204
    in_a_month = now() + timedelta(days=31)

    with open_services(Settings(database_url=desk.database_url)) as services:
        with services.db.write() as conn:
            assert deliveries.forget_delivered(conn, in_a_month, 10) == 0
            deliveries.send_undelivered_again(conn, webhook["id"])
            [held] = deliveries.claim(conn, webhook["id"], 10, lease_s=0.2)
        newest_delivery(desk, webhook, status="delivered", attempts=3)
        with services.db.write() as conn:
            deliveries.record_answer(conn, held, Answer("timeout"), None)  # it was only frozen
            assert deliveries.forget_delivered(conn, now() - timedelta(days=1), 10) == 0
            assert deliveries.forget_delivered(conn, in_a_month, 10) == 1


@pytest.mark.parametrize(
    ("body", "code", "pointer"),
    [
        ({"url": "https://los.example.com/"}, "host_not_allowed", "/url"),
        ({"url": "127.0.0.1"}, "invalid_request", "/url"),
        ({"url": "http://127.0.0.1/" + "a" * 2000}, "invalid_request", "/url"),
        ({"url": "http://127.0.0.1/", "types": []}, "invalid_request", "/types"),
        ({"url": "http://127.0.0.1/", "types": ["review.complete"]}, "invalid_request", "/types/0"),
    ],
)
def test_a_bad_webhook_is_refused_with_its_field(desk, body, code, pointer):
    answer = desk.api.post("/webhooks", json=body)

    assert (answer.status_code, answer.json()["code"]) == (422, code)
    assert answer.json()["errors"][0]["pointer"] == pointer


def test_a_repeated_request_adds_one_webhook_and_there_is_a_limit(desk, receiver):
    body, once = {"url": receiver.url}, {"Idempotency-Key": fresh_id()}
    first, again = (desk.api.post("/webhooks", json=body, headers=once).json() for _ in range(2))
    answers = [desk.api.post("/webhooks", json=body) for _ in range(MAX_WEBHOOKS)]

    assert first == again
    assert [answer.status_code for answer in answers] == [201] * (MAX_WEBHOOKS - 1) + [409]


@pytest.mark.usefixtures("receiver")
def test_the_manuals_origination_system_submits_gets_the_webhook_and_fetches_the_decision(desk, tmp_path):
    [program] = re.findall(
        r"```python\n(.*?)```", (REPOSITORY / "docs/integrator/integration.md").read_text(), re.S
    )
    port, printed = free_port(), tmp_path / "printed"
    webhook = add(desk, f"http://127.0.0.1:{port}/", types=["decision.recorded"])
    env = clean_environment(KEY=desk.key("client"), SECRET=webhook["secret"])
    here = program.replace("http://127.0.0.1:8000", desk.url).replace('", 9000)', f'", {port})')
    assert len(program.splitlines()) < 40
    assert here.count(desk.url) == here.count(f", {port})") == 1
    running = Process.run([sys.executable, "-c", here], printed, env=env)
    try:
        [review] = wait_until(lambda: desk.get("/reviews", applicant_id="L-1002")["items"], "its application")
        decision = decide(desk.api, desk.ended(review), "approved", note="We have seen pay slips.").json()
        newest_delivery(desk, webhook, status="delivered")
        desk.api.post("/applicants/L-1002/reopen").raise_for_status()
        ended = {"type": "decision.recorded", "id": "late", "data": {"decision_id": decision["id"]}}
        [late] = Sender([Host("127.0.0.1", port)]).send(
            webhook["url"], [webhook["secret"]], [Message("late", json.dumps(ended).encode())]
        )
        unsigned = desk.client().post(f"http://127.0.0.1:{port}/", json={"type": "decision.recorded"})
    finally:
        running.kill()

    assert printed.read_text().count("L-1002 is approved\n") == 1
    assert (late.response_status, unsigned.status_code) == (204, 401)
