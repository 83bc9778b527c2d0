"""A job that a worker holds. Every write checks the fence, and takes effect exactly once."""

import json
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection

from loandesk.agents.run import NewStep
from loandesk.broker.lanes import BATCH_LANE, WaitingLane
from loandesk.broker.live import Progress
from loandesk.domain.audit.chain import Head, SealedStep, head_after
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.errors import Unavailable
from loandesk.domain.values import Json
from loandesk.jobs.kinds import KINDS
from loandesk.services import Services
from loandesk.store import call_shortcut, calls, jobs, leases, steps, usage
from loandesk.store.calls import LOST, PENDING, Call
from loandesk.store.jobs import JobRow
from loandesk.store.leases import JobFlags
from loandesk.store.usage import Budget
from loandesk.tracing.spans import NO_SPAN, NotAFailure

_RETRY_EVERY_S = 0.25
_PATIENCE_WHEN_STOPPING_S = 10


class Interrupted(NotAFailure):
    """The job stops here through no fault of its own."""


class LeaseLost(Interrupted):
    pass


class Cancelled(Interrupted):
    pass


class Stopping(Interrupted):
    """The worker is shutting down."""


class Postponed(Interrupted):
    """It can't go on now, and is to be started again later."""

    def __init__(self, reason: str, for_s: float, is_routine: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.for_s, self.is_routine = reason, for_s, is_routine


class ClaimedJob:
    """The panel's threads share one. Hold `lock` to read or change `calls`."""

    def __init__(
        self,
        services: Services,
        job: JobRow,
        stored: Sequence[SealedStep],
        made: Sequence[Call],
        stopping: threading.Event,
    ) -> None:
        self.services, self.job, self.stopping = services, job, stopping
        self.kind = KINDS[job.kind]
        self.span = NO_SPAN  # a worker puts that of its run here
        self.lock = threading.RLock()
        self.calls = list(made)  # in the order of their numbers, from 1
        self.outputs: dict[str, Json] = {step.key: json.loads(step.content)["output"] for step in stored}
        self._head = Head(job.id, job.step_count, job.head)
        self._unstored: list[SealedStep] = []
        self._writes = job.writes

    @classmethod
    def claim(
        cls, services: Services, job_id: str, stopping: threading.Event, fewer_claims_than: int = 2**31 - 1
    ) -> "ClaimedJob | None":
        with services.db.write() as conn:
            job = leases.claim(conn, job_id, services.settings.lease_s, fewer_claims_than)
            return job and cls._loaded(conn, services, job, stopping)

    @classmethod
    def claim_next(
        cls,
        services: Services,
        lane: WaitingLane,
        stopping: threading.Event,
        accepted_before: datetime | None,
    ) -> "ClaimedJob | None":
        with services.db.write() as conn:
            job = leases.claim_next(conn, lane, services.settings.lease_s, accepted_before)
            return job and cls._loaded(conn, services, job, stopping)

    @classmethod
    def _loaded(
        cls, conn: Connection, services: Services, job: JobRow, stopping: threading.Event
    ) -> "ClaimedJob":
        made = _give_up_pending(conn, calls.of_jobs(conn, [job.id])) if job.fence > 1 else []
        return cls(services, job, steps.of_job(conn, job.id), made, stopping)

    @property
    def is_batch(self) -> bool:
        return self.job.lane == BATCH_LANE

    @property
    def degraded(self) -> bool:
        with self.lock:
            return any("fallback" in output for output in self.outputs.values())

    def add_step(self, step: NewStep) -> None:
        """It is stored with the next write, which always comes before the next model call."""
        with self.lock:
            sealed = seal_step(
                self._head,
                step.key,
                step.agent,
                step.output,
                policy_version=self.job.policy_version,
                attempt=step.attempt,
                started_at=step.started_at,
                tool_calls=step.tool_calls,
                model_calls=[call.in_step() for call in self.calls if call.step_key == step.key],
                prompt_hash=step.prompt.hash if step.prompt else None,
            )
            self._head = head_after(sealed)
            self._unstored.append(sealed)
            self.outputs[step.key] = step.output

    def seal_last(self, key: str, output: Json, at: datetime) -> SealedStep:
        """Takes in the calls that no step came of. Pass it to `write`, holding `lock` throughout."""
        unsealed = [call for call in self.calls if call.step_key not in self.outputs]
        return seal_step(
            self._head,
            key,
            "supervisor",
            output,
            policy_version=self.job.policy_version,
            model_calls=[call.in_step() for call in unsealed],
            finished_at=at,
            in_header={"call_keys": [call.step_key for call in unsealed]} if unsealed else None,
        )

    def check_not_cancelled(self) -> None:
        with suppress(Unavailable), self.services.db.read() as conn:
            if (job := jobs.get(conn, self.job.id)) and job.cancel_requested:
                raise Cancelled

    def hand_back(self, for_s: float | None = None) -> None:
        """Queues it again, to be started at once or after `for_s`. This claim isn't counted."""

        def postpone(conn: Connection, flags: JobFlags) -> None:
            if flags.cancel_requested:
                raise Cancelled
            if for_s is not None:
                leases.send_to_back(conn, self.job, for_s)

        self.write(postpone, values={"status": "queued", "claims": self.job.claims - 1, "lease_until": None})
        self.span.set({"loandesk.job.status": "queued"})

    def flush(self) -> None:
        with self.lock:
            if self._unstored:
                self.write()

    def write_call(
        self, call: Call, work: Callable[[Connection, JobFlags], None], budget: Budget | None = None
    ) -> None:
        """As `write(work)`, where `work` only checks the budget and stores the call and its usage."""
        with self.lock:
            done = False
            if not self.services.db.is_sqlite:
                with suppress(Unavailable), self.services.db.autocommit() as conn:
                    done = call_shortcut.write(
                        conn, self.job, self._writes, self._head, self._unstored, call, budget
                    )
            if done:
                self._written(self._unstored, ended=False)
            else:
                self.write(work)

    def write(
        self,
        work: Callable[[Connection, JobFlags], None] = lambda conn, flags: None,
        *,
        values: Json | None = None,
        last_step: SealedStep | None = None,
        first: Callable[[Connection], None] = lambda conn: None,
    ) -> None:
        """One transaction: `first`, the fence with `values`, the new steps, then `work`, which may abort it.

        It outlasts a database outage, because what it holds may have been paid for.
        """
        with self.lock:
            new_steps = [*self._unstored, last_step] if last_step else self._unstored
            head = head_after(last_step) if last_step else self._head
            columns = {"step_count": head.seq, "head": head.hash} | (values or {})
            give_up = time.monotonic() + _PATIENCE_WHEN_STOPPING_S
            while True:
                try:
                    with self.services.db.write() as conn:
                        first(conn)
                        if flags := self._pass_fence(conn, columns):
                            steps.append(conn, new_steps)
                            work(conn, flags)
                    break
                except Unavailable:
                    if self.stopping.is_set() and time.monotonic() > give_up:
                        raise LeaseLost from None
                    time.sleep(_RETRY_EVERY_S)
            self._written(new_steps, ended=last_step is not None)

    def _written(self, new_steps: Sequence[SealedStep], ended: bool) -> None:
        self._writes += 1
        self._unstored = []
        if new_steps:
            self.services.live.send(self.job.id, Progress(ended))

    def _pass_fence(self, conn: Connection, columns: Json) -> JobFlags | None:
        """None if this write is already in: its commit went through, but the answer never came."""
        flags = leases.fenced_write(conn, self.job.id, self.job.fence, self._writes, columns)
        if flags is None:
            present = jobs.get(conn, self.job.id)
            if present is None or (present.fence, present.writes) != (self.job.fence, self._writes + 1):
                raise LeaseLost
        return flags


def _give_up_pending(conn: Connection, made: Sequence[Call]) -> list[Call]:
    """Their worker is gone. They stay in the ledger, at an unknown cost."""
    lost = {call.number: replace(call, outcome=LOST) for call in made if call.outcome == PENDING}
    for call in lost.values():
        calls.finish_call(conn, call)
    usage.add(conn, lost.values())
    return [lost.get(call.number, call) for call in made]
