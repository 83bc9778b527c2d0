"""No accepted review is lost or paid for twice, whichever process fails."""

import signal
import threading
import time

import pytest

from loandesk.jobs.recovery import PUBLISH_GRACE_S
from tests.support.desk import fresh_id, sample
from tests.support.processes import wait_until
from tests.support.review_script import ADVICE, INTAKE, POLICY, except_for, sensible
from tests.support.servers import Postgres


@pytest.fixture
def release(model):
    """The policy checker's call, which is the second, stays in flight until this is set."""
    event = threading.Event()
    model.script = except_for(POLICY, lambda asked: event.wait(120) and sensible(asked))
    yield event
    event.set()


def in_flight(desk, model):
    review = desk.submit()
    wait_until(lambda: len(model.requests) == 2, "the second call")
    return review


def shapes(model):
    return [asked.shape for asked in model.requests]


def ledger(desk):
    return [outcome for (outcome,) in desk.sql("SELECT outcome FROM model_calls ORDER BY number")]


def test_a_killed_workers_review_resumes_and_repeats_only_the_call_in_flight(
    new_desk, layout, model, release
):
    desk = new_desk(layout, model=model, lease_s=2)
    review = in_flight(desk, model)

    (desk.workers[0] if desk.workers else desk.server).kill()
    release.set()
    desk.start_worker() if desk.workers else desk.start_server()

    ended = desk.ended(review)
    assert (ended["status"], ended["mode"]) == ("completed", "model")
    assert shapes(model) == [INTAKE, POLICY, POLICY, ADVICE]
    assert (ledger(desk), ended["cost"]["unpriced_calls"]) == (["ok", "lost", "ok", "ok"], 1)
    desk.cli("audit", "verify")


def test_sigterm_stores_the_call_in_flight_and_hands_the_job_back(new_desk, layout, model, release):
    desk = new_desk(layout, model=model, lease_s=3600)
    review = in_flight(desk, model)
    stopping = desk.workers[0] if desk.workers else desk.server

    stopping.signal(signal.SIGTERM)
    wait_until(lambda: "stopping" in desk.logs(), "the signal to be heard")
    release.set()

    assert stopping.wait() == 0
    assert (desk.sql("SELECT status FROM jobs"), ledger(desk)) == ([("queued",)], ["ok", "ok"])
    desk.start_worker() if desk.workers else desk.start_server()
    assert desk.ended(review)["status"] == "completed"
    assert shapes(model) == [INTAKE, POLICY, ADVICE]


def test_a_worker_that_wakes_after_its_lease_can_write_nothing(new_desk, model, release):
    desk = new_desk("split", model=model, lease_s=2)
    review = in_flight(desk, model)
    desk.workers[0].freeze()
    release.set()
    desk.start_worker()
    ended, steps = desk.ended(review), desk.steps(review)

    desk.workers[0].thaw()

    wait_until(lambda: "lease_lost" in desk.logs(), "the old worker to find out")
    assert (desk.ended(review), desk.steps(review)) == (ended, steps)
    assert shapes(model) == [INTAKE, POLICY, POLICY, ADVICE]


def test_a_slow_call_keeps_its_lease_and_a_repeated_message_runs_nothing_twice(new_desk, model, release):
    desk = new_desk("split", model=model, lease_s=3, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    review = desk.submit()
    [message] = wait_until(lambda: desk.redis.client.lrange("loandesk.reviews", 0, -1), "the message")
    desk.start_worker()
    desk.start_worker()
    wait_until(lambda: len(model.requests) == 2, "the second call")
    [(first_lease,)] = desk.sql("SELECT lease_until FROM jobs")

    desk.redis.client.lpush("loandesk.reviews", message)
    wait_until(
        lambda: desk.sql("SELECT lease_until FROM jobs")[0][0] > first_lease + 4, "renewals", every_s=0.3
    )
    release.set()

    assert desk.ended(review)["status"] == "completed"
    assert (shapes(model), desk.sql("SELECT attempts FROM jobs")) == ([INTAKE, POLICY, ADVICE], [(1,)])


def test_a_job_that_kills_its_worker_ends_failed(new_desk, model):
    desk = new_desk("split", model=model, lease_s=1)
    model.script = lambda asked: desk.workers[-1].signal(signal.SIGKILL) or "too late"
    review = desk.submit()

    def ended_or_restarted():
        if not desk.workers[-1].alive:
            desk.start_worker()
        return desk.get(f"/reviews/{review['id']}")["finished_at"]

    wait_until(ended_or_restarted, "the job to be given up", timeout_s=120, every_s=0.1)

    ended = desk.ended(review)
    assert (ended["status"], ended["error"]["code"]) == ("failed", "too_many_attempts")
    assert ledger(desk) == ["lost"] * len(model.requests)
    desk.cli("audit", "verify")


def test_the_call_cap_outlives_a_restart(new_desk, model, release):
    desk = new_desk(model=model, lease_s=1, max_calls_per_review=2)
    review = in_flight(desk, model)

    desk.server.kill()
    desk.start_server()

    assert (desk.ended(review)["mode"], len(model.requests)) == ("degraded", 2)


@pytest.mark.parametrize(("fail", "recover"), [("freeze", "thaw"), ("kill", None)])
def test_a_review_is_accepted_without_redis_and_runs_when_it_is_back(new_desk, fail, recover):
    desk = new_desk("split")
    desk.review()
    getattr(desk.redis.process, fail)()

    review = desk.submit()

    ready = desk.client().get("/readyz")
    assert (review["status"], ready.status_code, ready.json()["broker"]) == ("queued", 200, "down")
    desk.redis.process.thaw() if recover else desk.redis.start()
    assert desk.ended(review)["status"] == "completed"
    assert desk.review()["status"] == "completed"


def test_without_the_database_callers_get_503_and_a_paid_reply_is_kept(new_desk, model, release, request):
    postgres = Postgres()
    request.addfinalizer(postgres.remove)
    desk = new_desk("split", model=model, database_url=postgres.new_database())
    review = in_flight(desk, model)

    postgres.crash()
    release.set()

    refused = desk.api.post("/reviews", json={"applicant_id": fresh_id(), "applicant": sample()})
    assert (refused.status_code, refused.json()["code"]) == (503, "database_unavailable")
    assert "Retry-After" in refused.headers
    assert [desk.client().get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
    postgres.start()
    assert desk.ended(review)["mode"] == "model"
    assert shapes(model) == [INTAKE, POLICY, ADVICE]


def test_a_backlog_is_not_published_twice_over(new_desk, model, release):
    desk = new_desk("split", model=model, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    desk.start_worker(concurrency=1)
    in_flight(desk, model)
    waiting = [desk.submit() for _ in range(20)]
    [(now,)] = desk.sql("SELECT max(due_at) FROM jobs")
    clock = "SELECT date_part('epoch', clock_timestamp())"

    wait_until(
        lambda: desk.sql(clock)[0][0] > now + PUBLISH_GRACE_S + 1.5, "sweeps while all are due", every_s=0.3
    )

    lanes = ("reviews", "recovered", "backlog")
    assert sum(desk.redis.client.llen(f"loandesk.{lane}") for lane in lanes) == len(waiting)
    desk.redis.client.flushall()
    release.set()
    assert {desk.ended(review)["status"] for review in waiting} == {"completed"}


def test_a_worker_whose_slots_were_all_busy_when_redis_went_away_takes_work_again(new_desk, model, release):
    desk = new_desk("split", model=model, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    desk.start_worker(concurrency=1)
    review = in_flight(desk, model)

    desk.redis.stop()
    release.set()
    assert desk.ended(review)["status"] == "completed"
    time.sleep(3)  # Celery acknowledges a message at its next turn, which must come while Redis is away
    desk.redis.start()

    assert desk.review()["status"] == "completed"
