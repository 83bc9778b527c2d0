"""What every format is read into: numbered rows of cells."""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager
from decimal import Context, Decimal
from typing import BinaryIO, NamedTuple

from loandesk.domain.errors import Invalid

# A spreadsheet keeps 15 digits, so further ones would tell a CSV file from its own workbook.
SPREADSHEET_DIGITS = Context(prec=15)


class Typed(NamedTuple):
    """A number that the file stores as a number, so that its decimal mark is in no doubt."""

    number: Decimal
    unit: str = ""

    def __str__(self) -> str:
        return f"{self.number.normalize(SPREADSHEET_DIGITS):f}{self.unit}"


class Broken(NamedTuple):
    """A cell or row that has no usable content."""

    detail: str

    def __str__(self) -> str:
        return ""


Cell = str | Typed | Broken
Line = tuple[int, list[Cell] | Broken]
Lines = Generator[Line, None, None]
Opener = Callable[[], AbstractContextManager[BinaryIO]]  # gives the file from its start


class Grid(NamedTuple):
    name: str  # of the sheet, or of the list in a JSON object
    lines: Callable[[], Lines]
    keys: list[str] | None = None  # JSON names its columns; the others have a header row
    can_shift: bool = False  # in delimited text, a stray separator moves the cells after it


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
