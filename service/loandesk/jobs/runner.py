"""Runs jobs under a lease, however often a message is delivered."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any

import structlog
from langgraph.errors import GraphRecursionError

from loandesk.agents.prompt_library import PromptSet
from loandesk.broker.lanes import BATCH_LANE, WaitingLane
from loandesk.domain.errors import Unavailable
from loandesk.domain.values import Json
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob, LeaseLost, Postponed, Stopping
from loandesk.jobs.ending import end
from loandesk.jobs.job_run import JobRun
from loandesk.jobs.kinds import KINDS
from loandesk.jobs.recovery import end_of_patience
from loandesk.jobs.spans import job_span
from loandesk.logs import log
from loandesk.outages import shortage_behind
from loandesk.services import Services
from loandesk.store import leases
from loandesk.tracing.spans import NO_SPAN, Span

_SUSPECT_AFTER_CLAIMS = 2
_AFTER_SHORTAGE_S = 1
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
        with structlog.contextvars.bound_contextvars(job_id=job_id), _left_to_sweepers():
            if not self._try(job_id, _SUSPECT_AFTER_CLAIMS) and self._is_free(job_id):
                self._try_alone(job_id)

    def run_next(self, lane: WaitingLane) -> None:
        """While the model is down, it starts only the batch jobs that have waited as long as they may."""
        services = self.services
        if self.stopping.is_set():
            return
        is_held_up = lane == BATCH_LANE and services.gateway and services.gateway.breaker.state == "open"
        accepted_before = end_of_patience(services) if is_held_up else None
        with _left_to_sweepers():
            prompts = services.prompts_in_force()
            if claimed := ClaimedJob.claim_next(services, lane, self.stopping, accepted_before):
                is_suspect = claimed.job.claims > _SUSPECT_AFTER_CLAIMS
                with self._holding(claimed), self._one_suspect if is_suspect else nullcontext():
                    _work(claimed, prompts)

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
            ids = {"job_id": job.id, f"{job.kind}_id": job.id}
            with (
                structlog.contextvars.bound_contextvars(kind=job.kind, **ids),
                job_span(job) as claimed.span,
                _left_to_sweepers(claimed.span),
            ):
                yield
        finally:
            with self._lock:
                self._held.discard((job.id, job.fence))
                self._lock.notify_all()


@contextmanager
def _left_to_sweepers(span: Span = NO_SPAN) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:  # the store has logged its cause
        span.fail(error.code)
    except LeaseLost:
        span.fail("lease_lost")
        log.warning("lease_lost")


def _work(claimed: ClaimedJob, prompts: PromptSet) -> None:
    job = claimed.job
    if job.cancel_requested:
        return end(claimed, "cancelled")
    if job.claims > claimed.kind.max_claims:
        return end(claimed, "failed", error_code="too_many_attempts")
    if job.fence > 1:
        log.info("job_resumed", attempt=job.claims)
    try:
        return _finish_or_hand_back(claimed, prompts)
    except Cancelled:
        return end(claimed, "cancelled")
    except GraphRecursionError:
        return end(claimed, "failed", error_code="recursion_limit")
    except (LeaseLost, Unavailable):
        raise
    except MemoryError:
        # As when a worker dies of it: the lease runs out, and the claim counts in case the job is to blame.
        claimed.span.fail("out_of_memory")
        log.warning("job_dropped", cause="out_of_memory")
        return None
    except Exception:
        log.exception("job_failed")
        return end(claimed, "failed", error_code="internal_error")


def _finish_or_hand_back(claimed: ClaimedJob, prompts: PromptSet) -> None:
    try:
        end(claimed, "completed", _WORK[claimed.job.kind](JobRun(claimed, prompts)))
    except Stopping:
        claimed.hand_back()
        log.info("job_handed_back")
    except Postponed as postponed:
        _postpone(claimed, postponed.reason, postponed.for_s, postponed.is_routine)
    except (RuntimeError, OSError) as error:
        if (shortage := shortage_behind(error)) is None:
            raise
        _postpone(claimed, shortage, _AFTER_SHORTAGE_S)


def _postpone(claimed: ClaimedJob, cause: str, for_s: float, is_routine: bool = False) -> None:
    claimed.hand_back(for_s)
    claimed.span.set({"loandesk.job.postponed_by": cause})
    (log.info if is_routine else log.warning)("job_postponed", cause=cause, for_s=round(for_s))
