"""What goes wrong in a chaos run. Each fault mends what it broke before it returns."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.providers import RateLimit

LEASE_S = 3


def kill_worker(run):
    worker = _busy_worker(run)
    worker.kill()
    killed_at = time.monotonic()
    run.desk.workers.remove(worker)
    run.desk.start_worker()
    run.watch_recovery(killed_at)


def freeze_worker_past_its_lease(run):
    worker = _busy_worker(run)
    worker.freeze()
    time.sleep(LEASE_S + run.random.uniform(1, 2))
    worker.thaw()


def stop_worker(run):
    worker = _busy_worker(run)
    run.desk.start_worker()
    assert worker.stop() == 0
    run.desk.workers.remove(worker)


def kill_api_between_commit_and_publish(run):
    """With Redis gone, the review below is surely committed and surely unpublished when the API dies."""
    run.desk.redis.stop()
    run.submit_one()
    run.desk.server.kill()
    run.desk.redis.start()
    run.desk.start_server()


def kill_api(run):
    run.desk.server.kill()
    run.desk.start_server()


def fail_the_receiver(run):
    refused = []
    run.receiver.answer = lambda received: refused.append(received) or 503
    run.submit_one()
    wait_until(lambda: refused, "a delivery to refuse", 120)
    run.receiver.answer = run.take_if_signed


def flush_redis(run):
    run.desk.redis.client.flushall()


def freeze_redis(run):
    run.desk.redis.process.freeze()
    started = time.monotonic()
    run.submit_one()
    run.posts_without_redis_s.append(time.monotonic() - started)
    time.sleep(run.random.uniform(1, 3))
    run.desk.redis.process.thaw()


def restart_redis(run):
    run.desk.redis.stop()
    time.sleep(run.random.uniform(0, 1))
    run.desk.redis.start()


def restart_postgres(run):
    _let_workers_start(run)
    run.postgres.crash()
    time.sleep(run.random.uniform(0, 1))
    run.postgres.start()


def model_outage(run):
    status = run.random.choice([500, 502, 503])
    with _model_failing(run, lambda asked: Answer("Down", status=status)):
        time.sleep(run.random.uniform(0, 5))


def storm_of_429s(run):
    """First nothing gets through, and then a trickle."""
    headers = run.random.choice([{}, {"Retry-After": 1}, {"retry-after-ms": 700}])
    with _model_failing(run, lambda asked: Answer("Slow down", status=429, headers=headers)):
        run.model_fault = RateLimit(20, lambda asked: None, headers)
        time.sleep(run.random.uniform(2, 5))


def postponements(run):
    """Without the routine ones, as when a review waits for its document."""
    return sum(line["level"] == "warning" for line in run.desk.logged("job_postponed"))


@contextmanager
def _model_failing(run, fault):
    """It begins once a batch review has had to wait."""
    began, seen = datetime.now(UTC), postponements(run)
    run.model_fault = fault
    for _ in range(4):
        run.submit_one("batch")
    wait_until(lambda: postponements(run) > seen, "a review to wait", 120, every_s=0.3)
    yield
    run.model_fault = None
    run.model_faults.append((began, datetime.now(UTC)))


def _let_workers_start(run):
    """One that is still starting has no handler for SIGTERM yet, and exits if the database is down."""
    started = 2 + run.faults["kill_worker"] + run.faults["stop_worker"]
    wait_until(
        lambda: run.desk.logs().count('"worker_started"') >= started, "the workers to start", every_s=0.1
    )


def _busy_worker(run):
    _let_workers_start(run)
    seen = len(run.model.requests)
    run.submit_one("batch")  # the others may have ended meanwhile
    wait_until(lambda: len(run.model.requests) > seen, "work to be under way", timeout_s=120)
    return run.random.choice(run.desk.workers)


FAULTS = (
    kill_worker,
    freeze_worker_past_its_lease,
    stop_worker,
    kill_api_between_commit_and_publish,
    kill_api,
    fail_the_receiver,
    flush_redis,
    freeze_redis,
    restart_redis,
    restart_postgres,
    model_outage,
    storm_of_429s,
)
