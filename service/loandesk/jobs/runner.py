"""Runs jobs under a lease, whatever delivered their ids and however often."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from langgraph.errors import GraphRecursionError

from loandesk.agents.prompt_library import PromptSet
from loandesk.domain.errors import Unavailable
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob, LeaseLost, Stopping
from loandesk.jobs.ending import end
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.work import WORK
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import leases

MAX_ATTEMPTS = 5
_SUSPECT_AFTER_ATTEMPTS = 2


class Runner:
    def __init__(self, services: Services, stopping: threading.Event) -> None:
        self.services, self.stopping = services, stopping
        self._lock = threading.Condition()
        self._held: set[tuple[str, int]] = set()  # job and fence
        self._suspects: set[str] = set()
        self._one_suspect = threading.Lock()

    def run(self, job_id: str) -> None:
        with structlog.contextvars.bound_contextvars(job_id=job_id):
            try:
                if not self._try(job_id, _SUSPECT_AFTER_ATTEMPTS) and self._is_free(job_id):
                    self._try_alone(job_id)
            except LeaseLost:
                log.warning("lease_lost")
            except Unavailable:
                log.warning("database_unavailable")  # a sweeper will offer the job again

    def renew_leases(self) -> None:
        with self._lock:
            held = list(self._held)
        if held:
            with self.services.db.write() as conn:
                leases.renew(conn, held, self.services.settings.lease_s)

    def wait_until_idle(self) -> None:
        with self._lock:
            self._lock.wait_for(lambda: not self._held)

    def _try_alone(self, job_id: str) -> None:
        """Jobs whose workers keep dying take turns, so one that kills its worker can't doom the others."""
        with self._lock:
            if job_id in self._suspects:
                return
            self._suspects.add(job_id)
        try:
            with self._one_suspect:
                self._try(job_id, 2**31 - 1)
        finally:
            self._suspects.discard(job_id)

    def _is_free(self, job_id: str) -> bool:
        with self.services.db.read() as conn:
            return leases.is_free(conn, job_id)

    def _try(self, job_id: str, fewer_attempts_than: int) -> bool:
        """False if the job could not be claimed."""
        if self.stopping.is_set():
            return True
        prompts = self.services.prompts_in_force()
        record = ClaimedJob.claim(self.services, job_id, self.stopping, fewer_attempts_than)
        if record:
            with self._holding(record):
                _work(record, prompts)
        return record is not None

    @contextmanager
    def _holding(self, record: ClaimedJob) -> Iterator[None]:
        job = record.job
        named = {"review_id": job.id} if job.kind == "review" else {"kind": job.kind}
        with self._lock:
            self._held.add((job.id, job.fence))
        try:
            with structlog.contextvars.bound_contextvars(**named):
                yield
        finally:
            with self._lock:
                self._held.discard((job.id, job.fence))
                self._lock.notify_all()


def _work(record: ClaimedJob, prompts: PromptSet) -> None:
    job = record.job
    if job.cancel_requested:
        return end(record, "cancelled")
    if job.attempts > MAX_ATTEMPTS:
        return end(record, "failed", error_code="too_many_attempts")
    if job.fence > 1:
        log.info("job_resumed", attempt=job.attempts)
    try:
        return end(record, "completed", WORK[job.kind](JobRun(record, prompts)))
    except Cancelled:
        return end(record, "cancelled")
    except Stopping:
        record.write(values={"status": "queued", "attempts": job.attempts - 1, "lease_until": None})
        log.info("job_handed_back")
        return None
    except GraphRecursionError:
        return end(record, "failed", error_code="recursion_limit")
    except (LeaseLost, Unavailable):
        raise
    except Exception:
        log.exception("job_failed")
        return end(record, "failed", error_code="internal_error")
