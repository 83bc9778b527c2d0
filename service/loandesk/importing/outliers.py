"""Finds the rows in which a score, a percentage or a scaled amount is unlike the rest of its column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from loandesk.importing.cell_parsers import Value
from loandesk.importing.co_borrowers import personal_field
from loandesk.importing.grid import Broken, Cell
from loandesk.importing.numbers import CURRENCIES, PERCENT, read_quantity, shape_of
from loandesk.importing.row_lists import listed, note_row
from loandesk.importing.sources import Source

_Oddity = Literal["unusual", "code", "fraction", "in_full"]

_USUAL_RANGE = {
    "credit_score": (250, 900),
    "debt_to_income_ratio": (0, 100),
    "loan_to_value": (0, 200),
    "stable_income_years": (0, 50),
}
_PLAIN = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,20})?)(%?)")
_REMEMBERED_CELLS = 4_000
_IN_FULL = {1000: 100_000, 100_000: 10_000}  # by the least scale: a number so large needs no multiplying


def is_code(field: str, value: Value) -> bool:
    if not isinstance(value, int | float):
        return False
    if field == "credit_score":
        return value in (-1, 0, 1, 2, 3, 4, 5, 999, 9999)
    return field in ("debt_to_income_ratio", "loan_to_value") and not 0 <= value < 999


def is_unusual(field: str, value: Value) -> bool:
    if field not in _USUAL_RANGE or not isinstance(value, int | float):
        return False
    # A ratio of 2500 counts as unknown like 9999, but a column of them is 25% in the wrong unit.
    if is_code(field, value) and (value < 999 or str(value).startswith("999")):
        return False
    low, high = _USUAL_RANGE[field]
    return not low <= value <= high


def can_have_outliers(source: Source) -> bool:
    return source.kind in ("score", "percent") or (source.kind == "money" and source.style.scale >= 1000)


class Outliers:
    """Sees every cell of one column, before its decimal mark is known."""

    def __init__(self, source: Source) -> None:
        self._source, self._field = source, personal_field(source.field)
        self._scale = float(source.style.scale)
        self._may_be_fraction = source.kind == "percent" and self._scale == 1
        low, high = _USUAL_RANGE.get(self._field, (0, 100))
        self._surely_usual = max(low, 1), high
        self._rows: dict[_Oddity, list[int]] = defaultdict(list)
        self._known: dict[Cell, _Oddity | None] = {}

    def add(self, numbers: Sequence[int], cells: Sequence[Cell]) -> None:
        known = self._known
        if len(known) > _REMEMBERED_CELLS:
            known.clear()
        for number, cell in zip(numbers, cells, strict=True):
            if oddity := known[cell] if cell in known else self._judge(cell):
                note_row(self._rows[oddity], number)

    def _judge(self, cell: Cell) -> _Oddity | None:
        if isinstance(cell, str) and (plain := _PLAIN.fullmatch(cell)):  # most are, and this is far quicker
            return self._oddity(float(plain[1]), bool(plain[2]))
        if isinstance(cell, Broken) or (isinstance(cell, str) and len(cell) > 40):
            return None
        oddity = None
        with suppress(ValueError):
            mark = shape_of(cell) if isinstance(cell, str) and "," in cell else "point"
            number, words = read_quantity(cell, "point" if mark == "point" else "comma")
            # With other words, the cell is rejected or gives its own unit.
            if words <= (CURRENCIES if self._source.kind == "money" else PERCENT):
                oddity = self._oddity(float(number), bool(words & PERCENT))
        self._known[cell] = oddity
        return oddity

    def _oddity(self, number: float, is_signed: bool) -> _Oddity | None:
        if self._source.kind == "money":
            is_large = any(self._scale >= scale and number >= least for scale, least in _IN_FULL.items())
            return "in_full" if is_large else None
        value = number if is_signed else number * self._scale
        if self._surely_usual[0] <= value <= self._surely_usual[1]:
            return None
        if is_code(self._field, value):
            return "code"
        if is_unusual(self._field, value):
            return "unusual"
        return "fraction" if self._may_be_fraction and not is_signed and 0 < value < 1 else None

    def warnings(self) -> Iterator[str]:
        low, high = _USUAL_RANGE.get(self._field, (0, 0))
        what = {
            "code": "codes for no value, such as 9999, which count as unknown",
            "in_full": f"amounts that look written in full, and were still multiplied by {self._scale:,.0f}",
            "fraction": "a few numbers below 1, which were read as percent like the rest",
            "unusual": f"scores outside {low} to {high}, which count as unknown"
            if self._field == "credit_score"
            else f"ratios above {high}%, which were read as they stand",
        }
        has = "has" if len(self._source.headers) == 1 else "have"
        for oddity, rows in self._rows.items():
            if not (oddity == "fraction" and self._source.given.scale):
                yield f"{self._source.name} {has} {what[oddity]}: {listed(rows)}."
