"""Reads CSV, TSV and their relatives."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TextIO

from loandesk.importing.encoding import TextOpener
from loandesk.importing.grid import Broken, Cell, Grid, Lines, unreadable
from loandesk.importing.limits import MAX_ROW_CHARACTERS, MAX_ROWS, row_too_long, too_many_rows

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*', re.IGNORECASE)
_MAX_OPEN_QUOTES = 100
_TOP_ROWS = 1_000  # the header and the usual width are judged by these, blank or not
_OPEN_QUOTE = Broken("has a quotation mark that is never closed")


def delimited_grid(open_text: TextOpener, head: str, header_score: Callable[[Sequence[Cell]], int]) -> Grid:
    top = head.split("\n")[:100]
    separator = _separator(top, header_score)
    quote = _quote(top, separator, header_score)

    def lines() -> Lines:
        with open_text() as text:
            yield from _rows(text, separator, quote)

    return Grid("", lines, can_shift=True)


def _separator(head: list[str], header_score: Callable[[Sequence[Cell]], int]) -> str:
    """The one that yields the best header. Counting separators is misled by titles and decimal commas."""
    if declared := _DECLARED.fullmatch(head[0]):
        return declared[1]

    def merit(separator: str) -> tuple[int, ...]:
        rows = [row for line in head if isinstance(row := _split_leniently(line, separator), list)]
        best = max(((header_score(row), len(row)) for row in rows), default=(0, 0))
        if best[0]:
            return best
        # With no known header, it is the one that splits most lines alike. A comma may be a decimal mark.
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return 0, max(widths.values(), default=0), separator != "," and bool(widths)

    return max(_SEPARATORS, key=merit)


def _quote(head: list[str], separator: str, header_score: Callable[[Sequence[Cell]], int]) -> str:
    """A spreadsheet can be told to quote with apostrophes, and then it quotes every header so."""
    for line in head:
        cells = [cell for cell in line.split(separator) if cell]
        if len(cells) > 1 and all(cell[0] == cell[-1] == "'" for cell in cells) and header_score(cells):
            return "'"
    return '"'


def _split_leniently(line: str, separator: str, quote: str = '"') -> list[Cell] | Broken:
    try:
        return list(next(csv.reader([line], delimiter=separator, quotechar=quote, skipinitialspace=True)))
    except csv.Error:
        return Broken(f"has a cell of more than {csv.field_size_limit():,} characters")


def _skip_blank_lines(text: TextIO, blank: str, again: deque[str]) -> int:
    """Counts those that open the next block of text, all at once. The block's other lines go to `again`."""
    block = text.read(64 * 1024) + text.readline(MAX_ROW_CHARACTERS + 1)
    end = block.rfind("\n", 0, len(block) - len(block.lstrip(blank))) + 1
    again.extend(io.StringIO(block[end:]))
    return block.count("\n", 0, end)


def _rows(text: TextIO, separator: str, quote: str) -> Lines:
    """An unclosed quotation mark costs its own row: the lines that it swallowed are read again."""
    again: deque[str] = deque()
    taken: list[str] = []
    number = size = open_quotes = 0
    blank = f"{separator} \n"

    def feed() -> Iterator[str]:
        nonlocal number, size
        while line := again.popleft() if again else text.readline(MAX_ROW_CHARACTERS + 1):
            size = size + len(line) if taken else len(line)
            if size > MAX_ROW_CHARACTERS:
                raise row_too_long(number + 1)
            if number >= _TOP_ROWS and not (taken or again or line.lstrip(blank)):
                number += 1 + _skip_blank_lines(text, blank, again)
                if number > MAX_ROWS + _TOP_ROWS:
                    raise too_many_rows(MAX_ROWS)
                continue
            taken.append(line)
            yield line

    while True:
        reader: Iterator[list[Any]] = csv.reader(
            feed(), delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
        )
        try:
            for cells in reader:
                number += 1
                taken.clear()
                yield number, cells
            return
        except csv.Error as error:
            number += 1
            if len(taken) == 1 and "end of data" not in str(error):
                yield number, _split_leniently(taken.pop(), separator, quote)  # such as a space after a quote
                continue
            open_quotes += 1
            if open_quotes > _MAX_OPEN_QUOTES:
                raise unreadable(
                    f"More than {_MAX_OPEN_QUOTES} rows, up to row {number}, have an unclosed quotation mark."
                ) from None
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            yield number, _OPEN_QUOTE
