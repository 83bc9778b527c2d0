"""Stores new jobs, each with its first step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, cast

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import ACCEPTED, Head
from loandesk.domain.audit.steps import seal_step
from loandesk.domain.errors import TooBusy
from loandesk.domain.events import JobAccepted
from loandesk.domain.values import Json, now
from loandesk.jobs.kind import Input, JobKind
from loandesk.jobs.transaction import Transaction
from loandesk.store import jobs, steps, totals

# How long a published job may wait before a sweeper wonders whether its message was lost.
PUBLISH_GRACE_S = 3.0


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
    backlog: bool = False,
) -> None:
    """A backlog is not published at the commit. The sweepers hand it out as workers become free."""
    settings = tx.services.settings
    if open_jobs(tx.conn, kind) + len(new_jobs) > settings.max_queue_depth:
        raise TooBusy("queue_full", f"The queue is at its limit of {settings.max_queue_depth:,} jobs.", 30)
    unstarted = {"claims": 0, "fence": 0, "writes": 0, "cancel_requested": False, "to_decide": False}
    shared = unstarted | {"kind": kind.name, "status": "queued", "caller_id": caller.id, "created_at": now()}
    shared["mode"] = "model" if settings.model else "rules"
    rows, first_steps = [], []
    for job in new_jobs:
        output = {"event": ACCEPTED, "requested_by": caller.name} | cast(Json, job.input)
        step = seal_step(Head(job.id), ACCEPTED, "supervisor", output, policy_version=job.policy_version)
        first_steps.append(step)
        own = {"id": job.id, "parent_id": job.parent_id, "policy_version": job.policy_version}
        chain = {"step_count": 1, "head": step.hash, "due_in_s": 0.0 if backlog else PUBLISH_GRACE_S}
        rows.append(shared | own | chain | job.columns)
        tx.happened(JobAccepted(kind.name, job.id))
        if not backlog:
            tx.to_publish.append((kind.lane, job.id))
    jobs.add(tx.conn, rows)
    steps.append(tx.conn, first_steps)


def open_jobs(conn: Connection, kind: JobKind[Input]) -> int:
    """How many are queued or running."""
    return totals.read(conn, "open_jobs")["open_jobs"].get(kind.name, 0)
