"""Tells from a column's numbers whether a time in work is more likely in months than in years."""

from collections.abc import Callable, Sequence
from decimal import Decimal


def looks_like_months(numbers: Sequence[Decimal]) -> bool:
    """`numbers` are above zero. One long career, or one slip, is not enough."""

    def hold_for(share: float, test: Callable[[Decimal], bool]) -> bool:
        return sum(map(test, numbers)) >= max(2, share * len(numbers))

    # Few have worked for 42 years, and people round months, but not years, to twelves and sixes.
    return (
        hold_for(0.08, lambda number: number > 42)
        or hold_for(0.03, lambda number: number > 55)
        or (len(set(numbers)) > 1 and hold_for(1, lambda number: number % 12 == 0))
        or (len(set(numbers)) > 2 and max(numbers) >= 18 and hold_for(0.7, lambda number: number % 6 == 0))
    )
