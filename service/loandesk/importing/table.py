"""Finds the table in a file: the right sheet, and its header below any titles."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from loandesk.domain.errors import FieldError, Invalid
from loandesk.importing.column_map import ColumnMap
from loandesk.importing.grid import Cell, Grid, are_blank, is_blank, unreadable
from loandesk.importing.header_groups import Joined, has_groups, joined
from loandesk.importing.header_row import fields_named, header_among, is_figure
from loandesk.importing.headers import UNIT_WORDS, label_of, words_of
from loandesk.importing.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS, too_many_columns
from loandesk.importing.numbers import MAGNITUDES

ABOUT_A_REJECTED_ROW = ("Source row", "Problems")  # the columns that a download of them adds
_TITLE_MAGNITUDE = re.compile(r"\b(?:in (?:\S{1,4} )?|')(thousands|lakhs?|lacs|crores?|millions|000s?)\b")
_Top = list[tuple[int, list[Cell]]]  # the first rows that hold something, with their numbers


class Header(NamedTuple):
    place: int
    label: str  # unique in the table
    text: str  # as written, which another column may share
    units: str = ""  # from a row of units below it, or above it
    group: str = ""  # the other person named above it, with whom its text starts
    alone: str = ""  # its label if one row were the whole header, which a map may use too


class Table(NamedTuple):
    grid: Grid
    headers: list[Header]
    header_cells: list[Cell]
    first_rows: list[list[Cell]]  # below the header
    starts_after: int = 0  # the last row before the applicants
    titles: tuple[int, ...] = ()  # the rows above the header that hold something
    title_magnitude: int | None = None  # 1000 for "Amounts in thousands"
    has_header: bool = True

    @property
    def is_an_export(self) -> bool:
        return {"review_id", "record_changed"} <= {header.text for header in self.headers}

    @property
    def was_written_by_us(self) -> bool:
        return self.is_an_export or set(ABOUT_A_REJECTED_ROW) <= {header.text for header in self.headers}


def quoted(name: str) -> str:
    """As it can stand in a message and in a map."""
    return json.dumps(name, ensure_ascii=False)


def find_table(grids: list[Grid], column_map: ColumnMap) -> Table:
    first, *others = candidate_tables(grids, column_map)
    if others:
        entries = " or ".join(f"`sheet: {quoted(label_of(table.grid.name))}`" for table in (first, *others))
        detail = f"Several sheets could hold the applicants. Choose one in the map: {entries}."
        raise Invalid("ambiguous_columns", detail, [FieldError("/sheet", detail)])
    return first


def candidate_tables(grids: list[Grid], column_map: ColumnMap) -> list[Table]:
    """Those that could hold the applicants: one at least."""
    if column_map.sheet is not None and any(grid.name for grid in grids):
        wanted = column_map.sheet.casefold()
        if not (chosen := [grid for grid in grids if label_of(grid.name).casefold() == wanted]):
            names = ", ".join(quoted(label_of(grid.name)) for grid in grids if grid.name)
            raise Invalid("invalid_map", f"The file has no sheet {quoted(column_map.sheet)}. It has {names}.")
        grids = chosen
    tables = [table for grid in grids if (table := _table_in(grid, column_map))]
    if not tables:
        if isinstance(column_map.header_row, int):
            raise Invalid("invalid_map", f"The map's header_row is {column_map.header_row}, an empty row.")
        raise unreadable("The file holds no rows.")
    fields = [fields_named([*t.header_cells, *(h.text for h in t.headers)], column_map) for t in tables]
    candidates = [table for table, named in zip(tables, fields, strict=True) if "requested_amount" in named]
    candidates = [table for table in candidates if table.grid.name] or candidates
    merits = [(len(named), sum(map(len, t.first_rows))) for t, named in zip(tables, fields, strict=True)]
    return candidates or [tables[merits.index(max(merits))]]


def _table_in(grid: Grid, column_map: ColumnMap) -> Table | None:
    with closing(grid.lines()) as lines:
        top = [
            (number, cells[: MAX_COLUMNS + 1])
            for number, cells in islice(lines, HEADER_SEARCH_ROWS)
            if isinstance(cells, list) and not are_blank(cells)
        ]
    rows = [cells for _, cells in top]
    if grid.keys is not None:
        return Table(grid, _headers([Joined(label_of(key)) for key in grid.keys]), list(grid.keys), rows)
    if not top:
        return None
    if isinstance(column_map.header_row, int):
        at = next((at for at, (number, _) in enumerate(top) if number == column_map.header_row), None)
        return None if at is None else _below_header(grid, top, at, column_map)
    if rows[0][0] == "column 1":  # the rejected rows of a file that had no header
        return _below_header(grid, top, 0, column_map)
    at = None if column_map.header_row == "none" else header_among(rows, column_map)
    return _by_position(grid, rows) if at is None else _below_header(grid, top, at, column_map)


def _by_position(grid: Grid, rows: list[list[Cell]]) -> Table:
    widths = Counter(map(len, rows))
    # In text, a longer row has a stray separator. In a workbook, a shorter one ends in empty cells.
    width = max(widths, key=lambda each: (widths[each] * grid.can_shift, each))
    if width > MAX_COLUMNS:
        raise too_many_columns()
    names = [f"column {place + 1}" for place in range(width)]
    return Table(grid, _headers(list(map(Joined, names))), list(names), rows, has_header=False)


def _below_header(grid: Grid, top: _Top, at: int, column_map: ColumnMap) -> Table:
    if len(top[at][1]) > MAX_COLUMNS and not is_blank(top[at][1][-2]):
        raise too_many_columns()
    alone = [Joined(label_of(cell)) for cell in top[at][1]]
    first = next((upper for upper in (at - 1, at) if _are_one_header(top, upper, at, column_map)), None)
    if first is None:
        first, last, names = at, at, alone
    else:
        last = first + 1
        names = joined(top[first][1], top[last][1], grid.layout.merged_across(top[first][0]))
    cells = top[last][1] + [""] * (len(names) - len(top[last][1]))
    if top[last + 1 :] and _names_units(units := top[last + 1][1]):
        last += 1
        names[: len(units)] = [
            name._replace(units=label_of(unit) or name.units)
            for name, unit in zip(names, units, strict=False)
        ]
    title = " ".join(label_of(cell) for _, row in top[:at] for cell in row if cell)
    magnitude = _TITLE_MAGNITUDE.search(title.lower())
    return Table(
        grid,
        _headers(names, alone),
        cells,
        [row for _, row in top[last + 1 :]],
        top[last][0],
        tuple(number for number, _ in top[:first]),
        MAGNITUDES[magnitude[1]] if magnitude else None,
    )


def _are_one_header(top: _Top, upper: int, best: int, column_map: ColumnMap) -> bool:
    """Whether the row at `upper` and the next are a header together. `best` is the one that was found."""
    if not 0 <= upper < len(top) - 1 or top[upper][0] + 1 != top[upper + 1][0]:
        return False
    above, below = top[upper][1], top[upper + 1][1]
    if upper == best and (any(map(is_figure, below)) or not fields_named(below, column_map)):
        return False
    if upper == best and not any(map(is_blank, above + [""] * (len(below) - len(above)))):
        return False
    if has_groups(above, below):
        return True
    # Other groups count only where one row is not enough, so that a file that was read keeps its ids.
    together = [name.text for name in joined(above, below, {})]
    amount = "requested_amount"
    return amount in fields_named(together, column_map) - fields_named(top[best][1], column_map)


def _names_units(cells: list[Cell]) -> bool:
    words = {word for cell in cells for word in words_of(label_of(cell))}
    return bool(words) and words <= UNIT_WORDS


def _headers(names: Sequence[Joined], alone: Sequence[Joined] = ()) -> list[Header]:
    labels, former = _labels(names), _labels(alone) + [""] * len(names)
    return [
        Header(place, labels[place], name.text, name.units, name.group, former[place])
        for place, name in enumerate(names)
    ]


def _labels(names: Sequence[Joined]) -> list[str]:
    uses = Counter(name.text for name in names)
    return [
        text if text and uses[text] == 1 else label_of(f"{text[:80]} (column {place + 1})")
        for place, (text, _, _) in enumerate(names)
    ]
