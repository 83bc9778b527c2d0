"""The lines that a model is shown in one call, and the search in them for what it points at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property

from loandesk.domain.documents.figures import AmountFigure, DateFigure, TextFigure
from loandesk.domain.documents.pages import Line, PageText
from loandesk.reading.documents.labels import CELL
from loandesk.reading.documents.pointers import AmountPointer
from loandesk.reading.documents.printed import Calendar, PrintedAmount, amounts_in
from loandesk.reading.quotes import Quotable

# An answer for this many transactions fits the default cap on a reply's tokens.
ROWS_A_CALL = 25
_HEADING_LINES = 3
_LONGEST_LABEL = 8  # words
_WORD = re.compile(r"[^\W\d_]{2,}")
_ANY_YEAR = Calendar(day_first=True, latest=date(2000, 12, 31))


@dataclass(frozen=True)
class Part:
    page: int
    lines: Sequence[Line]

    @cached_property
    def amounts(self) -> list[list[PrintedAmount]]:
        return [amounts_in(line.text) for line in self.lines]

    def amount(self, pointer: AmountPointer) -> AmountFigure | None:
        size = size_of(pointer.amount)
        return None if size is None else self.amount_of(size, pointer.label, in_prose=False)

    def amount_of(self, size: Decimal, label: str = "", in_prose: bool = True) -> AmountFigure | None:
        """`in_prose` is false for a figure that a sentence on the page must not be able to dictate."""
        outside_sentences = (amounts_in(_without_sentences(line.text)) for line in self.lines)
        amounts = self.amounts if in_prose else outside_sentences
        places = [(at, each) for at, line in enumerate(amounts) for each in line if each.size == size]
        if not places:
            return None
        distances = self._distances(label)
        at, printed = min(places, key=lambda place: (distances[place[0]], not place[1].is_money))
        return AmountFigure(value=printed.value, page=self.page, quote=self.lines[at].quote)

    def _distances(self, label: str) -> list[tuple[int, int]]:
        """Least for the line that has most of the label's words, and then for the first below the label."""
        wanted, most, below, found = _words(label), 0, len(self.lines), []
        for line in self.lines:
            shared = len(wanted & _words(line.text))
            most, below = (shared, 0) if shared >= max(most, 1) else (most, below + bool(most))
            found.append((-shared, below))
        return found

    def day(self, quote: str, calendar: Calendar, is_start: bool = False) -> DateFigure | None:
        """A month that is named alone stands for its first or its last day."""

        def ends(text: str) -> list[date]:
            return [month[not is_start] for month in calendar.months_in(text)]

        said = calendar.dates_in(quote) or ends(quote)
        return self.day_of(said[0 if is_start else -1], calendar, is_start) if said else None

    def day_of(
        self, day: date, calendar: Calendar, is_start: bool = False, label: str = ""
    ) -> DateFigure | None:
        lines = list(enumerate(self.lines))
        places = [at for at, line in lines if day in calendar.dates_in(line.text)] or [
            at
            for at, line in lines
            if day in (month[not is_start] for month in calendar.months_in(line.text))
        ]
        if not places:
            return None
        line = self.lines[min(places, key=self._distances(label).__getitem__)]
        return DateFigure(value=day, page=self.page, quote=line.quote)

    def words(self, quote: str) -> TextFigure | None:
        for line in self.lines:
            if found := Quotable(line.quote).find(quote):
                return TextFigure(value=found, page=self.page, quote=line.quote)
        return None


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _without_sentences(line: str) -> str:
    return CELL.sub(lambda cell: "" if len(_WORD.findall(cell[0])) > _LONGEST_LABEL else cell[0], line)


def size_of(quote: str) -> Decimal | None:
    """None unless it holds exactly one amount."""
    found = amounts_in(quote)
    return found[0].size if len(found) == 1 else None


def is_row(line: Line) -> bool:
    """Whether it could be a transaction: it has a date and money."""
    has_date = _ANY_YEAR.dates_in(line.text) or _ANY_YEAR._replace(day_first=False).dates_in(line.text)
    return bool(has_date) and any(each.is_money for each in amounts_in(line.text))


def parts_of(pages: Sequence[PageText]) -> Iterator[Part]:
    """A page with no figures costs no call. A long table is cut, and each piece keeps its headings."""
    for page in pages:
        if not any(
            each.is_money or each.size >= 1000 for line in page.lines for each in amounts_in(line.text)
        ):
            continue
        rows = [at for at, line in enumerate(page.lines) if is_row(line)]
        cuts = rows[ROWS_A_CALL::ROWS_A_CALL]
        above = page.lines[: rows[0]][-_HEADING_LINES:] if cuts else ()
        headings = tuple(line for line in above if not any(each.is_money for each in amounts_in(line.text)))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            yield Part(page.number, (headings if start else ()) + page.lines[start:end])
