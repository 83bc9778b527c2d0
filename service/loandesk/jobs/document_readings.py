"""What the jobs on a document have stored."""

import json

from sqlalchemy import Connection

from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.reading import DocumentOutcome, Reading
from loandesk.domain.jobs import ENDED_STATUSES, FAILURES, JobError
from loandesk.store import steps
from loandesk.store.jobs import JobRow

_CANCELLED = JobError(code="cancelled", detail="Its reading was cancelled.")


def outcome_with(reading: Reading) -> DocumentOutcome:
    return {"reading": reading.model_dump(mode="json", exclude_defaults=True) | {"format": reading.format}}


def reading_of(job: JobRow) -> Reading:
    """An empty one, until the job has ended."""
    if job.outcome:
        return Reading.model_validate(json.loads(job.outcome)["reading"])
    if job.error_code:
        return Reading(problem=JobError(code=job.error_code, detail=FAILURES[job.error_code]))
    return Reading(problem=_CANCELLED if job.status in ENDED_STATUSES else None)


def pages_of(conn: Connection, reading: Reading) -> list[PageText]:
    if reading.pages_job_id is None:
        return []
    [step] = steps.of_jobs(conn, [reading.pages_job_id], seq=2)
    return [PageText.model_validate(page) for page in json.loads(step.content)["output"]["pages"]]
