"""A table of a policy: the first row that matches gives its value.

Each column cuts its input into stretches within which every cell either matches or doesn't. A stretch keeps
the rows that match it as the bits of one number, so a look-up is a search and an AND for each column.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import UNBOUNDED, Quantity, Range, ends, settled
from loandesk.domain.policy.expressions.expression import Expression

MAX_COMBINATIONS = 20_000  # past this many ways for uncertain inputs to fall, a table is unknown

Cell = Literal["anything", "missing"] | tuple[Quantity | bool | str, ...]  # the values that it matches
Rows = int  # a set of rows: the first is the lowest bit


class Row(NamedTuple):
    number: int  # as the policy has it, from 1; a row of a grid has one of these for each of its columns
    written: tuple[str, ...]
    cells: tuple[Cell, ...]
    value: Expression


class Column:
    def __init__(self, input_: Expression, cells: Sequence[Cell], whole_numbers: bool) -> None:
        self.input = input_
        self.whole_numbers = whole_numbers
        self.anything = _rows(cell == "anything" for cell in cells)
        self.matching = lru_cache(maxsize=1024)(self._matching)
        self.missing = _rows(cell == "missing" for cell in cells)
        listed = [
            (1 << row, value) for row, cell in enumerate(cells) if isinstance(cell, tuple) for value in cell
        ]
        numbers = [(row, value) for row, value in listed if isinstance(value, Quantity)]
        self.edges = sorted({end for _, value in numbers for end, _ in ends(value) if end.is_finite()})
        # Below the first edge, on it, between it and the next, and so on.
        self.by_stretch = [self.anything] * (2 * len(self.edges) + 1)
        for row, value in numbers:
            for stretch in self.stretches_in(value):
                self.by_stretch[stretch] |= row
        self.by_word: dict[bool | str, Rows] = dict.fromkeys(
            (True, False) if input_.kind == "yes_no" else input_.choices, self.anything
        )
        for row, word in listed:
            if isinstance(word, bool | str):
                self.by_word[word] = self.by_word.get(word, self.anything) | row

    @property
    def subject(self) -> Expression:
        """The input as it is written, whatever its currency."""
        return self.input.operands[0] if self.input.kind == "money" else self.input

    def _matching(self, value: Value) -> Rows:
        """No rows, if the value is uncertain."""
        if isinstance(value, Decimal):
            return self.by_stretch[self._stretch_of(settled(value))]
        return 0 if value is None or isinstance(value, Range) else self.by_word.get(value, self.anything)

    def possible(self, value: Value, is_missing: bool | None) -> set[Rows]:
        """The rows that match, for each thing that an uncertain input could turn out to be."""
        if isinstance(value, Range):
            return {
                self.by_stretch[each] for each in self.stretches_in(settled(value)) if self.can_hold(each)
            }
        if value is not None:
            return {self.matching(value)}
        absent = {self.missing | self.anything} if self.missing and is_missing is not False else set()
        if absent and is_missing:
            return absent
        if not self.input.is_word:
            return absent | set(self.by_stretch)
        return absent | set(self.by_word.values()) | ({self.anything} if self.input.kind == "text" else set())

    def stretches_in(self, value: Quantity) -> range:
        (low, up), (high, down) = ends(value)
        first, last = self._stretch_of(low), self._stretch_of(high)
        return range(first + (up if first % 2 else 0), last + (down if last % 2 else 0) + 1)

    def values_in(self, first: int, last: int) -> Quantity:
        """From one stretch to another."""
        padded = [-UNBOUNDED, *self.edges, UNBOUNDED]
        low, high = padded[(first + 1) // 2], padded[last // 2 + 1]
        return low if low == high else Range(low, high, not first % 2, not last % 2)

    def can_hold(self, stretch: int) -> bool:
        """No whole number lies between 729 and 730."""
        if not self.whole_numbers or stretch % 2 or stretch in (0, len(self.by_stretch) - 1):
            return True
        return self.edges[stretch // 2] > int(self.edges[stretch // 2 - 1]) + 1

    def _stretch_of(self, value: Decimal) -> int:
        at = bisect_left(self.edges, value)
        return 2 * at + (at < len(self.edges) and self.edges[at] == value)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        used = (*(column.input for column in self.columns), *(row.value for row in self.rows))
        return tuple(dict.fromkeys(name for expression in used for name in expression.names))

    def candidates(self, inputs: Sequence[Value], missing: Sequence[bool | None]) -> set[int | None]:
        """The index of each row that may be the first to match. None means that it may be that none does."""
        states = {-1}
        for column, value, is_missing in zip(self.columns, inputs, missing, strict=True):
            possible = column.possible(value, is_missing)
            if len(states) * len(possible) > MAX_COMBINATIONS:
                return {None, *range(len(self.rows))}
            states = {state & rows for state in states for rows in possible}
        return {first_of(state) if state else None for state in states}


def first_of(rows: Rows) -> int:
    return (rows & -rows).bit_length() - 1


def _rows(matches: Iterable[bool]) -> Rows:
    return sum(1 << row for row, does in enumerate(matches) if does)
