"""The span of one run of a job, from a worker's claim until it ends the job or lets it go."""

from loandesk.domain.values import now
from loandesk.store.jobs import JobRow
from loandesk.tracing.origins import origin_of_job
from loandesk.tracing.spans import NO_SPAN, Span, is_on, start_span


def job_span(job: JobRow) -> Span:
    if not is_on():
        return NO_SPAN
    waited_s = max((now() - job.created_at).total_seconds(), 0.0)  # two machines' clocks may differ
    attributes = {
        "loandesk.job.id": job.id,
        "loandesk.job.kind": job.kind,
        "loandesk.job.lane": job.lane,
        "loandesk.job.claim": job.fence,  # `claims` leaves out those that were handed back
        "loandesk.job.queue_wait_s": waited_s if job.fence == 1 else None,
    }
    return start_span(f"job {job.kind}", "consumer", attributes, origin_of_job(job.id, job.trace_context))
