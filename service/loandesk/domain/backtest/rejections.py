"""Counts a file's rejected rows by their cause."""

import re
from collections import Counter

from loandesk.domain.backtest.figures import Group
from loandesk.domain.backtest.saved import Fault, Rejected

_LISTED_ROWS = 10
_LISTED_CAUSES = 100
# What differs from row to row would make a cause of each: the other bad cells, and places in the file.
_PARTICULARS = ((r'; ".*', ""), (r"of row \d+", "of an earlier row"), (r" at character \d+", ""))


class RejectionTally:
    def __init__(self) -> None:
        self._causes: Counter[tuple[str, str]] = Counter()
        self._first_rows: list[int] = []

    @property
    def count(self) -> int:
        return self._causes.total()

    def add(self, row: int, column: str | None, detail: str) -> None:
        for particular, general in _PARTICULARS:
            detail = re.sub(particular, general, detail)
        self._causes[column or "", detail] += 1
        if len(self._first_rows) < _LISTED_ROWS:
            self._first_rows.append(row)

    def report(self, group: Group | None = None) -> Rejected:
        causes = tuple(
            Fault(column=column, cause=cause, count=count)
            for (column, cause), count in self._causes.most_common(_LISTED_CAUSES)
        )
        return Rejected(count=self.count, causes=causes, first_rows=tuple(self._first_rows), group=group)
