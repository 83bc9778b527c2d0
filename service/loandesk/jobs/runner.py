"""Runs jobs under a lease, whatever delivered their ids and however often."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import structlog
from langgraph.errors import GraphRecursionError

from loandesk.agents.prompt_library import PromptSet
from loandesk.domain.errors import Unavailable
from loandesk.domain.values import Json
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob, LeaseLost, Stopping
from loandesk.jobs.ending import end
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.kinds import KINDS
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import leases

_SUSPECT_AFTER_CLAIMS = 2
_WORK: dict[str, Callable[[JobRun[Any]], Json]] = {
    name: import_module(kind.work).work for name, kind in KINDS.items()
}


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
                if not self._try(job_id, _SUSPECT_AFTER_CLAIMS) and self._is_free(job_id):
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

    def _try(self, job_id: str, fewer_claims_than: int) -> bool:
        """False if the job could not be claimed."""
        if self.stopping.is_set():
            return True
        prompts = self.services.prompts_in_force()
        claimed = ClaimedJob.claim(self.services, job_id, self.stopping, fewer_claims_than)
        if claimed:
            with self._holding(claimed):
                _work(claimed, prompts)
        return claimed is not None

    @contextmanager
    def _holding(self, claimed: ClaimedJob) -> Iterator[None]:
        job = claimed.job
        with self._lock:
            self._held.add((job.id, job.fence))
        try:
            with structlog.contextvars.bound_contextvars(kind=job.kind, **{f"{job.kind}_id": job.id}):
                yield
        finally:
            with self._lock:
                self._held.discard((job.id, job.fence))
                self._lock.notify_all()


def _work(claimed: ClaimedJob, prompts: PromptSet) -> None:
    job = claimed.job
    if job.cancel_requested:
        return end(claimed, "cancelled")
    if job.claims > claimed.kind.max_claims:
        return end(claimed, "failed", error_code="too_many_attempts")
    if job.fence > 1:
        log.info("job_resumed", attempt=job.claims)
    try:
        return end(claimed, "completed", _WORK[job.kind](JobRun(claimed, prompts)))
    except Cancelled:
        return end(claimed, "cancelled")
    except Stopping:
        claimed.write(values={"status": "queued", "claims": job.claims - 1, "lease_until": None})
        log.info("job_handed_back")
        return None
    except GraphRecursionError:
        return end(claimed, "failed", error_code="recursion_limit")
    except (LeaseLost, Unavailable):
        raise
    except Exception:
        log.exception("job_failed")
        return end(claimed, "failed", error_code="internal_error")
