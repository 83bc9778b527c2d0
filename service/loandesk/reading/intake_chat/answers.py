"""What a person has told the chat so far, and how each message changes it."""

from typing import Literal

from pydantic import ConfigDict, Field

from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import Frozen, Json
from loandesk.reading.intake_chat.fields import KEPT, PROPERTY, is_for_property, price_less, wanted

Why = Literal[
    "unplaced",  # a figure that belongs to no field for sure
    "unreadable",
    "several",  # a range, or two values
    "difference",  # "5 lakh more"
    "currency",
    "too_many",  # figures in one message
    "required",
    "to_change",  # they named a field to change, and no value
]
# Figures in a record, and the fields that they rest on.
_RESTS_ON = {
    "debt_to_income_ratio": {"annual_income", "monthly_debt", "requested_amount", "term_months"},
    "loan_to_value": {"requested_amount", "property_value"},
    "down_payment": {"requested_amount", "property_value"},
}


class Unrecorded(Frozen):
    """Something that was said and not recorded. The reply says so."""

    why: Why
    field: str | None = None
    figure: str | None = None


class MessageReading(Frozen):
    """What one message says. It is stored as JSON, so its keys must not change."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    format: Literal[1] = 1
    values: dict[str, Value] = Field(default_factory=dict)
    unknown: tuple[str, ...] = ()  # "I don't know"
    unrecorded: tuple[Unrecorded, ...] = Field((), validation_alias="doubts", serialization_alias="doubts")


class Answers(Frozen):
    format: Literal[1] = 1
    values: dict[str, Value] = Field(default_factory=dict)
    unknown: tuple[str, ...] = ()
    asked: str | None = None  # the field of the last question
    latest: tuple[str, ...] = ()  # what "make that 50 lakh" may be about

    @classmethod
    def from_record(cls, record: Json, unknown: tuple[str, ...] = ()) -> "Answers":
        """Takes only the chat's own fields: notes and the lender's facts are not the applicant's to see."""
        values = {name: record[name] for name in KEPT if name in record}
        return cls(values=values, unknown=tuple(n for n in unknown if n not in values)).after(
            MessageReading()
        )

    @property
    def missing(self) -> list[str]:
        return [name for name in wanted(self.values) if name not in self.values and name not in self.unknown]

    @property
    def progress(self) -> float:
        return round(1 - len(self.missing) / len(wanted(self.values)), 3)

    @property
    def fields(self) -> dict[str, Value]:
        """As in a PUT body. The debt ratio is left for the review to derive, at its own policy's rate."""
        fields = dict(self.values)
        down = price_less(fields, "requested_amount")
        if down is not None and down >= 0 and is_for_property(fields):
            fields.setdefault("down_payment", down)
        return {name: fields[name] for name in KEPT if name in fields}

    def after(self, reading: MessageReading) -> "Answers":
        dropped = {*reading.unknown, *_outdated(self.values, self.values | reading.values)}
        if is_for_property(self.values) and not is_for_property(reading.values):
            dropped.update(PROPERTY)
        if "employer" not in wanted(reading.values):
            dropped.add("employer")
        values = {name: value for name, value in self.values.items() if name not in dropped} | reading.values
        unknown = tuple(
            name for name in KEPT if name in self.unknown + reading.unknown and name not in values
        )
        then = Answers(values=values, unknown=unknown, latest=tuple(reading.values) or self.latest)
        ask_again = [one.field for one in reading.unrecorded if one.field in wanted(values)]
        return then.model_copy(update={"asked": next(iter(ask_again + then.missing), None)})

    def onto(self, record: Json, began_with: "Answers") -> Json:
        """The stored record with what this chat changed. Edits to other fields in the meantime stay."""
        before, fields = began_with.values, self.fields
        changed = {name: value for name, value in fields.items() if before.get(name) != value}
        merged = {name: value for name, value in record.items() if name in fields or name not in before}
        merged |= changed
        outdated = _outdated(record, merged) - changed.keys()
        return {name: value for name, value in merged.items() if name not in outdated}


def _outdated(before: Json, after: Json) -> set[str]:
    """A stated ratio is used as given, so it must go when a figure behind it changes."""
    changed = {name for name, value in before.items() if after.get(name) != value}
    return {name for name, sources in _RESTS_ON.items() if sources & changed}
