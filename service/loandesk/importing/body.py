"""Tells a table's applicants from its blank rows, totals, footers and malformed rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

from loandesk.importing.cells import cell_kind
from loandesk.importing.grid import Broken, Cell, Line, Lines, are_blank, is_blank
from loandesk.importing.limits import MAX_COLUMNS, MAX_ROWS, too_many_rows
from loandesk.importing.row_lists import listed, note_row
from loandesk.importing.sources import Source
from loandesk.importing.table import Table

_TOTALS = "total, totals, grand total, subtotal, sub total, sub-total, sum, count, average, mean"
_TOTAL_LABELS = frozenset(
    spell(label) + end
    for label in _TOTALS.split(", ")
    for spell in (str, str.capitalize, str.title, str.upper)
    for end in ("", ":", " ", " :")
)
_TOTAL_PHRASE = re.compile(
    r"(?:grand |sub-? ?)?totals?\W{1,3}(?:[0-9]|amount|loans|appl|rows|records|for )|.{1,40} total$", re.I
)
_ONE_WORD = re.compile(r"[\w.:-]*\w")
_STARTS_AS_AMOUNT = re.compile(r"\D{0,5}\d[\d.,' ]{0,30}\D{0,10}")
_SPLIT_NUMBER = re.compile(r"(?:^|\0)\D{0,4}\d{1,3}\0(?:\d{3}(?:\.\d\d?)?|\d\d\0\d{3})\0")
_MAX_FOOTER_ROWS = 50


class Body:
    """The rows below the header, each as wide as the header. Notes what it passes over."""

    def __init__(self, table: Table, sources: list[Source]) -> None:
        self.table = table
        self._width = len(table.header_cells)
        numeric = [source for source in sources if not source.is_added and cell_kind(source.field) != "text"]
        self._numbers = {header.place for source in numeric for header in source.headers}
        self._numbers_end = max(self._numbers, default=-1) + 1
        self._names_end = max((header.place + 1 for header in table.headers if header.text), default=0)
        self._amount = next((s.headers[0].place for s in sources if s.field == "requested_amount"), None)
        self._employer = next((s.headers[0].place for s in sources if s.field == "employer"), None)
        self._usual_width, self._trims_rows = self._habits()
        self._noted: dict[str, list[int]] = defaultdict(list)
        self.unlabelled_total: int | None = None

    def _habits(self) -> tuple[int, bool]:
        with closing(self._below_header()) as lines:
            ends = [
                (len(cells), cells[-1])
                for _, cells in islice(lines, 200)
                if isinstance(cells, list) and len(cells) > 1
            ]
        widths = Counter(width for width, _ in ends)
        short = sum(count for width, count in widths.items() if width < self._names_end)
        usual = widths.most_common(1)[0][0] if widths else 0
        return max(usual, self._width), short > 1 and all(last for _, last in ends)

    def _below_header(self) -> Lines:
        after = self.table.starts_after
        with closing(self.table.grid.lines()) as lines:
            for count, line in enumerate(lines, 1):
                if count > MAX_ROWS + after:
                    raise too_many_rows(MAX_ROWS)
                if line[0] > after:
                    yield line

    def __iter__(self) -> Iterator[Line]:
        if self.table.grid.keys is not None:
            return self._below_header()
        return self._without_trimmings()

    def _without_trimmings(self) -> Iterator[Line]:
        header, width, amount = self.table.header_cells, self._width, self._amount or 0
        footer: list[Line] = []
        previous = self.table.starts_after
        for number, cells in self._below_header():
            if isinstance(cells, list):
                ordinary = len(cells) == width and str(cells[amount])[-1:].isdigit()
                if not ordinary and are_blank(cells):
                    continue
                if number == self.unlabelled_total or self._is_total(cells):
                    self._note("Skipped as totals", number)
                    continue
                if cells == header:
                    self._note("Skipped as a repeated header", number)
                    continue
                apart = bool(footer) or number > previous + 1
                if not ordinary and len(footer) < _MAX_FOOTER_ROWS and self._is_remark(cells, apart):
                    footer.append((number, Broken("is a remark, not an applicant", tuple(cells))))
                    continue
                if len(cells) != width:
                    cells = self._fitted(number, cells)
            if footer:  # it wasn't one, since rows follow
                yield from footer
                footer.clear()
            previous = number
            yield number, cells
        for number, _ in footer:
            self._note("Skipped as a footer", number)

    def _is_total(self, cells: list[Cell]) -> bool:
        first = cells[0]
        is_phrase = isinstance(first, str) and _TOTAL_PHRASE.match(first)
        if not is_phrase and _TOTAL_LABELS.isdisjoint(cells):
            return False
        # An employer may be called Total, and a rating Average: a row of totals starts with its only word.
        filled = [(place, text) for place, cell in enumerate(cells) if (text := str(cell).strip(" -"))]
        (place, label), *figures = filled
        if not (is_phrase or label in _TOTAL_LABELS) or not all(
            re.search(r"\d", text) for _, text in figures
        ):
            return False
        return len(filled) < self._names_end or place != self._employer

    def _is_remark(self, cells: list[Cell], apart: bool) -> bool:
        filled = {place: str(cell) for place, cell in enumerate(cells) if cell and not is_blank(cell)}
        if (
            self._amount is None
            or len(filled) > 2
            or _STARTS_AS_AMOUNT.fullmatch(filled.get(self._amount, ""))
        ):
            return False
        if len(filled) == 2:
            has_a_fact = any(filled.get(place, "").isdigit() for place in self._numbers)
            is_labelled = filled[min(filled)].endswith(":")
            return apart and self._names_end > 2 and (is_labelled or not has_a_fact)
        return apart or (self._names_end > 1 and not _ONE_WORD.fullmatch("".join(filled.values())))

    def _fitted(self, number: int, cells: list[Cell]) -> list[Cell] | Broken:
        count, can_shift = len(cells), self.table.grid.can_shift
        if count < self._width:
            if can_shift and count < self._names_end:
                if count < self._numbers_end and not self._trims_rows:
                    return Broken(f"has {count} cells where the header has {self._names_end}", tuple(cells))
                self._note("Shorter than the header, so the last columns were read as empty", number)
            return cells + [""] * (self._width - count)
        overflows = not are_blank(cells[self._width : MAX_COLUMNS + 1])
        if can_shift and (overflows or (count > self._usual_width and _has_split_number(cells))):
            return Broken(
                f"has {count} cells where the header has {self._width}; "
                "a value that holds the separator needs quotation marks",
                tuple(cells[:MAX_COLUMNS]),
            )
        if overflows:
            self._note("Cells to the right of the last header were not read", number)
        return cells[: self._width]

    def _note(self, what: str, number: int) -> None:
        note_row(self._noted[what], number)

    def warnings(self) -> list[str]:
        """What the passes so far have noted."""
        noted = {"Skipped above the header": list(self.table.titles)} | self._noted
        return [f"{what}: {listed(rows)}." for what, rows in noted.items() if rows]


def _has_split_number(cells: list[Cell]) -> bool:
    """An unquoted 12,000 moves the cells after it, even when the last of them is empty."""
    return bool(_SPLIT_NUMBER.search("\0".join(map(str, cells))))
