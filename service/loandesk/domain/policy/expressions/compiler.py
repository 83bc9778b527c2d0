"""Turns an expression into a function of one application's values. No text is ever run as code."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from operator import itemgetter
from typing import Any

from loandesk.domain.application.derivation import Values
from loandesk.domain.application.ranges import Comparison, Range, compare
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.expressions.operations import (
    ON_KNOWN,
    TESTS,
    at_least,
    compared,
    either,
    needed_by,
)

# Each expression's kind has been checked, which says more of its value than a type could.
Function = Callable[[Values], Any]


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
                return itemgetter(expression.name)
            case "in the policy's currency":
                return self.compile(operands[0]) if self.same_currency else lambda values: None
            case "is missing":
                return self.is_missing(operands[0].name)
            case "or" | "and" | "in" | "at_least":
                needed, parts = needed_by(expression)
                tests = [self.compile(each) for each in parts]
                return lambda values: at_least(needed, *[test(values) for test in tests])
            case "if":
                return _choice(*map(self.compile, operands))
            case ">=" | ">" | "<=" | "<" | "==" | "!=":
                return self._comparison(operation, *operands)
        return _of_known(ON_KNOWN[operation], [self.compile(each) for each in operands])

    def threshold_in(self, right: Expression) -> Decimal | None:
        """The number that is written there, unless it is an amount in another currency."""
        return right.number if self.same_currency or right.is_constant else None

    def _comparison(self, sign: Comparison, left: Expression, right: Expression) -> Function:
        if left.name in self.exact and (threshold := self.threshold_in(right)) is not None:
            return _limit(left.name, sign, threshold)
        test = TESTS[sign] if left.is_word else partial(compared, sign)
        return _of_known(test, [self.compile(left), self.compile(right)])


def _limit(name: str, sign: Comparison, threshold: Decimal) -> Function:
    test = TESTS[sign]

    def holds(values: Values) -> bool | None:
        value = values[name]
        if type(value) is Decimal:
            return test(value, threshold)
        return compare(value, sign, threshold) if isinstance(value, Range) else None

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


def _choice(condition: Function, then: Function, otherwise: Function) -> Function:
    def choose(values: Values) -> Any:
        if (holds := condition(values)) is None:
            return either(then(values), otherwise(values))
        return then(values) if holds else otherwise(values)

    return choose
