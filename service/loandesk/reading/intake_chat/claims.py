"""Checks that the words and values which a model reports are in the message. The meaning is the model's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from loandesk.domain.application.quantities import MIN_SCORE
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading, Unrecorded
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    KEPT,
    OF_A_CO_BORROWER,
    co_borrower_key,
    co_borrower_of,
    co_borrowers_in,
    field_of,
)
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal
from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.intake_chat.claimed_figures import MOST_A_WEEK, PERIODS, Claim, Refused, Typed
from loandesk.reading.intake_chat.figures import Figure, figures_in
from loandesk.reading.intake_chat.names import HIDDEN, as_typed
from loandesk.reading.intake_chat.statements import WORDED, Setting, Statement, reading_of
from loandesk.reading.intake_chat.values import usual_kind
from loandesk.reading.quoted_numbers import counts_in, numbers_in
from loandesk.reading.wordlists import finder

TAKE_HOME = "take_home_pay"
CO_BORROWER = "co_borrower_"
ACCEPTED = "accepted"
UNITS = (*PERIODS, "years", "months", "under_years", "since", "percent")

_ALIASES = {
    TAKE_HOME: "annual_income",
    "car_price": "property_value",
    "first_name": "name",
    "surname": "name",
}
_AFTER_TAX, _BEFORE_TAX = finder(r"take.?home in.?hand after_tax\w* net"), finder("gross before")
_HOW_MANY = {"hours_a_week": "an_hour", "days_a_week": "a_day"}
_IN_THE_PAST = "in_the_past"
# A model leaves a figure out more surely when it can say what the figure is instead.
_NOT_RECORDED = ("rent", "balance_owed", "savings", _IN_THE_PAST, "someone_elses", "only_a_question")
_MOST_ALIKE = 10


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
        for claim, co_borrower in zip(claims, self._co_borrowers(claims), strict=True):
            key = self._key(claim.field, co_borrower)
            try:
                if claim.field not in fields_for(self.setting.answers):
                    raise Refused("no such field")
                if not self._is_borne_out(claim):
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
        for key, held in self._added_to_and_named(claims):
            if _IN_THE_PAST in _fields_with(held, claims):
                statements.append(Statement(key, held.text, held, "subtract"))
        left_out = [*dict.fromkeys(refused), *self._left_out(statements, refused)]
        return reading_of(statements, self.setting, left_out), verdicts

    @cached_property
    def _typed(self) -> Typed:
        return Typed(self.message, self.earlier, self.setting.answers)

    @cached_property
    def _is_all_after_tax(self) -> bool:
        """Like its period, that is a part of the figure, if the message has only the one."""
        words = self.message.lower()
        return (
            len(self._typed.figures) == 1 and bool(_AFTER_TAX.search(words)) and not _BEFORE_TAX.search(words)
        )

    def may_be_a_correction(self, claims: Sequence[Claim]) -> bool:
        """Whether they add to a recorded value that the message repeats, and say nothing of that one."""
        return any(not _fields_with(held, claims) for _, held in self._added_to_and_named(claims))

    def _added_to_and_named(self, claims: Sequence[Claim]) -> Iterator[tuple[str, Figure]]:
        for key, held in self.setting.answers.values.items():
            if not isinstance(held, str) and {one.change for one in claims if one.field == key} == {"add"}:
                yield from [(key, one) for one in self._typed.figures if one.low == to_decimal(held)][:1]

    def _is_borne_out(self, claim: Claim) -> bool:
        """By its words, or else by its value."""
        value = claim.value or ""
        if self._typed.has_words_of(claim) or self._typed.figures_like(figures_in(value)):
            return True
        return not figures_in(value) and self._typed.quotable.place_of(value) is not None

    def _most_times(self, one: Statement, claim: Claim) -> int:
        """A model may repeat itself, but "two cards at 35 each" are two payments."""
        if one.figure is None:
            return 1
        others = counts_in(claim.words) - counts_in(one.figure.text) - {one.figure.low}
        counts = [int(count) for count in others if count < _MOST_ALIKE]
        return max(1, len(self._typed.figures_like([one.figure])), *counts)

    def _key(self, field: str, co_borrower: int) -> str:
        if field.startswith(CO_BORROWER):
            return co_borrower_key(co_borrower, field.removeprefix(CO_BORROWER))
        return _ALIASES.get(field, field)

    def _co_borrowers(self, claims: Sequence[Claim]) -> Iterator[int]:
        """Whom each claim would be about: the one last named, or else asked about, or else added last."""
        answers = self.setting.answers
        names = {n: answers.values.get(co_borrower_key(n, "name")) for n in co_borrowers_in(answers.values)}
        asked = co_borrower_of(answers.asked or "")
        current = max(names, default=0) if asked is None else asked
        named = [claim for claim in claims if claim.field == f"{CO_BORROWER}name" and claim.value]
        if named and asked is None:  # the name may come after the figures
            current = self._called(named[0], names, current)
        for claim in claims:
            if claim in named:
                current = self._called(claim, names, current)
                names[current] = names.get(current) or self._text(str(claim.value))
            yield current

    def _called(self, claim: Claim, names: Mapping[int, Value | None], current: int) -> int:
        """A name that is added is a new person's. Any other new name corrects the current one's."""
        typed = (self._text(str(claim.value)) or "").casefold().split()
        alike = [n for n, name in names.items() if name and str(name).casefold().split()[0] in typed]
        if alike or not names.get(current):
            return next(iter(alike), current)
        is_unclear = claim.change == "subtract" and len(names) > 1  # then nobody, rather than the wrong one
        is_second = not self.setting.answers.values.get(co_borrower_key(current, "name"))
        return max(names) + 1 if claim.change == "add" or is_unclear or is_second else current

    def _times_a_week(self, claims: Sequence[Claim]) -> dict[str | None, Decimal]:
        given = set().union(*(numbers_in(text) for text in (*self.earlier[-1:], self.message)))
        return {
            unit: figure.low
            for claim in claims
            if (unit := _HOW_MANY.get(claim.field))
            for figure in figures_in(claim.value or claim.words)[:1]
            if figure.low and figure.low in given and figure.low <= MOST_A_WEEK[unit]
        }

    def _statement(self, key: str, claim: Claim, times_a_week: dict[str | None, Decimal]) -> Statement:
        topic = self.setting.answers.topics.get(key)
        if topic is None:
            raise Refused("there are too many co-borrowers")
        if claim.change == "unknown":
            return Statement(key, change="unknown")
        value = claim.value or claim.words
        is_a_whole_score = topic.unit == "points" and any(
            (one.low or 0) >= MIN_SCORE for one in figures_in(value)
        )
        if (topic.unit in WORDED or is_a_whole_score) and claim.change == "subtract":
            return Statement(key, change="subtract")
        if topic.unit in WORDED:
            is_a_kind = usual_kind(key, value) or topic.unit != "text"
            words = value if is_a_kind else self._text(value, whole_name=field_of(key) == "name")
            # The reply repeats it, so it must be fit for the chat to say.
            if words is None or chat_violation(words):
                raise Refused("the value is not in the message")
            held = str(self.setting.answers.values.get("name", "")).split()
            if claim.field in ("first_name", "surname") and len(held) > 1 and " " not in words:
                words = " ".join([words, *held[1:]] if claim.field == "first_name" else [*held[:-1], words])
            known_as = str(self.setting.answers.values.get(key, ""))
            if key != field_of(key) and words.casefold() in known_as.casefold().split():
                words = known_as  # a first name says who is meant, and corrects nothing
            return Statement(key, words)
        figure = self._typed.figure_of(key, claim, value)
        is_start = topic.unit == "years" and (claim.unit == "since" or (figure.low or 0) > 1900)
        words = (
            (self._typed.quotable.find(value) or figure.text).removeprefix("since ")
            if is_start
            else figure.text
        )
        return Statement(
            key,
            words,
            None if is_start else figure,
            "set" if is_a_whole_score else claim.change,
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
        return self._typed.quotable.find(value)

    def _left_out(self, statements: Sequence[Statement], refused: Sequence[Unrecorded]) -> list[Unrecorded]:
        """Sums that went to no field. Ages, dates and phone numbers are never repeated."""
        held = self.setting.answers.values.values()
        used = {one.figure.low for one in statements if one.figure}
        used |= {to_decimal(value) for value in held if not isinstance(value, str)}
        sums = [one for one in self._typed.figures if one.has_scale or one.currency or "," in one.text]
        return [
            Unrecorded(why="unplaced", figure=one.text) for one in sums if one.low not in used and not refused
        ]


def _fields_with(figure: Figure, claims: Sequence[Claim]) -> list[str]:
    return [claim.field for claim in claims if figure.low in numbers_in(claim.value or claim.words)]
