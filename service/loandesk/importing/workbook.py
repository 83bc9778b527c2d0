"""Reads the sheets of an XLSX workbook.

calamine drops the formats that tell 25% from 0.25 and allocates a sheet's whole rectangle, and openpyxl
builds trees without bound, so the cells are streamed from the XML here.
"""

import posixpath
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice

from loandesk.importing.grid import (
    SPREADSHEET_DIGITS,
    Broken,
    Cell,
    Grid,
    Layout,
    Lines,
    Opener,
    Typed,
    number_cell,
)
from loandesk.importing.limits import (
    MAX_COLUMNS,
    MAX_HELD_PART_BYTES,
    MAX_ROW_CHARACTERS,
    MAX_SHEETS,
    MB,
    row_too_long,
    too_large,
)
from loandesk.importing.number_formats import number_reader
from loandesk.importing.row_lists import note_row
from loandesk.importing.workbook_allowance import Allowance
from loandesk.importing.workbook_merges import column_index, filled_down, merged_cells
from loandesk.importing.workbook_xml import Archive, elements, open_archive

_Format = Callable[[str], Cell]

_BUILT_IN_FORMATS = {"9": "0%", "10": "0%"} | {str(n): "d" for n in (*range(14, 23), 45, 46, 47)}
_LITERALS = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].')
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_ENDS_IN_ZEROS = re.compile("[1-9][0-9]{14}0{1,25}")
_MAX_ENTRIES = 100_000  # Excel itself allows about 65,000 cell formats
_SHEET_ELEMENTS = frozenset({"col", "row", "c", "v", "t", "f"})
_NOT_CALCULATED = Broken("is a formula with no saved result; open the workbook and save it again")


def workbook_grids(opener: Opener, file_bytes: int) -> tuple[list[Grid], list[str]]:
    """One grid for each visible sheet, and the names of the hidden ones."""
    allowance = Allowance(file_bytes)
    with open_archive(opener, allowance) as archive:
        book = next(path for kind, path in _links(archive, "").values() if kind == "officeDocument")
        links = _links(archive, book)
        parts = dict(links.values())
        texts = _shared_texts(archive, parts["sharedStrings"]) if "sharedStrings" in parts else []
        formats = _formats(archive, parts["styles"], _day_zero(archive, book)) if "styles" in parts else []
        grids, hidden, paths = [], [], set()
        for _, sheet, _ in _entries(archive, book, "sheet"):
            kind, path = links[next(value for key, value in sheet.items() if key.endswith(":id"))]
            if kind == "worksheet" and sheet.get("state", "visible") != "visible":
                hidden.append(sheet["name"])
            elif kind == "worksheet":
                layout = Layout(merged=[] if path in paths else merged_cells(archive, path))
                lines = partial(_lines, opener, allowance, path, texts, formats, layout)
                spend = partial(allowance.reach, f"merged values of {path}", 0)
                grids.append(Grid(sheet["name"], _Sheet(lines, layout, spend).lines, layout=layout))
                paths.add(path)
    if len(grids) > MAX_SHEETS or min(len(paths), len({grid.name for grid in grids})) < len(grids):
        raise too_large(f"The workbook has more than {MAX_SHEETS} sheets, or repeats one.")
    return grids, hidden


def _check_size(archive: Archive, part: str) -> None:
    if archive.parts.getinfo(part).file_size > MAX_HELD_PART_BYTES:
        raise too_large(
            f"The workbook's texts or styles unpack to more than {MAX_HELD_PART_BYTES // MB} MB. "
            "Save it as CSV."
        )


def _entries(archive: Archive, part: str, *names: str) -> list[tuple[str, dict[str, str], str]]:
    _check_size(archive, part)
    found = []
    for name, attributes, _, parent in elements(archive, part, frozenset(names)):
        found.append((name, attributes, parent))
        if len(found) > _MAX_ENTRIES:
            raise too_large(f"The workbook has more than {_MAX_ENTRIES:,} styles or parts. Save it as CSV.")
    return found


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The kind and path of each part that this one refers to."""
    folder, name = posixpath.split(part)
    return {
        link["Id"]: (
            link["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
        )
        for _, link, _ in _entries(archive, posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    }


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _shared_texts(archive: Archive, part: str) -> list[str]:
    _check_size(archive, part)
    texts: list[str] = []
    runs: list[str] = []
    for name, _, text, parent in elements(archive, part, frozenset({"si", "t"})):
        if name == "si":
            texts.append(_unescape("".join(runs)))
            runs.clear()
        elif parent != "rPh":  # a pronunciation guide
            runs.append(text)
    return texts


def _day_zero(archive: Archive, book: str) -> date:
    """Workbooks from older Macs count their days from 1904."""
    settings = _entries(archive, book, "workbookPr")
    from_1904 = any(entry.get("date1904") in ("1", "true") for _, entry, _ in settings)
    return date(1904, 1, 1) if from_1904 else date(1899, 12, 30)


def _formats(archive: Archive, part: str, day_zero: date) -> list[_Format]:
    entries = _entries(archive, part, "numFmt", "xf")
    codes = _BUILT_IN_FORMATS | {
        entry["numFmtId"]: entry["formatCode"][:255] for _, entry, parent in entries if parent == "numFmts"
    }
    return [
        _format(codes.get(entry.get("numFmtId", ""), ""), day_zero)
        for _, entry, parent in entries
        if parent == "cellXfs"
    ]


@lru_cache(maxsize=256)
def _format(code: str, day_zero: date) -> _Format:
    symbols = _LITERALS.sub("", code).lower()
    if "%" not in symbols and re.search("[ymdh]", symbols):
        return partial(_date, day_zero)
    if re.fullmatch("00+", code):  # an id shown with its leading zeros
        return lambda digits: digits.zfill(len(code)) if digits.isdigit() else number_cell(digits)
    return number_reader(code)


def _date(day_zero: date, serial: str) -> Cell:
    """As text, so that `3-5` turned into a date by the spreadsheet can't pass for a number."""
    try:
        return (day_zero + timedelta(float(serial))).isoformat()
    except (OverflowError, ValueError):
        return Broken("is formatted as a date")


@dataclass
class _Sheet:
    """Only the first full pass goes through the blank rows at the end."""

    all_lines: Callable[[], Lines]
    layout: Layout
    spend: Callable[[int], None]
    length: int | None = None

    def lines(self) -> Lines:
        filled = 0
        with closing(filled_down(self.all_lines(), self.layout.merged, self.spend)) as lines:
            for count, line in enumerate(islice(lines, self.length), 1):
                filled = count if line[1] else filled
                yield line
        self.length = filled


def _lines(
    opener: Opener, allowance: Allowance, part: str, texts: list[str], formats: list[_Format], layout: Layout
) -> Lines:
    cells: list[Cell] = []
    value, is_formula = "", False
    number, size, column, hidden_to = 0, 0, -1, 0
    unfolded = 0  # a few bytes can stand for a long shared text, or for the gap before a far-away cell
    with open_archive(opener, allowance) as archive:
        for name, attributes, text, parent in elements(archive, part, _SHEET_ELEMENTS):
            if name == "c":
                reference = attributes.get("r")
                column = column_index(reference.rstrip("0123456789")) if reference else column + 1
                if value or (is_formula and attributes.get("t") != "str"):
                    # Far-away cells share one place past the limit, so they cost no memory.
                    place = min(column, MAX_COLUMNS)
                    cells.extend([""] * (place + 1 - len(cells)))
                    cells[place] = cell = _cell(value, attributes, texts, formats)
                    unfolded += len(cell)
                value, is_formula = "", False
            elif name == "row":
                number = int(attributes.get("r", number + 1))
                unfolded += len(cells)
                allowance.reach(f"cells of {part}", 0, unfolded)
                if cells and _is_hidden(attributes, "ht"):
                    note_row(layout.hidden_rows, number)
                yield number, cells
                cells, size, column = [], 0, -1
            elif name == "col":
                if _is_hidden(attributes, "width"):
                    first = max(int(attributes.get("min", 1)) - 1, hidden_to)
                    hidden_to = max(hidden_to, min(int(attributes.get("max", 0)), MAX_COLUMNS))
                    layout.hidden_places.update(range(first, hidden_to))
            elif name == "f":
                is_formula = True
            elif parent != "rPh":
                value += text
                if (size := size + len(text)) > MAX_ROW_CHARACTERS:
                    raise row_too_long(number + 1)


def _may_be_rounded(cell: Cell) -> bool:
    """A spreadsheet turns each digit past the fifteenth into a zero."""
    return isinstance(cell, str) and bool(_ENDS_IN_ZEROS.fullmatch(cell))


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or attributes.get(size) == "0"


def _cell(value: str, attributes: dict[str, str], texts: list[str], formats: list[_Format]) -> Cell:
    if not value:
        return _NOT_CALCULATED
    match attributes.get("t", "n"):
        case "s":
            return texts[int(value)]
        case "n":
            style = int(attributes.get("s", 0))
            cell = formats[style](value) if style < len(formats) else number_cell(value)
            return (
                Typed(Decimal(value))
                if len(value) > SPREADSHEET_DIGITS.prec and _may_be_rounded(cell)
                else cell
            )
        case "b":
            return "true" if value == "1" else "false"
        case _:
            return _unescape(value)
