"""Things that happen. Each is recorded in the transaction that makes it so, and holds no personal data."""

from dataclasses import dataclass
from datetime import datetime

from loandesk.domain.application.stored_record import Status
from loandesk.domain.jobs import JobStatus, Mode
from loandesk.domain.review.result import Recommendation


@dataclass(frozen=True, slots=True)
class ApplicantAdded:
    applicant_id: str


@dataclass(frozen=True, slots=True)
class ApplicantStatusChanged:
    applicant_id: str
    before: Status
    after: Status


@dataclass(frozen=True, slots=True)
class JobAccepted:
    kind: str
    job_id: str


@dataclass(frozen=True, slots=True)
class JobEnded:
    kind: str
    job_id: str
    routes_corrected: int
    answers_sent_back: int


@dataclass(frozen=True, slots=True)
class ConversationTurnEnded:
    kind: str
    job_id: str
    status: JobStatus


@dataclass(frozen=True, slots=True)
class ReviewCompleted:
    review_id: str
    model_calls: int
    mode: Mode
    recommendation: Recommendation
    took_ms: int
    awaits_decision: bool  # False if it was superseded while it ran


@dataclass(frozen=True, slots=True)
class ReviewStopped:
    """It failed, or was cancelled."""

    review_id: str
    model_calls: int
    status: JobStatus


@dataclass(frozen=True, slots=True)
class ReviewSuperseded:
    """The applicant has been reopened, or has a newer review."""

    review_id: str
    was_awaiting_decision: bool


@dataclass(frozen=True, slots=True)
class DecisionRecorded:
    review_id: str
    decision_id: str
    decided_at: datetime
    against_advice: bool
    was_awaiting_decision: bool  # False when it replaces an earlier decision


Event = (
    ApplicantAdded
    | ApplicantStatusChanged
    | JobAccepted
    | JobEnded
    | ConversationTurnEnded
    | ReviewCompleted
    | ReviewStopped
    | ReviewSuperseded
    | DecisionRecorded
)
