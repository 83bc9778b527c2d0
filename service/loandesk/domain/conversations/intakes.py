"""Intakes and their messages, as callers read them."""

from datetime import datetime
from typing import Literal, TypedDict

from pydantic import ConfigDict, Field

from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.jobs import Job, JobInput, JobStatus
from loandesk.domain.values import Frozen, Json

MAX_TURNS = 60

Value = int | float | str
IntakeStatus = Literal["open", "submitted"]
_FIELDS = "The applicant's fields so far, as in a PUT body."
_MISSING = "The fields still to be asked for. One that the person doesn't know is not among them."


class NewIntake(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"applicant_id": "A104"}]})

    applicant_id: ApplicantId | None = Field(
        None,
        description="The id to store the application under; by default a new one. "
        "A stored applicant must be in `intake`, and the chat starts from their record.",
    )


class MessageInput(JobInput):
    turn: int
    text: str
    currency: str | None  # of the policy that was active


class MessageOutcome(TypedDict):
    answer: str
    fields: dict[str, Value]
    missing: list[str]
    progress: float
    reading: Json  # what later turns build on


class IntakeMessage(Job):
    answer: str | None = Field(None, description="The chat's reply. Null until the job has completed.")
    fields: dict[str, Value] | None = Field(None, description=_FIELDS)
    missing: list[str] | None = Field(None, description=_MISSING)
    progress: float | None = Field(None, ge=0, le=1)


class Exchange(Frozen):
    id: str = Field(description="The message's.")
    status: JobStatus
    text: str
    answer: str | None


class Detail(Frozen):
    field: str
    label: str
    text: str | None = Field(description="Null while it is missing.")


class Intake(Frozen):
    id: str
    status: IntakeStatus
    applicant_id: str
    review_id: str | None = Field(
        description="Null until it is submitted, and always for the applicant's token."
    )
    fields: dict[str, Value] = Field(description=_FIELDS)
    missing: list[str] = Field(description=_MISSING)
    progress: float = Field(ge=0, le=1)
    details: list[Detail] = Field(description="The fields and what follows from them, worded for the person.")
    greeting: str = Field(description="What the chat says first. It ends with the first question.")
    transcript: list[Exchange] = Field(description=f"Oldest first. At most {MAX_TURNS}.")
    created_at: datetime
    expires_at: datetime = Field(description="Of the link. Keys can go on after it.")
    revoked_at: datetime | None
