"""What one message or one edit says. These are stored as JSON, so their keys must not change."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import Frozen

Grouping = Literal["lakhs", "thousands"]
Why = Literal[
    "not_understood",  # the whole message
    "unplaced",  # a figure that went to no field
    "unreadable",
    "several",  # a range, or two values
    "difference",  # "5 lakh more", with nothing to add it to
    "currency",
    "required",
    "take_home",
    "hours",  # pay by the hour or the day, without how many
    "too_many",  # only in older readings, as is the next
    "to_change",
]


class Unrecorded(Frozen):
    """Something that was said and not recorded. The reply says so."""

    why: Why
    field: str | None = None
    figure: str | None = None


class MessageReading(Frozen):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    format: Literal[1, 2] = 2
    values: dict[str, Value] = Field(default_factory=dict)
    # Kept as differences, since an earlier message may end after this one was read.
    added: dict[str, int | float] = Field(default_factory=dict)
    unknown: tuple[str, ...] = ()  # "I don't know"
    removed: tuple[str, ...] = ()
    unrecorded: tuple[Unrecorded, ...] = Field((), validation_alias="doubts", serialization_alias="doubts")
    workings: dict[str, str] = Field(default_factory=dict)  # how code came to a value
    grouping: Grouping | None = None


class Edit(Frozen):
    """Answers that were set directly."""

    after_turn: int
    by: str | None  # the key's name; None for the applicant's link
    at: datetime
    reading: MessageReading
