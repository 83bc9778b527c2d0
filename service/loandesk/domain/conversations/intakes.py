"""Intakes and their messages, as callers read them."""

from datetime import datetime
from typing import Annotated, Literal, TypedDict

from pydantic import ConfigDict, Field, StrictBool, WithJsonSchema

from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.jobs import Job, JobInput, JobStatus
from loandesk.domain.values import Frozen, Json

MAX_TURNS = 60
MAX_EDITS = 200
MAX_EDITED_FIELDS = 60

Value = int | float | str
# The schema says that only these two hold more than a plain value.
Fields = Annotated[
    Json,
    WithJsonSchema(
        {
            "type": "object",
            "properties": {
                "co_borrowers": {"type": "array", "items": {"type": "object"}},
                "attributes": {"type": "object"},
            },
            "additionalProperties": {"anyOf": [{"type": "integer"}, {"type": "number"}, {"type": "string"}]},
        }
    ),
]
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
    keep_answers: StrictBool | None = Field(
        None,
        description="A new link ends the last one, and takes over its answers unless this is false.",
    )


class IntakeEdit(Frozen):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"fields": {"annual_income": 660000, "term_months": "25 years"}}]}
    )

    fields: Json = Field(
        max_length=MAX_EDITED_FIELDS,
        description="As in a PUT body, or as a person would type them. Null means “I don't know”.",
    )


class MessageInput(JobInput):
    turn: int
    text: str
    currency: str | None  # of sums that name none


class MessageOutcome(TypedDict):
    answer: str
    fields: Json
    missing: list[str]
    progress: float
    reading: Json  # what later turns build on


class IntakeMessage(Job):
    answer: str | None = Field(None, description="The chat's reply. Null until the job has completed.")
    fields: Fields | None = Field(None, description=_FIELDS)
    missing: list[str] | None = Field(None, description=_MISSING)
    progress: float | None = Field(None, ge=0, le=1)


class _Authored(Frozen):
    by: Literal["applicant", "staff"] = Field(
        description="Whether it came with the link's token, or with a key."
    )
    by_name: str | None = Field(description="The key's name. Null for the applicant's token.")


class Change(_Authored):
    """Answers that were set directly."""

    model_config = ConfigDict(title="IntakeChange")  # a generated client can't have two classes of one name

    after_turn: int = Field(description="How many messages came before it.")
    text: str


class Exchange(_Authored):
    id: str = Field(description="The message's.")
    status: JobStatus
    text: str
    answer: str | None


class Detail(Frozen):
    field: str
    label: str
    text: str | None = Field(description="Null while it is missing.")
    editable: bool = Field(False, description="Whether PATCH takes its `field`.")
    hint: str | None = None


class Intake(Frozen):
    id: str
    status: IntakeStatus
    replaced: bool = Field(description="A newer intake for the applicant has taken its place.")
    version: str = Field(description="It changes when a detail does. The `ETag` holds it too.")
    applicant_id: str
    review_id: str | None = Field(
        description="Null until it is submitted, and always for the applicant's token."
    )
    fields: Fields = Field(description=_FIELDS)
    missing: list[str] = Field(description=_MISSING)
    progress: float = Field(ge=0, le=1)
    details: list[Detail] = Field(description="The fields and what follows from them, worded for the person.")
    greeting: str = Field(description="What the chat says first. It ends with the first question.")
    question: str = Field(description="What it is asking now.")
    reason: str | None = Field(description="Why the applicant was reopened. Null for their token.")
    transcript: list[Exchange] = Field(description=f"Oldest first. At most {MAX_TURNS}.")
    changes: list[Change] = Field(description=f"Oldest first. At most {MAX_EDITS}.")
    created_at: datetime
    expires_at: datetime = Field(description="Of the link. Keys can go on after it.")
    revoked_at: datetime | None
