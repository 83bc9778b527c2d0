"""The lines of a statement that are transactions. A printed sign or balance outranks what a model says."""

from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from loandesk.domain.documents.statements import Transaction
from loandesk.reading.documents.parts import Part, size_of
from loandesk.reading.documents.pointers import TransactionPointer
from loandesk.reading.documents.printed import Calendar, PrintedAmount, without_dates

_COLUMN_GAP = 6  # characters between the ends of two amounts
_LONGEST_DESCRIPTION = 200


class Row(NamedTuple):
    page: int
    text: str
    day: date
    amounts: list[PrintedAmount]
    pointed: PrintedAmount | None  # by the model
    direction: int  # the model's: 1 for in, -1 for out, and 0 for a row that it passed over

    def transaction(self, amount: Decimal, balance: Decimal | None = None) -> Transaction:
        words = without_dates(self.text)
        for each in self.amounts:
            words = words[: each.start] + " " * (each.end - each.start) + words[each.end :]
        return Transaction(
            day=self.day,
            amount=amount,
            balance=balance,
            description=" ".join(words.split())[:_LONGEST_DESCRIPTION],
            page=self.page,
            quote=" ".join(self.text.split()),
        )


def rows_of(
    part: Part, pointers: Sequence[TransactionPointer], calendar: Calendar, balances: Collection[str | None]
) -> list[Row]:
    """Each line that the model points at, once, and each other line that has a date and money."""
    days = [calendar.dates_in(line.text) for line in part.lines]
    pointed: dict[int, tuple[PrintedAmount, int]] = {}
    for pointer in pointers:
        size, said = size_of(pointer.amount), set(calendar.dates_in(pointer.date))
        places = [
            (at, each)
            for at, line in enumerate(part.amounts)
            for each in line
            if each.size == size and at not in pointed
        ]
        last = max(pointed, default=-1)
        places.sort(key=lambda place: (said.isdisjoint(days[place[0]]), not days[place[0]], place[0] < last))
        if places:
            pointed[places[0][0]] = places[0][1], 1 if pointer.direction == "in" else -1
    rows: list[Row] = []
    day = None
    for at, line in enumerate(part.lines):
        day = days[at][0] if days[at] else day  # some banks print a date once for all of its transactions
        amount, direction = pointed.get(at, (None, 0))
        money = [each for each in part.amounts[at] if each.is_money or each == amount]
        is_a_balance = line.quote in balances and (len(money) == 1 or not days[at])
        if day and money and (days[at] or amount) and not is_a_balance:
            rows.append(Row(part.page, line.text, day, money, amount, direction))
    return rows


def by_running_balance(rows: Sequence[Row], opening: Decimal | None) -> list[Transaction] | None:
    """None unless most rows end with a balance that moves by another amount on the row."""
    full = [row for row in rows if len(row.amounts) > 1]
    ordered = max((full, full[::-1]), key=_moves)
    if _moves(ordered) * 2 < len(full) - 1 or not _moves(ordered) or len(full) * 2 <= len(rows):
        return None
    found, before = [], opening
    for row in rows if ordered is full else rows[::-1]:
        if len(row.amounts) > 1:
            *others, balance = row.amounts
            found.append(
                row.transaction(
                    _amount(row, others, None if before is None else balance.value - before), balance.value
                )
            )
            before = balance.value
        elif row.direction and row.amounts[0].value != before:  # its day's balance is on a later row
            amount = row.amounts[0].size * (row.amounts[0].sign or row.direction)
            found.append(row.transaction(amount))
            before = None if before is None else before + amount
    return found


def _moves(rows: Sequence[Row]) -> int:
    return sum(
        abs(row.amounts[-1].value - before.amounts[-1].value) in (each.size for each in row.amounts[:-1])
        for before, row in pairwise(rows)
    )


def _amount(row: Row, others: Sequence[PrintedAmount], move: Decimal | None) -> Decimal:
    if move is not None and abs(move) in (each.size for each in others):
        return move
    amount = row.pointed if row.pointed in others else max(others, key=lambda each: each.size)
    assert amount
    return amount.size * (amount.sign or (row.direction if not move else 1 if move > 0 else -1) or 1)


def ways_to_sign(rows: Sequence[Row]) -> list[list[Transaction]]:
    """With no running balance. The likeliest way comes first, and another counts only if it adds up."""
    taken = [(row, row.pointed) for row in rows if row.pointed]
    every = [(row, row.pointed or row.amounts[0]) for row in rows]
    printed = {amount.sign for _, amount in taken} - {0}
    # Where only money out has a sign, the rest is money in, and the other way round.
    rest = -min(printed) if len(printed) == 1 else 0

    ways = [
        *(() if printed else _by_column(rows)),
        [row.transaction(amount.size * (amount.sign or rest or row.direction)) for row, amount in taken],
        [row.transaction(amount.size * (amount.sign or row.direction)) for row, amount in taken],
    ]
    if rest:
        ways.append([row.transaction(amount.size * (amount.sign or rest)) for row, amount in every])
    return [sorted(way, key=lambda each: each.day) for way in ways]


def _by_column(rows: Sequence[Row]) -> list[list[Transaction]]:
    """Where money in and money out have a column each, the model only says which is which."""
    sides: list[int] = []
    for _, on_the_page in groupby(rows, key=lambda row: row.page):
        ends = [row.amounts[0].end for row in on_the_page]
        gaps = [left for left, right in pairwise(sorted(ends)) if right - left >= _COLUMN_GAP]
        if len(gaps) != 1:
            return []
        sides += (1 if end <= gaps[0] else -1 for end in ends)
    agreement = sum(side * row.direction for side, row in zip(sides, rows, strict=True))
    if not agreement or any(len(row.amounts) > 1 for row in rows):
        return []
    return [
        [row.transaction(row.amounts[0].size * side * left) for side, row in zip(sides, rows, strict=True)]
        for left in ((1, -1) if agreement > 0 else (-1, 1))
    ]
