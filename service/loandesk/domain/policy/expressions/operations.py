"""What each operation gives. None is unknown. On a range, an answer holds for every point, or is None."""

import operator
from calendar import monthrange
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from decimal import ROUND_FLOOR, Decimal
from functools import lru_cache
from typing import Any

from loandesk.domain.application import ranges
from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import ZERO, Comparison, Quantity, Range, between, ends, settled
from loandesk.domain.policy.expressions.expression import Expression

TESTS: Mapping[Comparison, Callable[[Any, Any], bool]] = {
    ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
NEGLIGIBLE = Decimal("1e-12")  # far below anything a record can hold, and far above a division's error
MOST_DIGITS = 18  # before or after the point; formulas that feed each other could otherwise grow for ever


def compared(sign: Comparison, one: Quantity, other: Quantity) -> bool | None:
    """Two numbers that differ only by a division's error are equal."""
    gap = one - other
    if isinstance(gap, Decimal):
        return TESTS[sign](gap if abs(gap) > NEGLIGIBLE else ZERO, ZERO)
    low, high = ((end if abs(end) > NEGLIGIBLE else ZERO, nudge) for end, nudge in ends(gap))
    return ranges.compare(between(low, high), sign, ZERO)


def needed_by(logic: Expression) -> tuple[int, Sequence[Expression]]:
    """`or`, `and` and `at_least` each need some number of their parts to hold."""
    if logic.operation == "at_least":
        return int(logic.operands[0].number or 0), logic.operands[1:]
    if logic.operation == "in":
        subject, *listed = logic.operands
        return 1, [Expression("==", "yes_no", (subject, each)) for each in listed]
    return 1 if logic.operation == "or" else len(logic.operands), logic.operands


def at_least(needed: int, *outcomes: bool | None) -> bool | None:
    if outcomes.count(True) >= needed:
        return True
    return None if len(outcomes) - outcomes.count(False) >= needed else False


def either(one: Value, other: Value) -> Value:
    """The answer of an `if` whose condition is unknown."""
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        return ranges.spanning([one, other])
    return one if one == other else None


def within_bounds(value: Value) -> Value:
    if isinstance(value, Decimal):
        if not value or value.adjusted() <= -MOST_DIGITS:
            return ZERO
        return value if value.adjusted() < MOST_DIGITS else None
    if isinstance(value, Range):
        finite = (end for end in (value.low, value.high) if end.is_finite())
        return value if all(within_bounds(end) == end for end in finite) else None
    return value


def _extreme(of_numbers: Callable[..., Any], of_ranges: Callable[..., Quantity]) -> Callable[..., Any]:
    return lambda *operands: of_ranges(operands) if Range in map(type, operands) else of_numbers(operands)


def _at_each_end(monotonic: Callable[..., Decimal]) -> Callable[..., Quantity]:
    def apply(value: Quantity, *rest: Decimal) -> Quantity:
        if isinstance(value, Decimal):
            return monotonic(value, *rest)
        return ranges.spanning(monotonic(end, *rest) for end in (value.low, value.high))

    return apply


def _round_down(amount: Decimal, step: Decimal) -> Decimal:
    return settled(amount / step).to_integral_value(ROUND_FLOOR) * step


def _months_between(start: Decimal, end: Decimal) -> Decimal:
    """Whole on the same day of a later month. In between, the days count as part of a month."""
    first, last = date.fromordinal(int(start)), date.fromordinal(int(end))
    days = monthrange(last.year, last.month)[1]
    days_over = last.day - min(first.day, days)  # a short month's last day stands for the 31st
    return (last.year - first.year) * 12 + last.month - first.month + Decimal(days_over) / 31


# Each is unknown as soon as one of its operands is, and is called only when none is.
ON_KNOWN: Mapping[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": ranges.divide,
    "not": operator.not_,
    "min": _extreme(min, ranges.least),
    "max": _extreme(max, ranges.greatest),
    "round_down": _at_each_end(_round_down),
    "year_of": lru_cache(maxsize=4096)(_at_each_end(lambda day: Decimal(date.fromordinal(int(day)).year))),
    "months_since": _at_each_end(_months_between),
}
