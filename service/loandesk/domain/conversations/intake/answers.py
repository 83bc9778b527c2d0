"""What a person has told the chat so far, and how each message changes it."""

from typing import Literal

from pydantic import ConfigDict, Field

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.conversations.intake.readings import Grouping, MessageReading
from loandesk.domain.conversations.intake.request import Request
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    OF_A_CO_BORROWER,
    PROPERTY,
    TOPICS,
    Topic,
    co_borrower_key,
    co_borrowers_in,
    is_for_property,
    price_less,
    usually_asked,
)
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.ids import sha256
from loandesk.domain.values import Frozen, to_decimal, to_number

_BEHIND_THE_DOWN_PAYMENT = ("requested_amount", "property_value")


class Answers(Frozen):
    """An intake stores those that it began with."""

    model_config = ConfigDict(extra="ignore")

    format: Literal[1, 2] = 2
    values: dict[str, Value] = Field(default_factory=dict)
    unknown: tuple[str, ...] = ()
    asked: str | None = None  # the topic of the last question
    on_file: dict[str, Value] = Field(default_factory=dict)  # the stored record's, when the chat began
    answered: tuple[str, ...] = ()  # in the chat, with a value or without
    request: Request | None = None
    grouping: Grouping | None = None  # as the person writes large sums

    @classmethod
    def opened(cls, stored: str) -> "Answers":
        answers = cls.model_validate_json(stored)
        return answers.model_copy(update={"on_file": answers.values}) if answers.format == 1 else answers

    @property
    def topics(self) -> dict[str, Topic]:
        """All that can be answered."""
        topics = {**TOPICS, **(self.request.topics if self.request else {})}
        if self.request and self.request.question:
            topics[EXPLANATION] = Topic(
                label="Your answer to the lender",
                question=f"The lender asks: “{self.request.question}”",
                hint="Answer in your own words.",
                unit="text",
            )
        return topics

    @property
    def requested(self) -> list[str]:
        if self.request is None:
            return []
        return [*self.request.topics, *([EXPLANATION] if self.request.question else [])]

    @property
    def listed(self) -> list[str]:
        """The topics that apply to this application."""
        return list(dict.fromkeys([*usually_asked(self.values), *self._of_co_borrowers, *self.requested]))

    @property
    def missing(self) -> list[str]:
        only_requested = self.request and self.request.were_named
        usual = [*(REQUIRED if only_requested else usually_asked(self.values)), *self._of_co_borrowers]
        return list(
            dict.fromkeys(
                [key for key in self.requested if key not in self.answered]
                + [key for key in usual if key not in self.values and key not in self.unknown]
            )
        )

    @property
    def needed_to_submit(self) -> list[str]:
        """What nobody asked for by name doesn't hold up a program that submits at once."""
        is_optional = self.request and not self.request.were_named
        return self.model_copy(update={"request": None}).missing if is_optional else self.missing

    @property
    def progress(self) -> float:
        return round(1 - len(self.missing) / len(self.listed), 3)

    @property
    def with_down_payment(self) -> dict[str, Value]:
        down = price_less(self.values, "requested_amount")
        is_worked_out = down is not None and down >= 0 and is_for_property(self.values)
        return ({"down_payment": down or 0} if is_worked_out else {}) | self.values

    @property
    def version(self) -> str:
        """It changes when any detail does."""
        return sha256(repr((sorted(self.values.items()), self.unknown, self.missing)))[:32]

    def after(self, reading: MessageReading) -> "Answers":
        given = reading.values | {key: self._plus(key, more) for key, more in reading.added.items()}
        dropped = {*reading.removed, *reading.unknown, *self._outdated_by(given)}
        # Not knowing a fact doesn't take it from the lender.
        kept = {key: self.on_file[key] for key in reading.unknown if key in self.on_file}
        values = {key: value for key, value in self.values.items() if key not in dropped} | kept | given
        unknown = {*self.unknown, *reading.unknown} - {*values, *reading.removed}
        then = self.model_copy(
            update={
                "values": values,
                "unknown": tuple(key for key in self.topics if key in unknown),
                "answered": tuple(dict.fromkeys([*self.answered, *given, *reading.unknown])),
                "grouping": reading.grouping or self.grouping,
            }
        )
        ask_again = [one.field for one in reading.unrecorded if one.field in then.listed]
        return then.model_copy(update={"asked": next(iter(ask_again + then.missing), None)})

    @property
    def _of_co_borrowers(self) -> list[str]:
        return [co_borrower_key(n, field) for n in co_borrowers_in(self.values) for field in OF_A_CO_BORROWER]

    def _plus(self, key: str, more: float) -> int | float:
        held = self.values.get(key, 0)
        return to_number(
            max(to_decimal(0 if isinstance(held, str) else held) + to_decimal(more), to_decimal(0))
        )

    def _outdated_by(self, given: dict[str, Value]) -> set[str]:
        held, outdated = self.values, set()
        if any(
            name in held and given.get(name, held[name]) != held[name] for name in _BEHIND_THE_DOWN_PAYMENT
        ):
            outdated.add("down_payment")
        kinds = {loan_type_key(str(each["loan_type"])) for each in (held, given) if "loan_type" in each}
        if len(kinds) > 1 and not (is_for_property(held) and is_for_property(given)):
            outdated.update(PROPERTY)  # it is other security now
        if "employer" not in usually_asked(given):
            outdated.add("employer")
        return outdated
