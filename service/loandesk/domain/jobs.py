"""What reviews, case questions, chat turns and coach answers have in common."""

from datetime import datetime
from typing import Literal, NotRequired, TypedDict

from pydantic import Field

from loandesk.domain.costs import Cost
from loandesk.domain.values import Frozen

# Jobs for applicants share a part of the budget, and only their checked answers leave the building.
Audience = Literal["staff", "applicant"]
JobStatus = Literal["queued", "running", "completed", "failed", "cancelled"]
Mode = Literal["model", "rules", "degraded"]
Priority = Literal["live", "batch"]
ENDED_STATUSES: frozenset[JobStatus] = frozenset({"completed", "failed", "cancelled"})

FAILURES = {
    "recursion_limit": "The graph reached its recursion limit before it finished.",
    "too_many_attempts": "Its worker died each time that it was tried.",
    "internal_error": "Loandesk hit a fault of its own. The worker's log has the place.",
}


class JobInput(TypedDict):
    """What a job's first step holds. Each kind adds all that it works from."""

    requested_by: NotRequired[str]  # filled in when the job is stored


class JobError(Frozen):
    code: str
    detail: str


class Job(Frozen):
    id: str
    status: JobStatus
    mode: Mode = Field(description="It can become `degraded` until the job has ended.")
    cost: Cost | None = Field(description="Null only for an applicant's own token.")
    audit_head: str | None = Field(description="The hash of the step that ended it. Keep a copy.")
    error: JobError | None
    created_at: datetime
    finished_at: datetime | None

    @property
    def job_id(self) -> str:
        """That of the job to wait for."""
        return self.id

    @property
    def ended(self) -> bool:
        return self.status in ENDED_STATUSES
