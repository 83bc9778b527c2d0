"""What every format is read into: numbered rows of cells."""

from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import BinaryIO, NamedTuple

from loandesk.domain.errors import Invalid

# A spreadsheet keeps 15 digits, so further ones would tell a CSV file from its own workbook.
SPREADSHEET_DIGITS = Context(prec=15)


class Typed(NamedTuple):
    """A number that the file stores as a number, so that its decimal mark is in no doubt."""

    number: Decimal
    unit: str = ""
    words: tuple[str, ...] = ()  # that a workbook's number format shows beside it
    divisor: int = 1  # the format shows it divided by this

    @property
    def is_too_long(self) -> bool:
        """For a spreadsheet to keep all of its digits."""
        return self.number.adjusted() >= SPREADSHEET_DIGITS.prec

    def __str__(self) -> str:
        return f"{self.number.normalize(SPREADSHEET_DIGITS):f}{self.unit}"


class Broken(NamedTuple):
    """A cell or row that has no usable content."""

    detail: str
    cells: tuple["Cell", ...] = ()  # of a row, as they stand

    def __str__(self) -> str:
        return ""


Cell = str | Typed | Broken
Line = tuple[int, list[Cell] | Broken]
Lines = Generator[Line, None, None]
Opener = Callable[[], AbstractContextManager[BinaryIO]]  # gives the file from its start


class Span(NamedTuple):
    """Merged cells. Rows count from 1, and places from 0."""

    first_row: int
    last_row: int
    first_place: int
    last_place: int


@dataclass
class Layout:
    """What a sheet hides or merges, as far as its rows have been read."""

    hidden_rows: list[int] = field(default_factory=list)  # the first few that hold something
    hidden_places: set[int] = field(default_factory=set)
    merged: list[Span] = field(default_factory=list)

    def merged_across(self, row: int) -> dict[int, int]:
        spans = (span for span in self.merged if span.first_row == row)
        return {s.first_place: s.last_place for s in spans if s.last_place > s.first_place}


class Grid(NamedTuple):
    name: str  # of the sheet, or of the list in a JSON object
    lines: Callable[[], Lines]
    keys: list[str] | None = None  # JSON names its columns; the others have a header row
    can_shift: bool = False  # in delimited text, a stray separator moves the cells after it
    layout: Layout = Layout()


def is_blank(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip(" \t\n\xa0\x00\x1a")


def are_blank(cells: Sequence[Cell]) -> bool:
    return all(map(is_blank, filter(None, cells)))  # the filter passes a wide gap quickly


def number_cell(digits: str, *, percent: bool = False) -> Cell:
    """The cell for a number in JSON's or a workbook's notation. A percent cell stores 0.25 for 25%."""
    if digits.isdigit() and not percent:
        return digits
    try:
        number = Decimal(digits)
    except ArithmeticError:
        return Broken("must be a number")
    if not number.is_finite() or abs(number.adjusted()) > 40:
        return Broken("must be a finite number of ordinary size")
    return Typed(number * 100, "%") if percent else Typed(number)


def unreadable(detail: str) -> Invalid:
    return Invalid("unreadable_file", detail)
