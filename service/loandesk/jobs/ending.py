"""A job's last write: its closing step, its final state and its events, all in one transaction."""

from sqlalchemy import Connection

from loandesk.domain.audit.chain import ENDED, canonical
from loandesk.domain.events import JobEnded
from loandesk.domain.jobs import JobStatus, Mode
from loandesk.domain.values import Json, now
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob
from loandesk.jobs.kind import EndedJob
from loandesk.logs import log
from loandesk.store.events import record_events
from loandesk.store.leases import JobFlags


def end(
    claimed: ClaimedJob, status: JobStatus, outcome: Json | None = None, error_code: str | None = None
) -> None:
    try:
        _write_end(claimed, status, outcome, error_code)
    except Cancelled:
        _write_end(claimed, "cancelled", None, None)


def _write_end(claimed: ClaimedJob, status: JobStatus, outcome: Json | None, error_code: str | None) -> None:
    mode, on_end = _mode(claimed), claimed.kind.on_end
    locked = None

    def lock_first(conn: Connection) -> None:
        nonlocal locked
        locked = on_end.lock_first(conn, ended)

    def finish(conn: Connection, flags: JobFlags) -> None:
        if flags.cancel_requested and status != "cancelled":
            raise Cancelled
        record_events(conn, [_job_ended(claimed), *on_end.finish(conn, ended, flags, locked)])

    with claimed.lock:
        summary = {"event": ENDED, "status": status, "mode": mode, "error": error_code}
        ended = EndedJob(claimed.job, status, mode, outcome, len(claimed.calls), now())
        step = claimed.seal_last(ENDED, summary | (outcome or {}), ended.finished_at)
        values = on_end.columns(ended) | {
            "status": status,
            "mode": mode,
            "error_code": error_code,
            "outcome": outcome and canonical(outcome),
            "audit_head": step.hash,
            "finished_at": ended.finished_at,
            "lease_until": None,
        }
        claimed.write(finish, values=values, last_step=step, first=lock_first)
    claimed.span.set({"loandesk.job.status": status, "loandesk.job.mode": mode})
    if error_code:
        claimed.span.fail(error_code)
    log.info("job_ended", status=status, mode=mode, error_code=error_code, model_calls=ended.model_calls)


def _mode(claimed: ClaimedJob) -> Mode:
    if claimed.degraded:
        return "degraded"
    return "model" if claimed.services.settings.model or claimed.calls else "rules"


def _job_ended(claimed: ClaimedJob) -> JobEnded:
    outputs = claimed.outputs.values()
    return JobEnded(
        claimed.job.kind,
        claimed.job.id,
        routes_corrected=sum("corrected" in output for output in outputs),
        answers_sent_back=sum("fault" in output for output in outputs),
    )
