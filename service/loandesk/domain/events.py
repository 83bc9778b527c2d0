"""Things that happen. Each is recorded in the transaction that makes it so."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.history import Happening
from loandesk.domain.cases.standing import Stage
from loandesk.domain.jobs import JobStatus, Mode
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.domain.review.findings import FindingKind
from loandesk.domain.review.result import Recommendation


class CaseGroups(NamedTuple):
    """The groups that a case is counted in."""

    status: Status
    stage: Stage
    risk_category: RiskCategory | None
    loan_type: str
    branch: str


@dataclass(frozen=True, slots=True)
class CaseChanged:
    applicant_id: str
    happening: Happening  # its details may be personal, so the feed takes only some
    seq: int  # of its entry in the history
    before: CaseGroups | None  # None for a new one
    after: CaseGroups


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
    findings: tuple[FindingKind, ...]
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
class ReviewRestored:
    """It awaits a decision again, because the one that replaced it gave no result."""

    review_id: str


@dataclass(frozen=True, slots=True)
class DecisionRecorded:
    """It has become final."""

    review_id: str
    decision_id: str
    decided_at: datetime
    against_advice: bool
    was_awaiting_decision: bool  # False when it replaces an earlier decision


@dataclass(frozen=True, slots=True)
class PolicyPublished:
    version: int
    published_at: datetime


@dataclass(frozen=True, slots=True)
class DeliveryAttempted:
    was_delivered: bool


Event = (
    CaseChanged
    | JobAccepted
    | JobEnded
    | ConversationTurnEnded
    | ReviewCompleted
    | ReviewStopped
    | ReviewSuperseded
    | ReviewRestored
    | DecisionRecorded
    | PolicyPublished
    | DeliveryAttempted
)
