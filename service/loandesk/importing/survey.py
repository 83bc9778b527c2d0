"""The first pass over a file: what each column of numbers looks like as a whole."""

import re
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.importing.body import Body
from loandesk.importing.cell_parsers import is_blank_number
from loandesk.importing.cells import ID_FIELDS, cell_kind, is_own_text, parse_cell
from loandesk.importing.dates import Order, order_shown
from loandesk.importing.grid import Cell, Line, Typed, is_blank
from loandesk.importing.numbers import MAX_LENGTH, Shape, shape_of
from loandesk.importing.outliers import Outliers, can_have_outliers
from loandesk.importing.sources import Source
from loandesk.importing.text_checks import Ids, LoanTypes

_CHUNK_ROWS = 100
_SAMPLE_CELLS = 4_000
_TOTAL_WORD = re.compile(r"\b(?:total[es]?|totaal|sum|summe|somme|suma|gesamt\w*|overall|all)\b", re.I)


class Profile:
    """Every cell's evidence of the decimal mark or the dates' order, and an even sample of the cells."""

    def __init__(self, source: Source) -> None:
        self._has_dates = source.kind == "date"
        is_own = source.field.startswith(ATTRIBUTE_PREFIX)
        self._has_text = is_own and (not source.style.fact or source.kind == "text")
        self._source = source
        self.format_words: set[tuple[str, ...]] = set()  # of each number format in the column
        self.outliers = Outliers(source) if can_have_outliers(source) else None
        self.orders: set[Order | None] = set()
        self.shapes: Counter[Shape] = Counter()
        self._sample: list[Cell] = []
        self._stride = 1
        self._seen = 0
        self._known_shapes: dict[str, Shape] = {}

    def add(self, numbers: list[int], cells: list[Cell]) -> None:
        """Cells of the column, and the number of each one's row."""
        typed = [cell for cell in cells if isinstance(cell, Typed) and (cell.words or cell.divisor > 1)]
        if typed or self._source.codes:
            self.format_words.update(cell.words for cell in typed)
            cells = list(map(self._source.meaning, cells))
        if self.outliers:
            self.outliers.add(numbers, cells)
        cells = list(filter(None, cells))
        if self._has_dates:
            self.orders.update(order_shown(cell) for cell in set(cells) if isinstance(cell, str))
        known = self._known_shapes
        if len(known) > _SAMPLE_CELLS:
            known.clear()
        for cell in cells:
            if isinstance(cell, str) and ("." in cell or "," in cell or not cell.isascii()):
                short = cell[: MAX_LENGTH + 1]
                self.shapes[known.get(short) or known.setdefault(short, self._shape(short))] += 1
        picked = cells[-self._seen % self._stride :: self._stride]
        self._sample += [cell[: MAX_LENGTH + 1] if isinstance(cell, str) else cell for cell in picked]
        self._seen += len(cells)
        if len(self._sample) > _SAMPLE_CELLS:
            self._sample, self._stride = self._sample[::2], self._stride * 2

    def _shape(self, cell: str) -> Shape:
        """`Flat 1,2` says nothing of how numbers are written."""
        shape = shape_of(cell)
        return "plain" if shape != "plain" and self._has_text and is_own_text(cell) else shape

    def sample(self) -> Counter[Cell]:
        return Counter({cell: n for cell, n in Counter(self._sample).items() if not is_blank_number(cell)})


class Survey(NamedTuple):
    row_count: int
    profiles: dict[str, Profile]  # by field
    last_rows: tuple[Line, ...]
    unnamed_with_content: list[int]
    has_currencies: bool  # in every row
    ids: dict[str, Ids]  # by field


def survey(
    body: Body,
    sources: list[Source],
    unnamed: list[int],
    loan_types: LoanTypes,
    on_progress: Callable[[int], None],
) -> Survey:
    numeric = [
        source
        for source in sources
        if (source.kind if source.is_added else cell_kind(source.field)) != "text"
    ]
    profiles = {source.field: Profile(source) for source in numeric}
    ids = {source.field: Ids() for source in sources if source.field in ID_FIELDS}
    checks: dict[str, Ids | LoanTypes] = {**ids, "loan_type": loan_types}
    texts = [source for source in sources if source.field in checks]
    last: deque[Line] = deque(maxlen=2)
    empty = set(unnamed)
    currency = next((source.headers[0].place for source in sources if source.field == "currency"), None)
    lines, count = iter(body), 0
    while chunk := list(islice(lines, _CHUNK_ROWS)):
        count += len(chunk)
        last.extend(chunk[-2:])
        rows = [cells for _, cells in chunk if isinstance(cells, list)]
        numbers = [number for number, cells in chunk if isinstance(cells, list)]
        for source in texts:
            column = list(map(itemgetter(source.headers[0].place), rows))
            checks[source.field].add(list(map(source.meaning, column)) if source.codes else column)
        for source in numeric:
            for header in source.headers:
                profiles[source.field].add(numbers, list(map(itemgetter(header.place), rows)))
        empty = {place for place in empty if all(map(is_blank, set(map(itemgetter(place), rows))))}
        if currency is not None and any(map(is_blank, set(map(itemgetter(currency), rows)))):
            currency = None
        on_progress(count)
    filled = [place for place in unnamed if place not in empty]
    return Survey(count, profiles, tuple(last), filled, has_currencies=currency is not None, ids=ids)


def unlabelled_total(body: Body, found: Survey, amount: Source) -> int | None:
    """The last row, if it looks like a total and its amount is the sum of the others."""
    if found.row_count < 3:
        return None
    (_, before), (number, last) = found.last_rows
    if not isinstance(before, list) or not isinstance(last, list):
        return None
    words = [text for cell in last if (text := str(cell))[:1].isalpha()]
    has_gaps = sum(map(is_blank, last)) > sum(map(is_blank, before))
    if not (len(words) == 1 and _TOTAL_WORD.search(words[0]) if words else has_gaps):
        return None

    def amount_in(cells: list[Cell]) -> float:
        with suppress(ValueError):
            return float(
                parse_cell(amount.field, amount.meaning(cells[amount.headers[0].place]), amount.style) or 0
            )
        return 0

    if amount_in(last) <= amount_in(before):
        return None
    others = sum(amount_in(cells) for row, cells in body if row != number and isinstance(cells, list))
    return number if abs(others - amount_in(last)) < 0.01 else None
