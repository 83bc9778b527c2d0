"""Starts and stops Celery."""

import gc
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery.app.trace import setup_worker_optimizations
from celery.worker import state

from loandesk.broker.lanes import LANES, queue_name
from loandesk.broker.queue import RUN_JOB
from loandesk.jobs.runner import Runner
from loandesk.logs import log
from loandesk.services import Services
from loandesk_worker.upkeep import upkeep

EMBEDDED_CONCURRENCY = 16
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def run_worker(services: Services, concurrency: int) -> int:
    """Gives the exit code. On SIGTERM or Ctrl-C, calls in flight are stored and their jobs handed back."""
    runner = Runner(services, threading.Event())
    worker = _celery_worker(runner, concurrency)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: _ask_to_stop(runner))
    log.info("worker_started", concurrency=concurrency, model=services.settings.model)
    with upkeep(runner):
        worker.start()
    log.info("worker_stopped")
    return int(worker.exitcode or 0)


@contextmanager
def embedded_worker(services: Services, stopping: threading.Event) -> Iterator[None]:
    runner = Runner(services, stopping)
    thread = threading.Thread(
        target=_celery_worker(runner, EMBEDDED_CONCURRENCY).start, name="celery", daemon=True
    )
    with upkeep(runner):
        thread.start()
        try:
            yield
        finally:
            _ask_to_stop(runner)
            runner.wait_until_idle()


def _ask_to_stop(runner: Runner) -> None:
    runner.stopping.set()
    state.should_stop = 0  # type: ignore[assignment]  # Celery's exit code for a warm shutdown


def _celery_worker(runner: Runner, concurrency: int) -> Any:
    services = runner.services
    # Bad model settings stop the worker here, not its first job.
    _ = services.gateway, services.live, services.prompts_in_force()
    app = services.queue.app

    @app.task(name=RUN_JOB, shared=False)
    def run_job(job_id: str) -> None:
        runner.run(job_id)

    app.finalize()
    app.set_default()
    setup_worker_optimizations(app)
    # The libraries' objects live for ever, and a job's mostly die young: neither is worth much scanning.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    return app.WorkController(
        pool_cls="threads",  # a job mostly waits on its model
        concurrency=concurrency,
        queues=[queue_name(lane) for lane in LANES],
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
