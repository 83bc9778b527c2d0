"""Sets words out in lines by their positions, so that a table keeps its rows and its columns."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from loandesk.documents import refusals
from loandesk.domain.documents.limits import MAX_PAGE_CHARACTERS
from loandesk.domain.documents.pages import Line

Box = tuple[float, float, float, float]  # left, top, right and bottom

LINE_WIDTH = 110  # characters, unless a row needs more
_UNSHOWN = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}


class Word(NamedTuple):
    """Its measures are in any one unit, on a page that is turned so that the word is level."""

    text: str
    left: float
    right: float
    middle: float  # from the top
    size: float  # of its font
    box: Box  # in shares of the page as it is shown
    angle: int = 0  # words at another angle, such as a watermark, get lines of their own
    is_proportional: bool = False  # its font is known not to be monospaced


def lines_of(words: Iterable[Word]) -> tuple[Line, ...]:
    by_angle: dict[int, list[Word]] = {}
    for word in words:
        if text := printable(word.text).strip():
            by_angle.setdefault(word.angle, []).append(word._replace(text=text))
    groups = sorted(by_angle.values(), key=len, reverse=True)
    lines = tuple(line for group in groups for line in _lines(group))
    if sum(len(line.quote) for line in lines) > MAX_PAGE_CHARACTERS:
        raise refusals.too_much_text()
    return lines


def printable(text: str) -> str:
    return "".join(each for each in text if unicodedata.category(each) not in _UNSHOWN)


def rows_of(words: Iterable[Word]) -> list[list[Word]]:
    """From the top down, and each from the left."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda each: each.middle):
        # The row's middle word stands for it, so that a staircase of words can't join two rows.
        anchor = rows[-1][len(rows[-1]) // 2] if rows else None
        if anchor and word.middle - anchor.middle < 0.5 * min(word.size, anchor.size):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def joined(words: Sequence[Word], between: str) -> Word:
    return words[0]._replace(
        text=between.join(each.text for each in words),
        right=max(each.right for each in words),
        box=around(each.box for each in words),
    )


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _lines(words: list[Word]) -> list[Line]:
    rows = [_cells(row) for row in rows_of(words)]
    span = max(each.right for each in words) - min(each.left for each in words)
    unit = max(_character_width(words), span / LINE_WIDTH, 1e-6)
    columns = _columns(rows, unit)
    lefts = sorted(cell.left for row in rows for cell in row)
    rights = sorted(cell.right for row in rows for cell in row)

    def sharing(edges: list[float], edge: float) -> int:
        return bisect_right(edges, edge + unit / 2) - bisect_left(edges, edge - unit / 2)

    lines = []
    for row in rows:
        text = ""
        for cell in row:
            on_left, on_right = sharing(lefts, cell.left), sharing(rights, cell.right)
            is_tied_number = on_right == on_left > 1 and cell.text[-1].isdigit()
            is_set_right = len(row) > 1 and (on_right > on_left or is_tied_number)
            start = columns[cell.right] - len(cell.text) if is_set_right else columns[cell.left]
            text = (text + "  " if text else "").ljust(start) + cell.text
        left, top, right, bottom = (round(min(max(each, 0), 1), 4) for each in joined(row, "").box)
        lines.append(Line(text=text, box=(left, top, right, bottom)))
    return lines


def _character_width(words: Iterable[Word]) -> float:
    return median((each.right - each.left) / len(each.text) for each in words)


def _cells(row: list[Word]) -> list[Word]:
    width = _character_width(row)
    cells = [[row[0]]]
    for word in row[1:]:
        last = cells[-1][-1]
        size = min(word.size, last.size)
        if word.is_proportional:
            widest_space = 0.5 * size
        else:  # a wide font may be monospaced, and then a space is a whole character
            widest_space = 1.4 * min(width, 0.7 * size) if width > 0.57 * size else 0.6 * size
        if word.left - last.right > widest_space:
            cells.append([])
        cells[-1].append(word)
    return [joined(cell, " ") for cell in cells]


def _columns(rows: list[list[Word]], unit: float) -> dict[float, int]:
    """The column of text for each edge of a cell.

    All rows share it, so a cell that needs more room moves the same columns along in every row.
    """
    needs: list[tuple[float, float, int]] = []  # an edge, an edge before it, and the columns between them
    for row in rows:
        for before, cell in zip([None, *row], row, strict=False):
            needs.append((cell.left, before.right if before else cell.left, 2 if before else 0))
            # A line of prose crosses the columns, and must not stretch them.
            needs.append((cell.right, cell.left, len(cell.text) if len(row) > 1 else 0))
    margin = min(edge for edge, _, _ in needs)
    columns: dict[float, int] = {}
    column = 0
    for edge, group in groupby(sorted(needs), key=lambda need: need[0]):
        least = (columns[before] + room for _, before, room in group if before in columns)
        column = columns[edge] = max(column, round((edge - margin) / unit), *least)
    return columns
