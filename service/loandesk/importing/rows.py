"""The second pass over a file: turns each row into an applicant or a rejection."""

from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.importing.body import Body
from loandesk.importing.cells import Style, Value, read_cell
from loandesk.importing.columns import Source
from loandesk.importing.grid import Broken, Cell, unreadable
from loandesk.importing.ids import Tally, content_id

_REQUIRED = ("loan_type", "requested_amount")
_REMEMBERED_CELLS = 4_000


class Row(NamedTuple):
    row: int  # as a spreadsheet numbers it; in JSON, the record's place from 1; in JSON Lines, the line
    applicant: Applicant
    extra: Mapping[str, str]  # the text of each of `extra_columns`, under the name that was asked for


class Rejection(NamedTuple):
    row: int
    column: str | None  # None when the fault is the whole row's
    detail: str


class _BadCell(Exception):
    def __init__(self, column: str, detail: str) -> None:
        self.column, self.detail = column, detail


class _Readings(dict[Any, Value]):
    """One column's values by cell. Most cells repeat, and a look-up is far quicker than a reading."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._read = self._one if len(source.headers) == 1 else self._range

    def __missing__(self, cell: Any) -> Value:
        value = self._read(cell)
        if len(self) > _REMEMBERED_CELLS:
            self.clear()
        if not isinstance(cell, str) or len(cell) < 100:
            self[cell] = value
        return value

    def _one(self, cell: Cell, end: int = 0) -> Value:
        field, headers, _, style = self._source
        try:
            value = read_cell(field, cell, style)
        except ValueError as error:
            raise _BadCell(headers[end].label, str(error)) from None
        if value is None and field in _REQUIRED:
            raise _BadCell(headers[end].label, "must not be empty")
        return value

    def _range(self, cells: tuple[Cell, Cell]) -> Value:
        low, high = self._one(cells[0]), self._one(cells[1], 1)
        if low == high:
            return low
        for header, end in zip(self._source.headers, (low, high), strict=True):
            if not isinstance(end, int | float):
                raise _BadCell(header.label, "must be one number, like the other end of the range")
        try:
            return read_cell(self._source.field, f"{low}-{high}", Style())
        except ValueError as error:
            raise _BadCell(self._source.headers[0].label, str(error)) from None


def read_rows(
    body: Body, sources: list[Source], fixed: Mapping[str, Value], extra: Mapping[str, int], row_count: int
) -> Iterator[Row | Rejection]:
    readers = [(s.field, itemgetter(*(h.place for h in s.headers)), _Readings(s)) for s in sources]
    attributes = [name for name in (*fixed, *(s.field for s in sources)) if name.startswith(ATTRIBUTE_PREFIX)]
    id_column = next((s.headers[0].label for s in sources if s.field == "applicant_id"), None)
    first_rows, copies = Tally(row_count if id_column else 0), Tally(row_count)
    # Each value has passed its field's own validator, so the model needn't check it again.
    unchecked: dict[str, Any] = {"loan_type": "", "requested_amount": 0}
    blank = Applicant.model_construct(**unchecked)
    lines = iter(body)
    for number, cells in islice(lines, row_count):
        if isinstance(cells, Broken):
            yield Rejection(number, None, cells.detail)
            continue
        values: dict[str, Any] = dict(fixed)
        try:
            for field, pick, readings in readers:
                if (value := readings[pick(cells)]) is not None:
                    values[field] = value
        except _BadCell as bad:
            yield Rejection(number, bad.column, bad.detail)
            continue
        if "applicant_id" not in values:
            slot = copies.slot(made := content_id(values))
            copy = copies.numbers[slot] = copies.numbers[slot] + 1
            values["applicant_id"] = made if copy == 1 else f"{made}-{copy}"
        if id_column:
            slot = first_rows.slot(values["applicant_id"])
            if first := first_rows.numbers[slot]:
                yield Rejection(number, id_column, f"repeats the id of row {first}")
                continue
            first_rows.numbers[slot] = number
        if attributes:
            known = {
                name.removeprefix(ATTRIBUTE_PREFIX): values.pop(name) for name in attributes if name in values
            }
            values["attributes"] = known or None
        texts = {name: str(cells[place]).strip() for name, place in extra.items()} if extra else {}
        yield Row(number, blank.model_copy(update=values), texts)
    if next(lines, None):
        raise unreadable("The file grew while it was being read. Import it again when it is complete.")
