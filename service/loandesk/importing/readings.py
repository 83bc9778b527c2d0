"""The values of one column."""

from operator import itemgetter
from typing import Any

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.importing.cell_parsers import Style, Value
from loandesk.importing.cells import read_cell
from loandesk.importing.grid import Cell
from loandesk.importing.outliers import is_code, is_unusual
from loandesk.importing.sources import Source

_REMEMBERED_CELLS = 4_000


class BadCell(Exception):
    def __init__(self, column: str, detail: str) -> None:
        self.column, self.detail = column, detail


class Readings(dict[Any, Value]):
    """One column's values by cell. Most cells repeat, and a look-up is far quicker than a reading."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.pick = itemgetter(*(header.place for header in source.headers))
        self._read = self._one if len(source.headers) == 1 else self._range

    def __missing__(self, cell: Any) -> Value:
        value = self._read(cell)
        if len(self) > _REMEMBERED_CELLS:
            self.clear()
        if not isinstance(cell, str) or len(cell) < 100:
            self[cell] = value
        return value

    def _one(self, cell: Cell, end: int = 0) -> Value:
        field, headers, style = self.source.field, self.source.headers, self.source.style
        try:
            value = read_cell(field, self.source.meaning(cell), style)
        except ValueError as error:
            raise BadCell(headers[end].label, str(error)) from None
        if value is None and field in REQUIRED:
            raise BadCell(headers[end].label, "must not be empty")
        return value

    def _range(self, cells: tuple[Cell, Cell]) -> Value:
        low, high = self._one(cells[0]), self._one(cells[1], 1)
        if low == high:
            return low
        for end in (low, high):  # an end that stands for "no score" leaves no range
            if is_code("credit_score", end) or is_unusual("credit_score", end):
                return end
        for header, end in zip(self.source.headers, (low, high), strict=True):
            if not isinstance(end, int | float):
                raise BadCell(header.label, "must be one number, like the other end of the range")
        try:
            return read_cell(self.source.field, f"{low}-{high}", Style())
        except ValueError as error:
            raise BadCell(self.source.headers[0].label, str(error)) from None
