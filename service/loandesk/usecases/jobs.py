"""Accepting and reading jobs of any kind."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import ACCEPTED, ENDED, Head, SealedStep
from loandesk.domain.audit.steps import Step, seal_step
from loandesk.domain.costs import Cost
from loandesk.domain.errors import NotFound, TooBusy
from loandesk.domain.jobs import FAILURES, JobStatus, Kind, is_for_applicants
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json, now
from loandesk.services import Services
from loandesk.store import jobs, steps, totals
from loandesk.store.database import AnyRow
from loandesk.store.totals import Changes

# How long a published job may wait before a sweeper wonders whether its message was lost.
PUBLISH_GRACE_S = 3.0


class JobAddress(NamedTuple):
    kind: Kind
    id: str
    parent_id: str | None = None  # must match, if given


@dataclass(frozen=True)
class NewJob:
    id: str
    kind: Kind
    given: Json  # all that the job will work from; it becomes the first step
    parent_id: str | None = None
    policy_version: int | None = None
    review_columns: Json = field(default_factory=dict)


def add_jobs(
    services: Services,
    conn: Connection,
    caller: Caller,
    new_jobs: Sequence[NewJob],
    changes: Changes,
    backlog: bool = False,
) -> None:
    """All of one kind. After the commit, `announce` them; a backlog is left to the sweepers instead."""
    kind, limit = new_jobs[0].kind, services.settings.max_queue_depth
    if totals.read(conn, "open_jobs")["open_jobs"].get(kind, 0) + len(new_jobs) > limit:
        raise TooBusy("queue_full", f"The queue is at its limit of {limit:,} jobs.", 30)
    unstarted = {"attempts": 0, "fence": 0, "writes": 0, "cancel_requested": False, "to_decide": False}
    shared = unstarted | {"kind": kind, "status": "queued", "caller_id": caller.id, "created_at": now()}
    shared["mode"] = "model" if services.settings.model else "rules"
    rows, first_steps = [], []
    for job in new_jobs:
        output = {"event": ACCEPTED, "requested_by": caller.name} | job.given
        step = seal_step(Head(job.id), ACCEPTED, "supervisor", output, policy_version=job.policy_version)
        first_steps.append(step)
        own = {"id": job.id, "parent_id": job.parent_id, "policy_version": job.policy_version}
        chain = {"step_count": 1, "head": step.hash, "due_in_s": 0.0 if backlog else PUBLISH_GRACE_S}
        rows.append(shared | own | chain | job.review_columns)
    jobs.add(conn, rows)
    steps.append(conn, first_steps)
    changes["open_jobs", kind] += len(new_jobs)


def announce(services: Services, kind: Kind, job_id: str) -> None:
    services.queue.offer("reviews" if kind == "review" else "chats", job_id)


def require_job(conn: Connection, address: JobAddress, lock: bool = False) -> AnyRow:
    row = jobs.get(conn, address.id, lock)
    if row is None or row.kind != address.kind or address.parent_id not in (None, row.parent_id):
        raise no_such(address.kind)
    return row


def no_such(kind: Kind) -> NotFound:
    noun = {"review": "review", "intake_message": "message"}.get(kind, "question")
    return NotFound(f"{noun}_not_found", f"There is no {noun} with that id.")


def job_fields(row: AnyRow, cost: Cost | None) -> Json:
    """The fields of `Job`, and whatever its work gave if it has completed."""
    error = row.error_code and {"code": row.error_code, "detail": FAILURES[row.error_code]}
    names = ("id", "status", "mode", "audit_head", "created_at", "finished_at")
    outcome: Json = json.loads(row.outcome or "{}")
    return outcome | {name: getattr(row, name) for name in names} | {"cost": cost, "error": error}


def list_steps(services: Services, caller: Caller, address: JobAddress, after: int, limit: int) -> Page[Step]:
    with services.db.read() as conn:
        require_job(conn, address)
        found = steps.of_job(conn, address.id, after, limit + 1)
    return page_of([_shown_to(caller, address, step) for step in found], limit, lambda step: str(step.seq))


def steps_since(
    services: Services, caller: Caller, address: JobAddress, after: int
) -> tuple[JobStatus, dict[str, Step]]:
    """The job's status, and its later steps by key, as of one moment."""
    with services.db.read() as conn:
        job = require_job(conn, address)
        found = steps.of_job(conn, address.id, after) if job.step_count > after else []
    return job.status, {key_of(step): _shown_to(caller, address, step) for step in found}


def progress_of(services: Services, job_ids: Sequence[str]) -> dict[str, tuple[str, int]]:
    with services.db.read() as conn:
        return jobs.progress(conn, job_ids)


def key_of(step: SealedStep) -> str:
    return str(json.loads(step.header)["key"])


def _shown_to(caller: Caller, address: JobAddress, sealed: SealedStep) -> Step:
    step = Step.opened(sealed)
    if caller.may("read_raw"):
        return step
    if is_for_applicants(address.kind) and key_of(sealed) not in (ACCEPTED, ENDED):
        # A client may pass what it reads to the applicant, and these hold unchecked drafts.
        step = step.model_copy(update={"output": {"withheld": True}, "tool_calls": []})
    return step.without_raw_replies()
