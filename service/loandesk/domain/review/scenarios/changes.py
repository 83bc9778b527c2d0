"""Applies a scenario's `set` and `add` to a copy of the application. Nothing is stored."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import SHARED_FACTS
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.facts import Value
from loandesk.domain.application.field_types import MAX_NUMBER
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.application.ranges import ZERO
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.paths.drafts import record_changes
from loandesk.domain.review.scenarios.borrowers import joining, replaced, whose_figures, with_whose
from loandesk.domain.review.scenarios.names import NUMBERS, changeable_name, is_number
from loandesk.domain.review.scenarios.scenario import Impossible, pointer_to
from loandesk.domain.review.scenarios.stated_ratios import RATIOS, can_shift_debt_ratio, restated
from loandesk.domain.review.scenarios.wording import label_of, shown
from loandesk.domain.values import Json, to_decimal, to_number

BORROWERS = "co_borrowers"
# Outside these, a record's number is a code for "no value".
BOUNDS = {"credit_score": (MIN_SCORE, MAX_SCORE)} | dict.fromkeys(RATIOS, (ZERO, Decimal(998)))


class Changed(NamedTuple):
    evaluation: Evaluation
    changes: tuple[str, ...] = ()  # each in words that follow "With"
    assumptions: tuple[str, ...] = ()


def changed(before: Evaluation, to_set: Mapping[str, Any], to_add: Mapping[str, Any]) -> Changed:
    """Raises Impossible."""
    if not (to_set or to_add):
        return Changed(before)
    edit = _Edit(before)
    for pointer, written, value in _entries("set", to_set):
        edit.set(pointer, written, value)
    for pointer, written, value in _entries("add", to_add):
        edit.add(pointer, written, value)
    return edit.finished()


def present_value(evaluation: Evaluation, name: str) -> Value:
    """What a change starts from: the first borrower's own figure, and the rate that the payment is at."""
    if name in SHARED_FACTS and evaluation.applicant.co_borrowers:
        return evaluation.with_fields({BORROWERS: None}).values[name]
    values = evaluation.values
    if name == "down_payment" and values[name] is None:
        price, amount = values["property_value"], to_decimal(evaluation.applicant.requested_amount)
        return max(price - amount, ZERO) if isinstance(price, Decimal) else ZERO
    return values[RATE_IN_FORCE if name == "interest_rate" else name]


def _entries(part: str, given: Mapping[str, Any]) -> list[tuple[str, str, Any]]:
    """The lender's facts may be given by name, or inside `attributes` as in a record."""
    found = []
    for written, value in given.items():
        pointer = pointer_to(part, written)
        if written != "attributes":
            found.append((pointer, written, value))
        elif isinstance(value, dict):
            found += [
                (pointer_to(pointer[1:], own), f"attributes.{own}", each) for own, each in value.items()
            ]
        else:
            raise Impossible(pointer, "The attributes must be an object of names and values.")
    return found


class _Edit:
    def __init__(self, before: Evaluation) -> None:
        self.before = self.now = before
        self.added: dict[str, Decimal | None] = {}  # for each changed fact; None if it was set
        self.pointers: dict[str, str] = {}
        self.about_borrowers: list[str] = []
        self.assumptions: list[str] = []
        self.debt_on_top = ZERO  # of debts that the record doesn't give

    def set(self, pointer: str, written: str, value: object) -> None:
        if written == BORROWERS:
            self._put(pointer, BORROWERS, value)
            self.about_borrowers.append(replaced(self.now))
            return
        name = changeable_name(self.now.loan, written, pointer)
        self._put(pointer, name, value)
        self.added[name], self.pointers[name] = None, pointer

    def add(self, pointer: str, written: str, value: object) -> None:
        if written in (BORROWERS, "co_borrower"):
            new = joining(self.now, value, pointer)
            self._put(pointer, BORROWERS, [*self.now.applicant.record().get(BORROWERS, ()), *new.records])
            self.about_borrowers += new.changes
            self.assumptions += new.assumptions
            return
        name = changeable_name(self.now.loan, written, pointer)
        label, present = label_of(self.now, name), present_value(self.now, name)
        if not is_number(self.now.loan, name):
            raise Impossible(pointer, f"The {label} is not a number, so it can only be set.")
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MAX_NUMBER:
            raise Impossible(pointer, f"What is added to the {label} must be a number, up to {MAX_NUMBER:,}.")
        step = to_decimal(value)
        if isinstance(present, Decimal) and present + step < 0 and name in NUMBERS:
            raise Impossible(pointer, f"That would take the {label} below zero.")
        if isinstance(present, Decimal):
            self._put(pointer, name, to_number(round(present + step, 9)))
        elif present is None and name == "monthly_debt" and can_shift_debt_ratio(self.now):
            self.debt_on_top += step
        else:
            state = "not known" if present is None else "only a range"
            raise Impossible(
                pointer, f"The {label} is {state}, so it can't be raised or lowered. Give it whole."
            )
        self.added[name] = None if self.added.get(name, ZERO) is None else step + (self.added.get(name) or 0)
        self.pointers[name] = pointer

    def finished(self) -> Changed:
        changes = [*map(self._in_words, self.added), *self.about_borrowers]
        moved = {*self.added, *self._keep_the_price(), *(SHARED_FACTS if self.about_borrowers else ())}
        after, about_ratios = restated(self.before, self.now, moved, self.debt_on_top)
        assumptions = (*self.assumptions, *whose_figures(after, self.added), *about_ratios)
        return Changed(after, tuple(changes), assumptions)

    def _keep_the_price(self) -> list[str]:
        """Whoever borrows less for the same property puts more down, and the other way round."""
        before, moved = (
            self.before,
            self.added.keys() & {"requested_amount", "down_payment", "property_value"},
        )
        down, amount = present_value(before, "down_payment"), to_decimal(before.applicant.requested_amount)
        if len(moved) != 1 or "property_value" in moved or not isinstance(down, Decimal):
            return []
        [name] = moved
        other = "down_payment" if name == "requested_amount" else "requested_amount"
        if not isinstance(given := self.now.values[name], Decimal) or before.values[other] is None:
            return []
        rest = max(amount + down - given, ZERO)
        if other == "requested_amount" and not rest:
            raise Impossible(self.pointers[name], "The down payment must leave something to borrow.")
        self._put(self.pointers[name], other, to_number(rest))
        if before.values["down_payment"] is None and before.values["property_value"] is None:
            self.assumptions.append("The record has no down payment, so all of this one comes off the loan.")
        new = shown(self.now, other, rest)
        self.assumptions.append(f"The price stays the same, so the {label_of(before, other)} becomes {new}.")
        return [other]

    def _put(self, pointer: str, name: str, value: object) -> None:
        now = self.now
        label = "co-borrowers" if name == BORROWERS else label_of(now, name)
        fields: Json = record_changes(now.applicant, now.loan, {name: value})
        try:
            self.now = now.of(Applicant.model_validate(now.applicant.record() | fields))
        except ValidationError as error:
            fault = error.errors()[0]
            inside = "".join(f"/{str(part)[:80]}" for part in fault["loc"][1:])
            raise Impossible(pointer + inside, _why_invalid(label, fault["msg"])) from None
        if name == BORROWERS or value is None or name not in self.now.plan.readers:
            return
        is_code = (
            name in BOUNDS
            and isinstance(value, int | float)
            and not BOUNDS[name][0] <= value <= BOUNDS[name][1]
        )
        if is_code:
            raise Impossible(pointer, f"The {label} must be between {BOUNDS[name][0]} and {BOUNDS[name][1]}.")
        if "attributes" in fields and self.now.values[name] is None:
            raise Impossible(pointer, f"The {label} must be {_wanted(now, name)}.")

    def _in_words(self, name: str) -> str:
        now, step = self.now, self.added[name]
        label = with_whose(now if now.applicant.co_borrowers else self.before, name)
        if now.loan.declaration_of(name).unit == "text":
            return f"the {label} set to {getattr(now.applicant, name) or 'unknown'}"
        value = present_value(now, name) if name in now.plan.readers else None
        if step is None:
            return f"the {label} {'at' if isinstance(value, Decimal) else 'set to'} {shown(now, name, value)}"
        by = f"{'down' if step < 0 else 'up'} by {shown(now, name, abs(step))}"
        return f"the {label} {by}" + ("" if value is None else f" to {shown(now, name, value)}")


def _why_invalid(label: str, message: str) -> str:
    if message.startswith("Value error, "):
        return f"The {label} {message.removeprefix('Value error, ')}."
    return f"The {label} can't be used as given: {message[0].lower()}{message[1:]}."


def _wanted(evaluation: Evaluation, name: str) -> str:
    declared = evaluation.loan.declaration_of(name)
    by_unit = {
        "choice": f"one of {', '.join(declared.choices)}",
        "yes_no": "true or false",
        "date": "a date, written as 2026-03-31",
    }
    return by_unit.get(declared.unit, "a number")
