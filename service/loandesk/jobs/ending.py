"""A job's last write: its closing step, its final state and the totals, all in one transaction."""

import threading
from contextlib import suppress

from sqlalchemy import Connection

from loandesk.domain.audit.chain import ENDED, canonical
from loandesk.domain.errors import Conflict
from loandesk.domain.jobs import ENDED_STATUSES, JobStatus, Mode
from loandesk.domain.values import Json, now
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob, LeaseLost
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import applicants, jobs, totals
from loandesk.store.database import AnyRow
from loandesk.store.totals import Changes
from loandesk.usecases.applicants import set_status
from loandesk.usecases.jobs import JobAddress, require_job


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
    if record := ClaimedJob.claim(services, address.id, impatient):
        with suppress(LeaseLost):  # whoever takes it next finds the request
            end(record, "cancelled")


def end(
    record: ClaimedJob, status: JobStatus, outcome: Json | None = None, error_code: str | None = None
) -> None:
    try:
        _write_end(record, status, outcome, error_code)
    except Cancelled:
        _write_end(record, "cancelled", None, None)


def _write_end(record: ClaimedJob, status: JobStatus, outcome: Json | None, error_code: str | None) -> None:
    job, mode = record.job, _mode(record)
    is_review = job.kind == "review"
    locked: dict[str, AnyRow] = {}

    def lock_applicant(conn: Connection) -> None:
        if is_review and status != "completed":
            locked.update(applicants.lock(conn, [job.applicant_id]))

    def settle(conn: Connection, flags: AnyRow) -> None:
        if flags.cancel_requested and status != "cancelled":
            raise Cancelled
        changes = _counted(record, values)
        changes["awaiting_decision", ""] += status == "completed" and flags.to_decide
        for applicant in locked.values():
            if (applicant.status, applicant.latest_review_id) == ("reviewing", job.id):
                set_status(conn, applicant, "intake", changes)
        totals.apply(conn, changes)

    with record.lock:
        summary = {"event": ENDED, "status": status, "mode": mode, "error": error_code}
        step = record.seal_last(ENDED, summary | (outcome or {}))
        values = {
            "status": status,
            "mode": mode,
            "error_code": error_code,
            "outcome": outcome and canonical(outcome),
            "recommendation": outcome["result"]["recommendation"] if outcome and is_review else None,
            "audit_head": step.hash,
            "finished_at": now(),
            "lease_until": None,
        }
        record.write(settle, values=values, last_step=step, first=lock_applicant)
    log.info("job_ended", status=status, mode=mode, error_code=error_code, model_calls=len(record.calls))


def _mode(record: ClaimedJob) -> Mode:
    if record.degraded:
        return "degraded"
    return "model" if record.services.settings.model or record.calls else "rules"


def _counted(record: ClaimedJob, ended: Json) -> Changes:
    job, changes = record.job, Changes()
    changes["open_jobs", job.kind] -= 1
    for output in record.outputs.values():
        changes["corrections", "route"] += "corrected" in output
        changes["corrections", "sent_back"] += "fault" in output
    if job.kind != "review":
        changes["chat_jobs", f"{job.kind} {ended['status']}"] += 1
        return changes
    changes["reviews", ended["status"]] += 1
    totals.observe(changes, "calls_per_review", len(record.calls), totals.CALLS_PER_REVIEW_BUCKETS)
    if ended["status"] == "completed":
        changes["modes", ended["mode"]] += 1
        changes["recommendations", ended["recommendation"]] += 1
        took_ms = max(0, round((ended["finished_at"] - job.created_at).total_seconds() * 1000))
        totals.observe(changes, "review_ms", took_ms, totals.LATENCY_BUCKETS_MS)
    return changes
