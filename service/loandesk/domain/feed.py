"""The events that other systems hear of. They are kept for good, so they hold nothing that is erased."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.history import EntryKind, Happening
from loandesk.domain.cases.standing import Stage
from loandesk.domain.events import CaseChanged, Event, PolicyPublished
from loandesk.domain.pages import Page
from loandesk.domain.review.decisions import DecisionOutcome
from loandesk.domain.values import Frozen, Json

ReviewEventType = Literal["review.completed", "review.failed", "review.cancelled"]
DecisionEventType = Literal[
    "decision.recorded",
    "decision.awaiting_approval",
    "decision.refused",
    "decision.condition_cleared",
    "decision.notice_sent",
    "decision.unanswered",
]
ApplicantEventType = Literal[
    "applicant.edited",
    "applicant.reopened",
    "applicant.withdrawn",
    "applicant.removed",
    "applicant.stored_again",
    "applicant.erased",
]
EventType = Literal[
    ReviewEventType, DecisionEventType, ApplicantEventType, "document.added", "policy.published"
]
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
START = "start"  # the cursor of a feed that is still empty


class ApplicantEventData(Frozen):
    applicant_id: str
    applicant_status: Status = Field(description="Just after the event.")
    applicant_stage: Stage
    sequence: int = Field(description="Of one applicant's events, the later has the higher. It has gaps.")


class ReviewEventData(ApplicantEventData):
    review_id: str
    status: Literal["completed", "failed", "cancelled"]


class DecisionEventData(ApplicantEventData):
    review_id: str
    decision_id: str
    outcome: DecisionOutcome


class DocumentEventData(ApplicantEventData):
    document_id: str


class PolicyEventData(Frozen):
    policy_version: int


class Envelope(Frozen):
    id: str = Field(description="The same each time that the event is read or delivered.")
    type: str
    timestamp: datetime = Field(description="When it happened.")


class ReviewEvent(Envelope):
    """A review has ended. If it completed, its result can be fetched."""

    type: ReviewEventType
    data: ReviewEventData


class DecisionEvent(Envelope):
    """A person has decided, or followed a decision up. Only `decision.recorded` puts one in force."""

    type: DecisionEventType
    data: DecisionEventData


class ApplicantEvent(Envelope):
    """An application has changed, has been opened again, or has left the desk."""

    type: ApplicantEventType
    data: ApplicantEventData


class DocumentEvent(Envelope):
    """A stored applicant has a new document, which may not have been read yet."""

    type: Literal["document.added"]
    data: DocumentEventData


class PolicyEvent(Envelope):
    """A new version of the policy is active."""

    type: Literal["policy.published"]
    data: PolicyEventData


FeedEvent = Annotated[
    ReviewEvent | DecisionEvent | ApplicantEvent | DocumentEvent | PolicyEvent, Field(discriminator="type")
]


class EventPage(Page[FeedEvent]):
    next_cursor: str = Field(description="Never null. Keep it, and ask with it again later.")


class NewEvent(NamedTuple):
    type: EventType
    timestamp: datetime
    data: Json


_DATA_BY_SUBJECT: Mapping[str, type[ApplicantEventData]] = {
    "review": ReviewEventData,
    "decision": DecisionEventData,
    "applicant": ApplicantEventData,
    "document": DocumentEventData,
}
_TYPES: Mapping[EntryKind, EventType] = {
    "review_completed": "review.completed",
    "condition_cleared": "decision.condition_cleared",
    "notice_sent": "decision.notice_sent",
    "unanswered": "decision.unanswered",
    "edited": "applicant.edited",
    "stored_again": "applicant.stored_again",
    "reopened": "applicant.reopened",
    "withdrawn": "applicant.withdrawn",
    "removed": "applicant.removed",
    "erased": "applicant.erased",
    "document_added": "document.added",
}


def for_the_feed(event: Event) -> NewEvent | None:
    if isinstance(event, PolicyPublished):
        return NewEvent("policy.published", event.published_at, {"policy_version": event.version})
    if not (isinstance(event, CaseChanged) and (type_ := _type_of(event.happening))):
        return None
    known = {"status": "completed"} | event.happening.details  # only a stopped review gives its status
    known |= {"applicant_id": event.applicant_id, "sequence": event.seq}
    known |= {"applicant_status": event.after.status, "applicant_stage": event.after.stage}
    fields = _DATA_BY_SUBJECT[type_.partition(".")[0]].model_fields
    return NewEvent(type_, event.happening.at, {name: known[name] for name in fields})


def _type_of(happening: Happening) -> EventType | None:
    match happening.kind:
        case "review_stopped":
            return "review.failed" if happening.details["status"] == "failed" else "review.cancelled"
        case "decided":
            return (
                "decision.recorded" if happening.details["state"] == "final" else "decision.awaiting_approval"
            )
        case "second_approval":
            return "decision.recorded" if happening.details["agree"] else "decision.refused"
    return _TYPES.get(happening.kind)
