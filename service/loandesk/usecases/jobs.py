"""Accepting, reading and cancelling jobs of any kind."""

import json
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.chain import ACCEPTED, ENDED, ERASED, SealedStep
from loandesk.domain.audit.steps import Step
from loandesk.domain.costs import Cost
from loandesk.domain.errors import Conflict, NotFound
from loandesk.domain.ids import new_id
from loandesk.domain.jobs import ENDED_STATUSES, FAILURES, Job, JobStatus, Priority
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json
from loandesk.jobs.adding import NewJob, add_jobs
from loandesk.jobs.claimed_job import ClaimedJob, LeaseLost
from loandesk.jobs.ending import end
from loandesk.jobs.kind import Input, JobKind
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import calls, jobs, steps
from loandesk.store.jobs import JobRow
from loandesk.usecases.idempotency import Requester, earlier_resource

AnyJob = TypeVar("AnyJob", bound=Job)
JobReader = Callable[[Connection, str], AnyJob]  # takes the job's id


class JobAddress(NamedTuple):
    kind: JobKind[Any]
    id: str
    parent_id: str | None = None  # must match, if given


def accept_job(
    services: Services,
    requester: Requester,
    kind: JobKind[Input],
    request: Sequence[object],
    prepare: Callable[[Transaction, str], NewJob[Input]],
    read: JobReader[AnyJob],
    priority: Priority = "live",
) -> AnyJob:
    """Stores a job, or finds the one that the same `request` and Idempotency-Key stored before.

    `prepare` is given the new id. It makes the kind's own checks and changes, in the job's transaction.
    """
    job_id = new_id()
    with transaction(services) as tx:
        if earlier := earlier_resource(tx.conn, requester, [kind.name, *request], job_id):
            return read(tx.conn, earlier)
        add_jobs(tx, requester.caller, kind, [prepare(tx, job_id)], priority, is_alone=True)
        return read(tx.conn, job_id)


def get_job(services: Services, read: JobReader[AnyJob], job_id: str) -> AnyJob:
    with services.db.read() as conn:
        return read(conn, job_id)


def job_reader(
    caller: Caller, kind: JobKind[Any], shape: type[AnyJob], parent_id: str | None = None
) -> JobReader[AnyJob]:
    """For a kind whose answer is only its outcome. An applicant's token sees no cost or audit head."""

    def read(conn: Connection, job_id: str) -> AnyJob:
        row = require_job(conn, JobAddress(kind, job_id, parent_id))
        if caller.may("read"):
            return job_as(shape, row, calls.cost_by_job(conn, [job_id])[job_id])
        return job_as(shape, row, None, audit_head=None)

    return read


def job_as(shape: type[AnyJob], row: JobRow, cost: Cost | None, **own: object) -> AnyJob:
    """The job as callers read it. The fields that its work gives are null until it has completed."""
    error = row.error_code and {"code": row.error_code, "detail": FAILURES[row.error_code]}
    found: Json = json.loads(row.outcome or "{}") | {
        "id": row.id,
        "status": row.status,
        "mode": row.mode,
        "cost": cost,
        "audit_head": row.audit_head,
        "error": error,
        "created_at": row.created_at,
        "finished_at": row.finished_at,
        **own,
    }
    return shape.model_validate({name: found.get(name) for name in shape.model_fields})


def require_job(
    conn: Connection, address: JobAddress, lock: bool = False, even_if_erased: bool = False
) -> JobRow:
    row = jobs.get(conn, address.id, lock)
    if row is None or row.kind != address.kind.name or address.parent_id not in (None, row.parent_id):
        raise no_such(address.kind)
    if row.erased_at and not even_if_erased:
        raise NotFound("applicant_erased", f"This {address.kind.noun} was erased with its applicant.")
    return row


def no_such(kind: JobKind[Any]) -> NotFound:
    return NotFound(f"{kind.noun}_not_found", f"There is no {kind.noun} with that id.")


def cancel(services: Services, address: JobAddress) -> None:
    """A job that no worker holds ends at once; any other ends at its next step."""
    with services.db.write() as conn:
        status = require_job(conn, address, lock=True).status
        if status == "cancelled":
            return
        if status in ENDED_STATUSES:
            raise Conflict("already_ended", f"It has already {status}.")
        jobs.change(conn, address.id, cancel_requested=True)
    impatient = threading.Event()
    impatient.set()
    if claimed := ClaimedJob.claim(services, address.id, impatient):
        with suppress(LeaseLost):  # whoever takes it next finds the request
            end(claimed, "cancelled")


def list_steps(services: Services, caller: Caller, address: JobAddress, after: int, limit: int) -> Page[Step]:
    with services.db.read() as conn:
        require_job(conn, address, even_if_erased=True)
        found = steps.of_job(conn, address.id, after, limit + 1)
    return page_of([_shown_to(caller, address, step) for step in found], limit, lambda step: str(step.seq))


def steps_since(
    services: Services, caller: Caller, address: JobAddress, after: int
) -> tuple[JobStatus, dict[str, Step]]:
    """The job's status, and its later steps by key, as of one moment."""
    with services.db.read() as conn:
        job = require_job(conn, address)
        found = steps.of_job(conn, address.id, after) if job.step_count > after else []
    return job.status, {step.key: _shown_to(caller, address, step) for step in found}


def progress_of(services: Services, job_ids: Sequence[str]) -> dict[str, tuple[str, int]]:
    return services.db.glance(lambda conn: jobs.progress(conn, job_ids))


def _shown_to(caller: Caller, address: JobAddress, sealed: SealedStep) -> Step:
    step = Step.opened(sealed)
    if caller.may("read_raw"):
        return step
    if (
        address.kind.audience == "applicant"
        and sealed.key not in (ACCEPTED, ENDED, ERASED)
        and not step.erased
    ):
        # A client may pass what it reads to the applicant, and these hold unchecked drafts.
        step = step.model_copy(update={"output": {"withheld": True}, "tool_calls": []})
    return step.without_raw_replies()
