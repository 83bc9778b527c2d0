"""Stores new jobs, each with its first step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, cast

from sqlalchemy import Connection

from loandesk.broker.lanes import BATCH_LANE, WaitingLane
from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import ACCEPTED, Head
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.errors import TooBusy
from loandesk.domain.events import JobAccepted
from loandesk.domain.jobs import Priority
from loandesk.domain.values import Json, now
from loandesk.jobs.kind import Input, JobKind
from loandesk.jobs.transaction import Transaction
from loandesk.logs import log, request_id
from loandesk.settings import Settings
from loandesk.store import jobs, steps, totals, turns
from loandesk.tracing.origins import context_to_store
from loandesk.tracing.spans import current_span


@dataclass(frozen=True)
class NewJob(Generic[Input]):
    id: str
    input: Input  # it becomes the first step
    parent_id: str | None = None
    policy_version: int | None = None
    columns: Json = field(default_factory=dict)  # those of the job's row that only its kind uses


def add_jobs(
    tx: Transaction,
    caller: Caller,
    kind: JobKind[Input],
    new_jobs: Sequence[NewJob[Input]],
    priority: Priority = "live",
    is_alone: bool = False,
) -> None:
    """A batch is not published at the commit. The sweepers hand it out as workers become free.

    One request may add a great many batch jobs. So unless such a job `is_alone`, it has a trace of its own
    that links to the request's, and no line of its own in the log.
    """
    settings = tx.services.settings
    if len(new_jobs) > room_in_queue(tx.conn, settings, kind, priority):
        limit = f"{_depth_limit(settings, priority):,} jobs{' for batch work' if priority == 'batch' else ''}"
        raise TooBusy("queue_full", f"The queue is at its limit of {limit}.", 30)
    lane: WaitingLane = BATCH_LANE if priority == "batch" else kind.lane
    at = now()
    unstarted = {"claims": 0, "fence": 0, "writes": 0, "cancel_requested": False, "to_decide": False}
    shared = unstarted | {"status": "queued", "created_at": at}
    shared |= {"mode": "model" if settings.model else "rules"}
    in_bulk = priority == "batch" and not is_alone
    if context := context_to_store(current_span.get().traceparent, as_link=in_bulk):
        shared["trace_context"] = context
    rows, first_steps = [], []
    for turn, job in enumerate(new_jobs, turns.next_turn(tx.conn, lane, caller.id)):
        output = {"event": ACCEPTED, "requested_by": caller.name} | cast(Json, job.input)
        sealed = {"kind": kind.name, "parent_id": job.parent_id, "caller_id": caller.id, "lane": lane}
        step = seal_step(
            Head(job.id),
            ACCEPTED,
            "supervisor",
            output,
            policy_version=job.policy_version,
            finished_at=at,
            in_header={"job": sealed},
        )
        first_steps.append(step)
        own = {"id": job.id, "policy_version": job.policy_version, "turn": turn}
        rows.append(shared | sealed | own | {"step_count": 1, "head": step.hash} | job.columns)
        tx.happened(JobAccepted(kind.name, job.id))
        if priority == "live":
            tx.to_publish.append(lane)
    jobs.add(tx.conn, rows)
    steps.append(tx.conn, first_steps)
    if new_jobs and request_id.get():  # a command says for itself what it has added
        tx.after_commit.append(partial(_log_accepted, kind.name, [job.id for job in new_jobs], in_bulk))


def _log_accepted(kind: str, job_ids: Sequence[str], in_bulk: bool) -> None:
    if in_bulk:
        log.info(
            "batch_accepted", kind=kind, jobs=len(job_ids), first_job_id=job_ids[0], last_job_id=job_ids[-1]
        )
    else:
        for job_id in job_ids:
            log.info("job_accepted", kind=kind, job_id=job_id, **{f"{kind}_id": job_id})


def room_in_queue(conn: Connection, settings: Settings, kind: JobKind[Input], priority: Priority) -> int:
    open_jobs = totals.value_of(conn, "open_jobs", kind.name)
    return max(_depth_limit(settings, priority) - open_jobs, 0)


def _depth_limit(settings: Settings, priority: Priority) -> int:
    """A batch leaves a tenth free, so that it doesn't get live applications refused."""
    limit = settings.max_queue_depth
    return limit - limit // 10 if priority == "batch" else limit
