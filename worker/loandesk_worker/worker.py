"""Starts and stops Celery."""

import gc
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from celery import Celery
from celery.app.trace import setup_worker_optimizations
from celery.concurrency.thread import TaskPool
from celery.worker import state

from loandesk.broker.lanes import LANES, WaitingLane, queue_name
from loandesk.broker.queue import RUN_JOB, RUN_NEXT
from loandesk.jobs.runner import Runner
from loandesk.logs import log
from loandesk.outages import shortage_behind
from loandesk.services import Services
from loandesk_worker.upkeep import upkeep

EMBEDDED_CONCURRENCY = 16
_RESTART_AFTER_S = 1
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


class _ReadyThreads(TaskPool):
    """Threads, since a job mostly waits on its model. Celery dies if one won't start, so all start now."""

    executor: ThreadPoolExecutor

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        all_started = threading.Event()
        try:
            for _ in range(self.limit):
                self.executor.submit(all_started.wait)
        finally:
            all_started.set()


def run_worker(services: Services, concurrency: int) -> int:
    """Gives the exit code. On SIGTERM or Ctrl-C, calls in flight are stored and their jobs handed back."""
    runner = Runner(services, threading.Event())
    worker = _celery_worker(_celery_app(runner), concurrency)
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: _ask_to_stop(runner))
    log.info("worker_started", concurrency=concurrency, model=services.settings.model)
    with upkeep(runner, has_own_process=True):
        worker.start()
    log.info("worker_stopped")
    return int(worker.exitcode or 0)


@contextmanager
def embedded_worker(services: Services, stopping: threading.Event) -> Iterator[None]:
    runner = Runner(services, stopping)
    thread = threading.Thread(
        target=_keep_working, args=[runner, _celery_app(runner)], name="celery", daemon=True
    )
    with upkeep(runner, has_own_process=False):
        thread.start()
        try:
            yield
        finally:
            _ask_to_stop(runner)
            runner.wait_until_idle()


def _keep_working(runner: Runner, app: Celery) -> None:
    """Nothing outside the process would notice that its worker had ended, so it starts another itself."""
    is_down = runner.services.own_worker_is_down
    while True:
        try:
            worker = _celery_worker(app, EMBEDDED_CONCURRENCY)
            is_down.clear()
            worker.start()
        except Exception as error:
            log.exception("worker_failed", cause=shortage_behind(error))
        is_down.set()
        if runner.stopping.wait(_RESTART_AFTER_S):
            return
        log.warning("worker_restarting")


def _ask_to_stop(runner: Runner) -> None:
    runner.stopping.set()
    state.should_stop = 0  # type: ignore[assignment]  # Celery's exit code for a warm shutdown


def _celery_app(runner: Runner) -> Celery:
    services = runner.services
    # Bad model settings stop the worker here, not its first job.
    _ = services.gateway, services.live, services.prompts_in_force()
    app = services.queue.app

    @app.task(name=RUN_JOB, shared=False)
    def run_job(job_id: str) -> None:
        runner.run(job_id)

    @app.task(name=RUN_NEXT, shared=False)
    def run_next(lane: WaitingLane) -> None:
        runner.run_next(lane)

    app.finalize()
    app.set_default()
    setup_worker_optimizations(app)
    # The libraries' objects live for ever, and a job's mostly die young: neither is worth much scanning.
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    return app


def _celery_worker(app: Celery, concurrency: int) -> Any:
    return app.WorkController(
        pool_cls=_ReadyThreads,
        concurrency=concurrency,
        queues=[queue_name(lane) for lane in LANES],
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )
