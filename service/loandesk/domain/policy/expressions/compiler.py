"""Turns an expression into a function of an application's values. No text is ever run as code.

Each function gives None for unknown. On a range, its answer holds for every point, or is None.
"""

import operator
from calendar import monthrange
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from decimal import ROUND_FLOOR, Decimal
from typing import Any

from loandesk.domain.application import ranges
from loandesk.domain.application.derivation import Values
from loandesk.domain.application.ranges import ZERO, Comparison, Quantity, Range, between, ends, settled
from loandesk.domain.policy.expressions.expression import Expression

# Each expression's kind has been checked, which says more of its value than a type could.
Function = Callable[[Values], Any]

_TESTS: Mapping[Comparison, Callable[[Any, Any], bool]] = {
    ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_NEGLIGIBLE = Decimal("1e-12")  # far below anything a record can hold, and far above a division's error


class Compiler:
    def __init__(
        self, same_currency: bool, is_missing: Callable[[str], Function], exact: frozenset[str]
    ) -> None:
        """`exact` names the values to compare as they are. The others may hold a division's error."""
        self.same_currency = same_currency
        self.is_missing = is_missing
        self.exact = exact

    def compile(self, expression: Expression) -> Function:
        operation, operands = expression.operation, expression.operands
        match operation:
            case "constant":
                fixed = expression.constant
                return lambda values: fixed
            case "name":
                return operator.itemgetter(expression.name)
            case "in the policy's currency":
                return self.compile(operands[0]) if self.same_currency else lambda values: None
            case "is missing":
                return self.is_missing(operands[0].name)
            case "in":
                equals = [self._comparison("==", operands[0], each) for each in operands[1:]]
                return _any_or_all(equals, decisive=True)
            case ">=" | ">" | "<=" | "<" | "==" | "!=":
                return self._comparison(operation, *operands)
        functions = [self.compile(each) for each in operands]
        match operation:
            case "or" | "and":
                return _any_or_all(functions, decisive=operation == "or")
            case "at_least":
                return _at_least(int(operands[0].number or 0), functions[1:])
            case "if":
                return _choice(*functions)
        return _of_known(_OPERATIONS[operation], functions)

    def _comparison(self, sign: Comparison, left: Expression, right: Expression) -> Function:
        test = _TESTS[sign]
        if left.kind in ("yes_no", "choice", "text"):
            return _of_known(test, [self.compile(left), self.compile(right)])
        if left.name in self.exact and right.number is not None and (self.same_currency or right.is_constant):
            return _limit(left.name, sign, right.number)

        def compare(one: Quantity, other: Quantity) -> bool | None:
            gap = one - other
            if type(gap) is Decimal:
                return test(gap if abs(gap) > _NEGLIGIBLE else ZERO, ZERO)
            low, high = ((end if abs(end) > _NEGLIGIBLE else ZERO, nudge) for end, nudge in ends(gap))
            return ranges.compare(between(low, high), sign, ZERO)

        return _of_known(compare, [self.compile(left), self.compile(right)])


def _limit(name: str, sign: Comparison, threshold: Decimal) -> Function:
    test = _TESTS[sign]

    def holds(values: Values) -> bool | None:
        value = values[name]
        if type(value) is Decimal:
            return test(value, threshold)
        return ranges.compare(value, sign, threshold) if isinstance(value, Range) else None

    return holds


def _of_known(operation: Callable[..., Any], functions: Sequence[Function]) -> Function:
    """Unknown as soon as one operand is."""
    if len(functions) == 2:
        first, second = functions

        def of_two(values: Values) -> Any:
            if (one := first(values)) is None or (other := second(values)) is None:
                return None
            return operation(one, other)

        return of_two

    def of_all(values: Values) -> Any:
        operands = []
        for function in functions:
            if (operand := function(values)) is None:
                return None
            operands.append(operand)
        return operation(*operands)

    return of_all


def _any_or_all(tests: Sequence[Function], decisive: bool) -> Function:
    """One true settles an `or`, and one false an `and`, whatever else is unknown."""

    def holds(values: Values) -> bool | None:
        answer: bool | None = not decisive
        for test in tests:
            outcome: bool | None = test(values)
            if outcome is decisive:
                return decisive
            if outcome is None:
                answer = None
        return answer

    return holds


def _at_least(needed: int, tests: Sequence[Function]) -> Function:
    def holds(values: Values) -> bool | None:
        outcomes = [test(values) for test in tests]
        if outcomes.count(True) >= needed:
            return True
        return None if len(outcomes) - outcomes.count(False) >= needed else False

    return holds


def _choice(condition: Function, then: Function, otherwise: Function) -> Function:
    def choose(values: Values) -> Any:
        if (holds := condition(values)) is not None:
            return then(values) if holds else otherwise(values)
        one, other = then(values), otherwise(values)
        if isinstance(one, Quantity) and isinstance(other, Quantity):
            return ranges.spanning([one, other])
        return one if one == other else None

    return choose


def _extreme(of_numbers: Callable[..., Any], of_ranges: Callable[..., Quantity]) -> Callable[..., Any]:
    return lambda *operands: of_ranges(operands) if Range in map(type, operands) else of_numbers(operands)


def _at_each_end(monotonic: Callable[..., Decimal]) -> Callable[..., Quantity]:
    def apply(value: Quantity, *rest: Decimal) -> Quantity:
        if isinstance(value, Decimal):
            return monotonic(value, *rest)
        return ranges.spanning(monotonic(end, *rest) for end in (value.low, value.high))

    return apply


def _round_down(amount: Decimal, step: Decimal) -> Decimal:
    steps = settled(amount / step)
    assert isinstance(steps, Decimal)
    return steps.to_integral_value(ROUND_FLOOR) * step


def _months_between(start: Decimal, end: Decimal) -> Decimal:
    """Whole on the same day of a later month. In between, the days count as part of a month."""
    first, last = date.fromordinal(int(start)), date.fromordinal(int(end))
    days = monthrange(last.year, last.month)[1]
    days_over = last.day - min(first.day, days)  # a short month's last day stands for the 31st
    return (last.year - first.year) * 12 + last.month - first.month + Decimal(days_over) / 31


_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": ranges.divide,
    "not": operator.not_,
    "min": _extreme(min, ranges.least),
    "max": _extreme(max, ranges.greatest),
    "round_down": _at_each_end(_round_down),
    "year_of": _at_each_end(lambda day: Decimal(date.fromordinal(int(day)).year)),
    "months_since": _at_each_end(_months_between),
}
