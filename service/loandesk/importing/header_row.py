"""Finds the header among a sheet's first rows, without taking an applicant's row for it."""

import re
from collections.abc import Sequence

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.importing.cell_parsers import is_blank_number
from loandesk.importing.column_map import ColumnMap
from loandesk.importing.first_release import was_read
from loandesk.importing.grid import Cell, is_blank
from loandesk.importing.headers import key_of, label_of, recognise
from loandesk.importing.limits import MAX_COLUMNS

_FIGURE = re.compile(r"\W{0,3}(?:rs\.? ?|[a-z]{3} |[a-z]{1,2}\$ ?)?[0-9]", re.IGNORECASE)
_ROWS_COMPARED = 20


def fields_named(cells: Sequence[Cell], column_map: ColumnMap) -> set[str]:
    """The fields that this row would supply, were it the header."""
    mapped = {key_of(name): field for field, entry in column_map.columns.items() for name in entry.columns}
    fields = set()
    for cell in cells[: MAX_COLUMNS + 1]:
        if cell and isinstance(cell, str) and (label := label_of(cell)):
            if field := mapped and mapped.get(key_of(label)):
                fields.add(field)
            elif (match := recognise(label)) and _tells_a_header(match.field):
                fields.add(match.field)
    return fields


def _tells_a_header(field: str) -> bool:
    """A title may well say `Branch` and `Application date`, and must not be taken for the header."""
    return was_read(field) or field.startswith(ATTRIBUTE_PREFIX)


def is_figure(cell: Cell) -> bool:
    return bool(_FIGURE.match(str(cell)))


def header_among(rows: list[list[Cell]], column_map: ColumnMap) -> int | None:
    """The header's place in `rows`, or None if there is no header."""
    named = [fields_named(cells, column_map) for cells in rows]
    best = named.index(max(named, key=len))
    if "requested_amount" in {*named[best], *column_map.fixed} and named[best]:
        return None if _is_a_row_by_chance(rows, best, column_map) else best
    # One known word proves little: ID is also Idaho, and a loan's purpose may be "Income".
    if len(named[best]) > 1 and sum(map(is_figure, rows[best])) < len(named[best]) - 1:
        return best
    filled = [sum(not is_blank(cell) for cell in cells) for cells in rows]
    wide = [at for at, count in enumerate(filled) if count * 2 > max(filled)]
    found = None
    for at in wide[:_ROWS_COMPARED]:  # the fullest row of words before the figures start
        below = rows[at + 1 : at + 1 + _ROWS_COMPARED]
        if not (
            _heads_figures(rows[at], below) if below else at == wide[0] and not any(map(is_figure, rows[at]))
        ):
            if found is not None:
                break
        elif found is None or (len(named[at]), filled[at]) > (len(named[found]), filled[found]):
            found = at
    return found


def _is_a_row_by_chance(rows: list[list[Cell]], at: int, column_map: ColumnMap) -> bool:
    """Someone's job may be "Principal". Then the row has figures, and that column has none."""
    cells = rows[at]
    places = [place for place, cell in enumerate(cells) if fields_named([cell], column_map)]
    if len(places) > 1 or not any(map(is_figure, cells)) or "requested_amount" in column_map.fixed:
        return False
    return len(rows) > 1 and not any(is_figure(row[places[0]]) for row in rows if places[0] < len(row))


def _heads_figures(cells: list[Cell], below: list[list[Cell]]) -> bool:
    """Whether this row has words where the rows below have figures, and shares no word with them."""
    words = figures = 0
    below = [row for row in below if row != cells]  # a header may be repeated
    for place, cell in enumerate(cells):
        column = [row[place] for row in below if place < len(row) and row[place]]
        if is_blank_number(cell):
            continue
        if is_figure(cell) or cell in column:
            figures += 1
        elif sum(map(is_figure, column)) * 2 >= len(column) > 0:
            words += 1
    return words > 2 * figures
