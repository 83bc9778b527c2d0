"""Finds the figure of a model's claim in the message, however either of them wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.topics import field_of
from loandesk.domain.values import to_decimal
from loandesk.reading.intake_chat.figures import Figure, figures_in
from loandesk.reading.intake_chat.names import HIDDEN
from loandesk.reading.intake_chat.statements import Change
from loandesk.reading.intake_chat.values import RECURRING, TIMES_A_YEAR
from loandesk.reading.quoted_numbers import counts_in, numbers_in
from loandesk.reading.quotes import Quotable
from loandesk.reading.wording import spelled_out

PERIODS = (*TIMES_A_YEAR, "a_day", "an_hour")
MOST_A_WEEK = {"an_hour": 120, "a_day": 7}
_LEAST_QUOTED = 2 / 3  # of a quote's words
_MOST_WORKED_FROM = 10
_LEFT_OUT_SCALES = (3, 5, 6, 7)  # "make it 50", of 45 lakh


class Claim(NamedTuple):
    words: str
    field: str
    value: str | None
    unit: str | None
    change: Change


class Refused(Exception):
    """Its text says why, for the step's record."""


@dataclass(frozen=True)
class Typed:
    """What the person typed."""

    message: str
    earlier: Sequence[str]
    answers: Answers

    @cached_property
    def quotable(self) -> Quotable:
        return Quotable(self.message)

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.message)

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(spelled_out(self.message).split())

    def has_words_of(self, claim: Claim) -> bool:
        """Most of them will do, since a model mends the spelling of what it quotes."""
        quoted = spelled_out(claim.words).split()
        is_near = quoted and sum(word in self._words for word in quoted) >= _LEAST_QUOTED * len(quoted)
        return bool(is_near) or HIDDEN in claim.words or self.quotable.place_of(claim.words) is not None

    def figures_like(self, said: Sequence[Figure]) -> list[Figure]:
        values = {(one.low, one.high) for one in said if one.low is not None}
        return [one for one in self.figures if (one.low, one.high) in values]

    def figure_of(self, key: str, claim: Claim, value: str) -> Figure:
        """As it was typed, with the model's unit if none is written on it."""
        said = figures_in(value)
        if len(said) > 1 and claim.unit == "since":
            said = [one for one in said if (one.low or 0) > 1900]
        if len(said) > 1 and len(quoted := figures_in(claim.words)) == 1:
            said = quoted  # the value shows its working
        if len(said) != 1:
            raise Refused("the value is not one figure")
        unit = self._unit(key, claim.unit) or self._unit(key, said[0].unit)
        # One number out of a range would claim more than the person did.
        around = [one for one in self.figures if _is_within(said[0], one)]
        same = self.figures_like(said) or around or self._written_otherwise(key, claim, said[0])
        # A model that gets the zeros wrong has still pointed at the figure.
        pointed_at = [one for one in figures_in(claim.words) if _digits(one) == _digits(said[0])]
        same = same or self.figures_like(pointed_at)
        if not same:
            raise Refused("the value is not in the message")
        figure = next((one for one in same if one.unit == unit), same[0])
        if figure.unit or not unit:
            return figure
        suffix = "%" if unit == "percent" else f" {unit.replace('_', ' ')}"
        return figure._replace(unit=unit, text=figure.text + suffix)

    def _unit(self, key: str, unit: str | None) -> str | None:
        """Those that say nothing about this field are passed over."""
        kind = self.answers.topics[key].unit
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
        given = written | {one.low for one in self.figures if one.low is not None and one.high is None}
        kind = self.answers.topics[key].unit
        if kind in ("years", "months"):
            counts = counts_in(self.message) | ({Decimal(1)} if not written else set())  # "a year"
            given |= counts | {count * 12 for count in counts}
        if kind == "money":
            bare = [one.low for one in self.figures if one.low and one.low < 1000 and not one.has_scale]
            given |= {number.scaleb(power) for number in bare for power in _LEFT_OUT_SCALES}
        if self.has_words_of(claim):
            given |= {Decimal(0), *(_worked_out(claim.words) if kind == "money" else ())}
        if not written or claim.change == "subtract" or claim.unit in MOST_A_WEEK:
            given.update(*(numbers_in(text) for text in self.earlier))
            held = self.answers.values.get(key)
            given.update([to_decimal(held)] if isinstance(held, int | float) else [])
        is_a_band = (
            kind == "points" and said.high and any(number // 100 == said.high // 100 for number in given)
        )
        is_given = is_a_band or {said.low, said.high or said.low} <= given
        return [said._replace(currency=None)] if is_given else []


def _digits(figure: Figure) -> tuple[int, ...]:
    return (figure.low or Decimal(0)).normalize().as_tuple().digits


def _is_within(one: Figure, span: Figure) -> bool:
    return bool(one.low and span.low and span.high and not one.high and span.low <= one.low <= span.high)


def _worked_out(words: str) -> set[Decimal]:
    """A model is told not to calculate. If it does so all the same, and rightly, the result stands."""
    values = [one.low for one in figures_in(words)[:_MOST_WORKED_FROM] if one.low is not None]
    return {sum(values, Decimal(0)), *(first * second for first, second in combinations(values, 2))}
