"""Batch work waits for the model, live work doesn't, and no caller holds up another."""

import threading
import time

import pytest

from tests.support.desk import fresh_id, sample
from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.providers import RateLimit
from tests.support.review_script import INTAKE, POLICY, except_for, sensible

DOWN = Answer("Internal error", status=500, headers={"retry-after-ms": 10})


def import_for_review(desk, count):
    rows = [f"{fresh_id()},personal,5000" for _ in range(count)]
    (desk.folder / "batch.csv").write_text("\n".join(["applicant_id,loan_type,requested_amount", *rows]))
    desk.cli("import", "batch.csv", "--review")


def all_ended(desk):
    wait_until(lambda: not desk.sql("SELECT 1 FROM jobs WHERE finished_at IS NULL"), "the reviews", 120, 0.2)
    return desk.get("/reviews", limit=500)["items"]


def test_a_batch_waits_out_an_outage_while_live_work_falls_back(new_desk, layout, model):
    desk = new_desk(layout, model=model, max_calls_per_review=6)
    model.script = except_for(POLICY, DOWN)
    half_done = desk.submit(priority="batch")
    wait_until(lambda: desk.logged("job_postponed"), "the first review to wait")
    model.script = lambda asked: DOWN
    import_for_review(desk, 60)
    wait_until(lambda: desk.logged("model_down"), "the outage to be noticed")

    live = desk.review()

    assert (live["mode"], live["priority"]) == ("degraded", "live")
    assert len(desk.get("/reviews", status="completed")["items"]) == 1
    assert desk.sql("SELECT count(*) FROM jobs WHERE fence = 0")[0][0] >= 20  # never even started
    model.script = sensible
    batch = [review for review in all_ended(desk) if review["priority"] == "batch"]
    assert [review["mode"] for review in batch] == ["model"] * 61
    assert [len(step["model_calls"]) for step in desk.steps(half_done, "case_intake")] == [1]
    desk.cli("audit", "verify")


@pytest.mark.parametrize(
    "fault",
    [
        Answer("Incorrect API key", status=401),
        Answer("insufficient_quota", status=429),
        Answer("Slow down", status=429, headers={"Retry-After": 3600}),
        Answer("Your credit balance is too low.", status=400),
    ],
    ids=["bad_key", "no_quota", "rate_limited", "request_refused"],
)
def test_a_waiting_review_holds_no_slot_and_can_be_cancelled(new_desk, model, fault, request):
    desk = new_desk(model=model)
    model.script = lambda asked: fault
    review = desk.submit(priority="batch")
    wait_until(lambda: desk.logged("job_postponed"), "the review to wait")

    waiting = desk.get(f"/reviews/{review['id']}")
    assert (waiting["status"], waiting["waiting_for_model"]) == ("queued", request.node.callspec.id)
    assert desk.api.post(f"/reviews/{review['id']}/cancel").json()["status"] == "cancelled"
    desk.cli("audit", "verify")


def test_a_batch_falls_back_once_it_has_waited_as_long_as_it_may(new_desk, model):
    desk = new_desk(model=model, batch_wait_s=3)
    model.script = lambda asked: DOWN

    import_for_review(desk, 40)

    assert {review["mode"] for review in all_ended(desk)} == {"degraded"}
    waits = desk.sql("SELECT (julianday(finished_at) - julianday(created_at)) * 86400 FROM jobs")
    assert min(waits)[0] >= 2.99


def test_a_batch_does_not_wait_for_what_waiting_cannot_mend(new_desk, model):
    model.script = except_for(POLICY, "Bananas.")

    assert new_desk(model=model).review(priority="batch")["mode"] == "degraded"


def test_a_batch_does_not_wait_when_only_its_own_request_is_refused(new_desk, model):
    desk = new_desk(model=model)
    desk.review()
    model.script = lambda asked: Answer("No.", status=400) if "tuba" in asked.said else sensible(asked)

    review = desk.review(sample(notes="Plays the tuba."), priority="batch")

    assert (review["mode"], desk.logged("job_postponed")) == ("degraded", [])
    assert review["cost"]["model_calls"] == len(model.requests) - 3
    desk.cli("audit", "verify")


def test_batch_reviews_that_always_fail_do_not_keep_live_ones_from_the_model(new_desk, model):
    desk = new_desk(model=model)
    model.script = lambda asked: DOWN if "tuba" in asked.said else sensible(asked)
    for _ in range(2):
        desk.submit(sample(notes="Plays the tuba."), priority="batch")
    wait_until(lambda: len(desk.logged("job_postponed")) >= 4, "each to have waited twice")

    assert desk.review()["mode"] == "model"
    wait_until(lambda: len(desk.logged("job_postponed")) >= 6, "each to have waited again")
    assert (desk.review()["mode"], len(desk.logged("model_down"))) == ("model", 1)


def test_after_a_429_calls_are_paced_and_none_of_a_batch_falls_back(new_desk, model):
    desk = new_desk(model=model)
    # As with a real provider, a refusal comes sooner than an answer.
    model.script = limit = RateLimit(20, lambda asked: time.sleep(0.3) or sensible(asked))

    import_for_review(desk, 50)

    assert {review["mode"] for review in all_ended(desk)} == {"model"}
    assert 0 < limit.refused < 160  # two bursts of 64 at most; unpaced, there is one each second


def test_one_key_s_many_requests_do_not_hold_up_another_s(new_desk, layout, model):
    desk, go_on = new_desk(layout, model=model), threading.Semaphore(0)
    model.script = except_for(INTAKE, lambda asked: go_on.acquire(timeout=120) and sensible(asked))
    other = desk.as_role("client")
    for _ in range(80):
        desk.submit()
    wait_until(lambda: len(model.requests) == 16, "every slot to be taken")
    body = {"applicant_id": fresh_id(), "applicant": sample(), "panel": False}
    late = other.post("/reviews", json=body).json()

    go_on.release(3)

    wait_until(lambda: [asked.shape for asked in model.requests].count(INTAKE) == 19, "three more to start")
    status = desk.get(f"/reviews/{late['id']}")["status"]
    go_on.release(100)
    assert status == "running"
    assert len(all_ended(desk)) == 81


def test_a_batch_leaves_room_in_the_queue_for_live_work(new_desk):
    desk = new_desk("split", max_queue_depth=10, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    for _ in range(9):
        desk.submit(priority="batch")

    refused = desk.api.post(
        "/reviews", json={"applicant_id": "B", "applicant": sample(), "priority": "batch"}
    )

    assert (refused.status_code, refused.json()["code"]) == (429, "queue_full")
    assert desk.submit()["status"] == "queued"
