"""Applies one operation to a whole column of values, by the fastest way that the column allows."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import Range
from loandesk.domain.policy.expressions.operations import MOST_DIGITS, within_bounds

Column = list[Any]  # a value for each application


def at_once(operation: Callable[..., Any], *columns: Iterable[Any]) -> Column | None:
    """None if a value is unknown or a range, or is divided by zero."""
    try:
        return list(map(operation, *columns))
    except (TypeError, ArithmeticError):
        return None


def of_known(operation: Callable[..., Any], columns: Sequence[Column]) -> Column:
    """Unknown wherever an operand is. The usual widths are written out, since that is much faster."""
    if len(columns) == 1:
        return [None if value is None else operation(value) for value in columns[0]]
    if len(columns) == 2:
        pairs = zip(*columns, strict=True)
        return [None if one is None or other is None else operation(one, other) for one, other in pairs]
    if len(columns) == 3:
        triples = zip(*columns, strict=True)
        return [None if a is None or b is None or c is None else operation(a, b, c) for a, b, c in triples]
    return [
        None if any(each is None for each in row) else operation(*row) for row in zip(*columns, strict=True)
    ]


def unknown_in(column: Column) -> list[int]:
    return [place for place, value in enumerate(column) if value is None]


def converted(given: Column, convert: Callable[[Any], Value], takes_integers: bool) -> Column:
    types, sample = set(map(type, given)), given[:200]
    if takes_integers and types == {int} and len(set(sample)) * 2 > len(sample):  # too varied to look up
        return list(map(Decimal, given))
    if bool in types and types & {int, float}:  # True and 1 would be one key
        return [None if each is None else convert(each) for each in given]
    return list(map({each: convert(each) for each in set(given) - {None}}.get, given))


def bounded(column: Column) -> Column:
    sizes = set(
        at_once(Decimal.adjusted, column)
        or [
            value.adjusted() if type(value) is Decimal else MOST_DIGITS * (type(value) is Range)
            for value in column
        ]
    )
    return column if all(abs(size) < MOST_DIGITS for size in sizes) else list(map(within_bounds, column))
