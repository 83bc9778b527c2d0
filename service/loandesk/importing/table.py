"""Finds the table in a file: the right sheet, and its header below any titles."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.column_map import ColumnMap
from loandesk.importing.first_release import was_read
from loandesk.importing.grid import Cell, Grid, unreadable
from loandesk.importing.headers import UNIT_WORDS, key_of, label_of, recognise, words_of
from loandesk.importing.limits import MAX_COLUMNS, too_many_columns
from loandesk.importing.numbers import MAGNITUDES

_HEADER_SEARCH_ROWS = 100
_TITLE_MAGNITUDE = re.compile(r"\b(?:in (?:\S{1,4} )?|')(thousands|lakhs?|lacs|crores?|millions|000s?)\b")


class Header(NamedTuple):
    place: int
    label: str  # unique in the table
    text: str  # as written, which another column may share
    units: str = ""  # from a row of units below it


class Table(NamedTuple):
    grid: Grid
    headers: list[Header]
    header_cells: list[Cell]
    starts_after: int = 0  # the last row before the applicants
    titles: tuple[int, ...] = ()  # the rows above the header that hold something
    title_magnitude: int | None = None  # 1000 for "Amounts in thousands"


def quoted(name: str) -> str:
    """As it can stand in a message and in a map."""
    return json.dumps(name, ensure_ascii=False)


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip(" \t\n\xa0\x00\x1a")


def are_blank(cells: Sequence[Cell]) -> bool:
    return all(map(is_blank, filter(None, cells)))  # the filter passes a wide gap quickly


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


def find_table(grids: list[Grid], column_map: ColumnMap) -> Table:
    if column_map.sheet is not None and any(grid.name for grid in grids):
        wanted = column_map.sheet.casefold()
        if not (chosen := [grid for grid in grids if label_of(grid.name).casefold() == wanted]):
            names = ", ".join(quoted(label_of(grid.name)) for grid in grids if grid.name)
            raise Invalid("invalid_map", f"The file has no sheet {quoted(column_map.sheet)}. It has {names}.")
        grids = chosen
    tables = [table for grid in grids if (table := _table_in(grid, column_map))]
    if not tables:
        raise unreadable("The file holds no rows.")
    fields = [fields_named(table.header_cells, column_map) for table in tables]
    candidates = [table for table, named in zip(tables, fields, strict=True) if "requested_amount" in named]
    candidates = [table for table in candidates if table.grid.name] or candidates
    if len(candidates) > 1:
        entries = " or ".join(f"`sheet: {quoted(label_of(table.grid.name))}`" for table in candidates)
        detail = f"Several sheets could hold the applicants. Choose one in the map: {entries}."
        raise Invalid("ambiguous_columns", detail, [FieldError("/sheet", detail)])
    return candidates[0] if candidates else tables[fields.index(max(fields, key=len))]


def _table_in(grid: Grid, column_map: ColumnMap) -> Table | None:
    if grid.keys is not None:
        return Table(grid, _headers(grid.keys, []), list(grid.keys))
    with closing(grid.lines()) as lines:
        top = [
            (number, cells[: MAX_COLUMNS + 1])
            for number, cells in islice(lines, _HEADER_SEARCH_ROWS)
            if isinstance(cells, list) and not are_blank(cells)
        ]
    if not top:
        return None
    scores = [len(fields_named(cells, column_map)) for _, cells in top]
    at = scores.index(max(scores))
    number, cells = top[at]
    if len(cells) > MAX_COLUMNS and not is_blank(cells[-2]):
        raise too_many_columns()
    units: list[Cell] = []
    if top[at + 1 :] and _names_units(top[at + 1][1]):
        number, units = top[at + 1]
    title = " ".join(label_of(cell) for _, row in top[:at] for cell in row if cell)
    magnitude = _TITLE_MAGNITUDE.search(title.lower())
    titles = tuple(number for number, _ in top[:at])
    return Table(
        grid, _headers(cells, units), cells, number, titles, MAGNITUDES[magnitude[1]] if magnitude else None
    )


def _names_units(cells: list[Cell]) -> bool:
    words = {word for cell in cells for word in words_of(label_of(cell))}
    return bool(words) and words <= UNIT_WORDS


def _headers(cells: Sequence[Cell], units: list[Cell]) -> list[Header]:
    texts = [label_of(cell) for cell in cells]
    uses = Counter(texts)
    return [
        Header(
            place,
            text if text and uses[text] == 1 else f"{text[:80]} (column {place + 1})".lstrip(),
            text,
            label_of(units[place]) if place < len(units) else "",
        )
        for place, text in enumerate(texts)
    ]
