"""Writes CSV in which no text can become a spreadsheet formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from loandesk.domain.application.field_types import AttributeValue
from loandesk.domain.values import escape_unstorable
from loandesk.importing.cells import is_own_text
from loandesk.importing.numbers import shape_of
from loandesk.reading.normal_forms import normalized

ExportCell = str | int | float | Decimal | None

# A spreadsheet set to another separator splits a cell at these, quotes or not, so each may start a formula.
_CELL_START = re.compile(r"(?:^|(?<=[;\t\n]))[^\w;\t\n]++")
_FORMULA = re.compile(r"[\s\"\u200b-\u200f\ufeff]*+[=+\-@]")
_DISARMED = re.compile(rf"(?:^|(?<=[;\t\n]))'(?={_FORMULA.pattern})")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_CHUNK_CHARACTERS = 64 * 1024


def inert(text: str) -> str:
    """The text with an apostrophe wherever a formula could begin, and no codes for a terminal."""
    text = _CONTROL.sub(" ", escape_unstorable(text).replace("\r\n", "\n"))
    return _CELL_START.sub(_disarm, text)


def _disarm(start: re.Match[str]) -> str:
    return "'" + start[0] if _FORMULA.match(normalized("NFKC", start[0])) else start[0]


def as_before_inert(text: str) -> str:
    return _DISARMED.sub("", text)


def attribute_cell(value: AttributeValue) -> ExportCell:
    """Written so that an import, like a spreadsheet, takes it for what it is."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value if is_own_text(value) and not value.isdigit() and value[0] != "'" else "'" + value
    # 1.234 could be thousands, and 1.2340 can't.
    return Decimal(f"{value}0") if shape_of(str(value)) == "1.234" else value


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[ExportCell]]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    writer.writerow(map(inert, header))
    for row in rows:
        writer.writerow([inert(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() > _CHUNK_CHARACTERS:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()
