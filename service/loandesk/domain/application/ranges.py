"""Arithmetic on a number that is known only to lie in a range.

An answer always holds every value that the points inside its operands could give. An exact number stays a
plain Decimal, so `+`, `-` and `*` work on any mix of the two.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Context, Decimal
from typing import Literal, overload

UNBOUNDED = Decimal("Infinity")
ZERO = Decimal(0)
_TRUSTED_DIGITS = Context(prec=20)

Comparison = Literal[">=", ">", "<=", "<", "==", "!="]
End = tuple[Decimal, int]  # a number, nudged inwards by 1 or -1 when the range leaves it out


@dataclass(frozen=True, slots=True)
class Range:
    low: Decimal
    high: Decimal
    low_exclusive: bool = False
    high_exclusive: bool = False

    def __add__(self, other: "Quantity") -> "Quantity":
        (low, up), (high, down) = ends(other)
        return between(
            (self.low + low, self.low_exclusive or up), (self.high + high, self.high_exclusive or down)
        )

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low, self.high_exclusive, self.low_exclusive)

    def __sub__(self, other: "Quantity") -> "Quantity":
        return self + -other

    def __rsub__(self, other: Decimal) -> "Quantity":
        return -self + other

    def __mul__(self, other: "Quantity | int") -> "Quantity":
        if isinstance(other, Range):
            corners = [
                a * b if a and b else ZERO for a in (self.low, self.high) for b in (other.low, other.high)
            ]
            return spanning(corners)
        if other == 0:
            return ZERO
        return self._moved(self.low * other, self.high * other)

    __radd__ = __add__
    __rmul__ = __mul__

    def _moved(self, low: Decimal, high: Decimal) -> "Quantity":
        """Takes the new values of this range's two ends, which may have changed places."""
        if low <= high:
            return between((low, self.low_exclusive), (high, self.high_exclusive))
        return between((high, self.high_exclusive), (low, self.low_exclusive))


Quantity = Decimal | Range


def ends(value: Quantity) -> tuple[End, End]:
    if isinstance(value, Range):
        return (value.low, int(value.low_exclusive)), (value.high, -int(value.high_exclusive))
    return (value, 0), (value, 0)


def between(low: End, high: End) -> Quantity:
    return low[0] if low[0] == high[0] else Range(low[0], high[0], bool(low[1]), bool(high[1]))


def spanning(values: Iterable[Quantity]) -> Quantity:
    """The narrowest range that holds them all."""
    lows, highs = zip(*map(ends, values), strict=True)
    return between(min(lows), max(highs))


def least(values: Iterable[Quantity]) -> Quantity:
    lows, highs = zip(*map(ends, values), strict=True)
    return between(min(lows), min(highs))


def greatest(values: Iterable[Quantity]) -> Quantity:
    lows, highs = zip(*map(ends, values), strict=True)
    return between(max(lows), max(highs))


def divide(part: Quantity, whole: Quantity) -> Quantity | None:
    """None when the whole is zero, or may be."""
    if isinstance(whole, Decimal):
        if not whole:
            return None
        return part / whole if isinstance(part, Decimal) else part._moved(part.low / whole, part.high / whole)
    if whole.low <= 0 <= whole.high:
        return None
    return spanning(
        top / bottom if bottom.is_finite() else ZERO
        for top, _ in ends(part)
        for bottom in (whole.low, whole.high)
    )


@overload
def settled(value: Decimal) -> Decimal: ...
@overload
def settled(value: Quantity) -> Quantity: ...
def settled(value: Quantity) -> Quantity:
    """Without the last digits, where a division leaves its error. A third, times three, is one again."""
    if isinstance(value, Decimal):
        return _TRUSTED_DIGITS.plus(value)
    return value._moved(_TRUSTED_DIGITS.plus(value.low), _TRUSTED_DIGITS.plus(value.high))


def compare(value: Quantity, comparison: Comparison, limit: Decimal) -> bool | None:
    """True when every point of the value satisfies it, False when none does, and otherwise None."""
    (low, high), at = ends(value), (limit, 0)
    below, equal, above = (
        (True, False, True) if comparison == "!=" else (sign in comparison for sign in "<=>")
    )
    answers = {
        answer
        for answer, occurs in ((below, low < at), (equal, low <= at <= high), (above, high > at))
        if occurs
    }
    return answers.pop() if len(answers) == 1 else None
