"""Gives the value of a merged cell to each row that it spans."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import lru_cache, partial

from loandesk.importing.grid import Cell, Lines, Span, are_blank
from loandesk.importing.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS, MAX_MERGED_CELLS, MB, too_large
from loandesk.importing.workbook_xml import Archive

_MERGE = re.compile(
    rb"""mergeCell\s{1,20}ref=["']([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})["']\s{0,20}/?>"""
)
_LONGEST_MERGE = 100


@lru_cache(maxsize=2048)
def column_index(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a cell reference")
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def merged_cells(archive: Archive, part: str) -> list[Span]:
    """They are listed after the rows. Searching the bytes for them is far quicker than parsing that far."""
    spans: list[Span] = []
    shapes = set()
    for count, span in enumerate(_spans(archive, part), 1):
        archive.allowance.reach(f"merged cells of {part}", count, 0)
        shape = span.first_place, span.last_place
        if span.first_place >= MAX_COLUMNS:
            continue
        # A sheet may merge the same columns in every row, and one of those is enough for a warning.
        if span.last_row > span.first_row or span.first_row <= HEADER_SEARCH_ROWS or shape not in shapes:
            spans.append(span)
            shapes.add(shape)
        if len(spans) > MAX_MERGED_CELLS:
            raise too_large(f"A sheet has more than {MAX_MERGED_CELLS:,} merged cells. Unmerge them.")
    return sorted(spans)


def _spans(archive: Archive, part: str) -> Iterator[Span]:
    rest = b""
    with archive.parts.open(part) as stream:
        for block in iter(partial(stream.read, MB), b""):
            text, end = rest + block, 0
            for found in _MERGE.finditer(text):
                left, top, right, bottom = (group.decode() for group in found.groups())
                yield Span(int(top), int(bottom), column_index(left), column_index(right))
                end = found.end()
            rest = text[max(end, len(text) - _LONGEST_MERGE) :]


def filled_down(lines: Lines, spans: list[Span], spend: Callable[[int], None]) -> Lines:
    """A row with nothing of its own stays blank: it is only the lower half of a tall row.

    `spend` is told how many cells have been made so far, since one merge can stand for a million.
    """
    made = 0
    waiting = [span for span in reversed(spans) if span.last_row > span.first_row]
    held: dict[int, tuple[int, Cell]] = {}  # by place: the last row, and the value
    with closing(lines):
        for number, cells in lines:
            if held and isinstance(cells, list) and not are_blank(cells):
                spend(made := made + max(held))
                held = {place: pair for place, pair in held.items() if pair[0] >= number}
                if not are_blank([cell for place, cell in enumerate(cells) if place not in held]):
                    cells.extend([""] * (max(held, default=0) + 1 - len(cells)))
                    for place, (_, value) in held.items():
                        cells[place] = value
            while waiting and waiting[-1].first_row <= number:
                span = waiting.pop()
                if span.first_row == number and isinstance(cells, list) and span.first_place < len(cells):
                    held[span.first_place] = span.last_row, cells[span.first_place]
            yield number, cells
