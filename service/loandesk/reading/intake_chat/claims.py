"""Checks that the words and values which a model reports are in the message. The meaning is the model's."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading, Unrecorded
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    KEPT,
    OF_A_CO_BORROWER,
    co_borrower_key,
    co_borrowers_in,
    field_of,
)
from loandesk.domain.values import to_decimal
from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.intake_chat.figures import Figure, figures_in
from loandesk.reading.intake_chat.names import HIDDEN, as_typed
from loandesk.reading.intake_chat.statements import WORDED, Change, Setting, Statement, reading_of
from loandesk.reading.intake_chat.values import RECURRING, TIMES_A_YEAR, usual_kind
from loandesk.reading.quoted_numbers import counts_in, numbers_in
from loandesk.reading.quotes import Quotable
from loandesk.reading.wordlists import finder

TAKE_HOME = "take_home_pay"
CO_BORROWER = "co_borrower_"
ACCEPTED = "accepted"
PERIODS = (*TIMES_A_YEAR, "a_day", "an_hour")
UNITS = (*PERIODS, "years", "months", "under_years", "since", "percent")

_ALIASES = {
    TAKE_HOME: "annual_income",
    "car_price": "property_value",
    "first_name": "name",
    "surname": "name",
}
_AFTER_TAX, _BEFORE_TAX = finder(r"take.?home in.?hand after_tax\w* net"), finder("gross before")
_HOW_MANY = {"hours_a_week": "an_hour", "days_a_week": "a_day"}
# A model leaves a figure out more surely when it can say what the figure is instead.
_NOT_RECORDED = ("rent", "balance_owed", "savings", "in_the_past", "someone_elses", "only_a_question")
_MOST_A_WEEK = {"an_hour": 120, "a_day": 7}
_MOST_ALIKE = 10
_LEFT_OUT_SCALES = (3, 5, 6, 7)  # "make it 50", of 45 lakh


class Claim(NamedTuple):
    words: str
    field: str
    value: str | None
    unit: str | None
    change: Change


class Refused(Exception):
    """Its text says why, for the step's record."""


def fields_for(answers: Answers) -> list[str]:
    """What a model may say something about."""
    own = [key for key in (*KEPT, *answers.requested) if key not in ("currency", EXPLANATION)]
    others = [CO_BORROWER + field for field in OF_A_CO_BORROWER]
    return list(dict.fromkeys([*own, *_ALIASES, *_HOW_MANY, *others, *_NOT_RECORDED]))


def name_for_a_model(key: str) -> str:
    return key if key == field_of(key) else CO_BORROWER + field_of(key)


@dataclass(frozen=True)
class Exchange:
    """A message, and what came before it."""

    message: str
    earlier: Sequence[str]  # those that the model was shown, oldest first
    hidden_names: Sequence[str]
    setting: Setting

    def reading(self, claims: Sequence[Claim]) -> tuple[MessageReading, list[str]]:
        """With a verdict on each claim."""
        statements: list[Statement] = []
        refused, verdicts = [], []
        times_a_week = self._times_a_week(claims)
        co_borrower = self._co_borrower(claims)
        for claim in claims:
            key = self._key(claim.field, co_borrower)
            try:
                if claim.field not in fields_for(self.setting.answers):
                    raise Refused("no such field")
                if not self._is_quoted(claim) and not self._typed_like(figures_in(claim.value or "")):
                    key = ""  # nothing shows that the person spoke of it
                    raise Refused("the words are not in the message")
                if claim.field not in (*_HOW_MANY, *_NOT_RECORDED):
                    one = self._statement(key, claim, times_a_week)
                    if statements.count(one) < self._most_times(one, claim):
                        statements.append(one)
                verdicts.append(ACCEPTED)
            except Refused as why:
                verdicts.append(str(why))
                if key in self.setting.answers.topics and figures_in(claim.words):
                    refused.append(Unrecorded(why="unreadable", field=key))
        left_out = [*dict.fromkeys(refused), *self._left_out(statements, refused)]
        return reading_of(statements, self.setting, left_out), verdicts

    @cached_property
    def _quotable(self) -> Quotable:
        return Quotable(self.message)

    @cached_property
    def _figures(self) -> list[Figure]:
        return figures_in(self.message)

    @cached_property
    def _is_all_after_tax(self) -> bool:
        """Like its period, that is a part of the figure, if the message has only the one."""
        words = self.message.lower()
        return len(self._figures) == 1 and bool(_AFTER_TAX.search(words)) and not _BEFORE_TAX.search(words)

    def _is_quoted(self, claim: Claim) -> bool:
        return HIDDEN in claim.words or self._quotable.place_of(claim.words) is not None

    def _typed_like(self, said: Sequence[Figure]) -> list[Figure]:
        values = {(one.low, one.high) for one in said if one.low is not None}
        return [one for one in self._figures if (one.low, one.high) in values]

    def _most_times(self, one: Statement, claim: Claim) -> int:
        """A model may repeat itself, but "two cards at 35 each" are two payments."""
        if one.figure is None:
            return 1
        others = counts_in(claim.words) - counts_in(one.figure.text) - {one.figure.low}
        counts = [int(count) for count in others if count < _MOST_ALIKE]
        return max(1, len(self._typed_like([one.figure])), *counts)

    def _key(self, field: str, co_borrower: int) -> str:
        if field.startswith(CO_BORROWER):
            return co_borrower_key(co_borrower, field.removeprefix(CO_BORROWER))
        return _ALIASES.get(field, field)

    def _co_borrower(self, claims: Sequence[Claim]) -> int:
        """The one who is named, or else asked about, or else was added last. A new name is a new person."""
        answers = self.setting.answers
        names = {n: answers.values.get(co_borrower_key(n, "name")) for n in co_borrowers_in(answers.values)}
        is_asked = answers.asked and answers.asked != field_of(answers.asked)
        usual = int(str(answers.asked).split(".")[1]) if is_asked else max(names, default=0)
        named = next((claim for claim in claims if claim.field == f"{CO_BORROWER}name" and claim.value), None)
        if named is None or names.get(usual) is None:
            return usual
        typed = set((self._text(str(named.value)) or "").casefold().split())
        alike = [n for n, name in names.items() if str(name).casefold().split()[0] in typed]
        return next(iter(alike), max(names) + 1 if named.change == "add" else usual)

    def _times_a_week(self, claims: Sequence[Claim]) -> dict[str | None, Decimal]:
        given = set().union(*(numbers_in(text) for text in (*self.earlier[-1:], self.message)))
        return {
            unit: figure.low
            for claim in claims
            if (unit := _HOW_MANY.get(claim.field))
            for figure in figures_in(claim.value or claim.words)[:1]
            if figure.low and figure.low in given and figure.low <= _MOST_A_WEEK[unit]
        }

    def _statement(self, key: str, claim: Claim, times_a_week: dict[str | None, Decimal]) -> Statement:
        topic = self.setting.answers.topics.get(key)
        if topic is None:
            raise Refused("there are too many co-borrowers")
        if claim.change == "unknown":
            return Statement(key, change="unknown")
        value = claim.value or claim.words
        if topic.unit in WORDED:
            is_a_kind = usual_kind(key, value) or topic.unit != "text"
            words = value if is_a_kind else self._text(value, whole_name=field_of(key) == "name")
            # The reply repeats it, so it must be fit for the chat to say.
            if words is None or chat_violation(words):
                raise Refused("the value is not in the message")
            held = str(self.setting.answers.values.get("name", "")).split()
            if claim.field in ("first_name", "surname") and len(held) > 1 and " " not in words:
                words = " ".join([words, *held[1:]] if claim.field == "first_name" else [*held[:-1], words])
            return Statement(key, words)
        figure = self._figure(key, claim, value)
        is_start = topic.unit == "years" and (claim.unit == "since" or (figure.low or 0) > 1900)
        words = (
            (self._quotable.find(value) or figure.text).removeprefix("since ") if is_start else figure.text
        )
        return Statement(
            key,
            words,
            None if is_start else figure,
            claim.change,
            is_start,
            claim.unit == "under_years",
            claim.field == TAKE_HOME or (field_of(key) == "annual_income" and self._is_all_after_tax),
            times_a_week.get(figure.unit),
        )

    def _text(self, value: str, whole_name: bool = True) -> str | None:
        if whole_name or HIDDEN in value:
            typed = as_typed(value, self.message, self.hidden_names)
            if typed or HIDDEN in value:
                return typed
        return self._quotable.find(value)

    def _figure(self, key: str, claim: Claim, value: str) -> Figure:
        """As it was typed, with the model's unit if none is written on it."""
        said = figures_in(value)
        if len(said) > 1 and claim.unit == "since":
            said = [one for one in said if (one.low or 0) > 1900]
        if len(said) != 1:
            raise Refused("the value is not one figure")
        unit = self._unit(key, claim.unit) or self._unit(key, said[0].unit)
        same = self._typed_like(said) or self._written_otherwise(key, claim, said[0])
        # A model that gets the zeros wrong has still pointed at the figure.
        pointed_at = [one for one in figures_in(claim.words) if _digits(one) == _digits(said[0])]
        same = same or self._typed_like(pointed_at)
        if not same:
            raise Refused("the value is not in the message")
        figure = next((one for one in same if one.unit == unit), same[0])
        if figure.unit or not unit:
            return figure
        suffix = "%" if unit == "percent" else f" {unit.replace('_', ' ')}"
        return figure._replace(unit=unit, text=figure.text + suffix)

    def _unit(self, key: str, unit: str | None) -> str | None:
        """Those that say nothing about this field are passed over."""
        kind = self.setting.answers.topics[key].unit
        if kind in ("years", "months"):
            return {"under_years": "years", "years": "years", "months": "months"}.get(unit or "")
        return (
            unit
            if (unit in PERIODS and field_of(key) in RECURRING) or (unit == "percent" and kind != "points")
            else None
        )

    def _written_otherwise(self, key: str, claim: Claim, said: Figure) -> list[Figure]:
        """In words or another language, without its scale, or in the message that this one corrects."""
        written = numbers_in(self.message)
        given = written | {one.low for one in self._figures if one.low is not None and one.high is None}
        kind = self.setting.answers.topics[key].unit
        if kind in ("years", "months"):
            counts = counts_in(self.message) | ({Decimal(1)} if not written else set())  # "a year"
            given |= counts | {count * 12 for count in counts}
        if kind == "money":
            bare = [one.low for one in self._figures if one.low and one.low < 1000 and not one.has_scale]
            given |= {number.scaleb(power) for number in bare for power in _LEFT_OUT_SCALES}
        if self._is_quoted(claim):
            given.add(Decimal(0))
        if not written or claim.change == "subtract" or claim.unit in _MOST_A_WEEK:
            given.update(*(numbers_in(text) for text in self.earlier))
            held = self.setting.answers.values.get(key)
            given.update([to_decimal(held)] if isinstance(held, int | float) else [])
        is_a_band = (
            kind == "points" and said.high and any(number // 100 == said.high // 100 for number in given)
        )
        is_given = is_a_band or {said.low, said.high or said.low} <= given
        return [said._replace(currency=None)] if is_given else []

    def _left_out(self, statements: Sequence[Statement], refused: Sequence[Unrecorded]) -> list[Unrecorded]:
        """Sums that went to no field. Ages, dates and phone numbers are never repeated."""
        held = self.setting.answers.values.values()
        used = {one.figure.low for one in statements if one.figure}
        used |= {to_decimal(value) for value in held if not isinstance(value, str)}
        sums = [one for one in self._figures if one.has_scale or one.currency or "," in one.text]
        return [
            Unrecorded(why="unplaced", figure=one.text) for one in sums if one.low not in used and not refused
        ]


def _digits(figure: Figure) -> tuple[int, ...]:
    return (figure.low or Decimal(0)).normalize().as_tuple().digits
