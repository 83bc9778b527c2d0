"""A review, as callers ask for it and read it."""

from datetime import datetime
from typing import NotRequired, TypedDict

from pydantic import ConfigDict, Field, StrictBool, field_validator

from loandesk.domain.application.applicant import EXAMPLE, Applicant
from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.application.self_report import SelfReport
from loandesk.domain.application.stored_record import without_read_only
from loandesk.domain.costs import Cost
from loandesk.domain.jobs import Job, JobInput, Priority
from loandesk.domain.policy.versions import MAX_VERSION
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.result import Result
from loandesk.domain.review.verifications import SealedReading
from loandesk.domain.values import Frozen, Json, ShortText


class NewReview(Frozen):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"applicant_id": "A101"},
                {"applicant_id": "A104", "applicant": EXAMPLE, "reference": "LOS-7"},
            ]
        }
    )

    applicant_id: ApplicantId
    applicant: Applicant | None = Field(None, description="A record to store in the same transaction.")
    reference: ShortText | None = Field(None, description="The caller's own id.")
    panel: StrictBool = True
    priority: Priority = Field(
        "live",
        description="While the model is down, a `batch` review waits and a `live` one falls back to rules.",
        exclude_if=lambda priority: priority == "live",  # so that older idempotency fingerprints still match
    )
    policy_version: int | None = Field(
        None,
        strict=True,
        ge=1,
        le=MAX_VERSION,
        description="Keeps an amended application on its first policy. By default, the active one.",
    )

    @field_validator("applicant", mode="before")
    @classmethod
    def _as_it_was_read(cls, given: object) -> object:
        return without_read_only(given, also=["status"])


class SealedPolicy(TypedDict):
    version: int
    hash: str


class ReviewInput(JobInput):
    applicant: Json
    self_reported: bool
    self_report: NotRequired[Json]  # a `SelfReport`, if the applicant gave anything
    policy: SealedPolicy
    with_panel: bool
    reference: str | None
    circumstances: NotRequired[Json]  # absent under schema 0001
    confirmations: NotRequired[list[Json]]  # each a `Confirmation` that still holds
    reading: NotRequired[Json]  # the `NotesReading` of the review whose facts were just confirmed
    earlier_concerns: NotRequired[Json]  # `EarlierConcerns`
    documents: NotRequired[list[SealedReading]]


class ReviewOutcome(TypedDict):
    """What a completed review's closing step holds: a `Result` and a `Panel`."""

    result: Json
    panel: Json | None


class Review(Job):
    cost: Cost
    applicant_id: str
    reference: str | None
    policy_version: int
    newer_policy_version: int | None = Field(description="The version now in force, if it is another.")
    priority: Priority | None = Field(description="Null for a review that ended before priorities were kept.")
    waiting_for_model: str | None = Field(
        description="For a queued batch review, why the latest calls to the model failed, such as `bad_key`."
    )
    result: Result | None
    panel: Panel | None
    decision: Decision | None = Field(
        description="The last final one on this review. It stays after a reopening or a withdrawal."
    )
    pending_decision: Decision | None = Field(description="One that awaits a second approval.")
    awaiting_decision: bool
    assigned_to: str | None = Field(description="Who has the applicant's case now.")
    erased_at: datetime | None = Field(description="Once it is erased, it has its cost and no result.")
    record_changed: bool = Field(
        description="The record has changed since, so this review can't be approved."
    )


def self_report_in(accepted: ReviewInput) -> SelfReport:
    return SelfReport.about(accepted["applicant"], accepted.get("self_report"), accepted["self_reported"])
