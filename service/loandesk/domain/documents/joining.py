"""Joins the statements of each account, so that nothing is counted twice."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import combinations
from typing import Generic, NamedTuple, TypeVar

from loandesk.domain.documents.figures import AmountFigure
from loandesk.domain.documents.statements import Statement, Transaction

Item = TypeVar("Item")

_DAY = timedelta(1)
_POSTING_DAYS = 3  # one format may give the day of a payment, and another the day that it was posted
_SURE_SHARED = 3  # two accounts may have one or two payments alike, such as a monthly fee
_SHORTEST_NUMBER = 4


class Sourced(NamedTuple, Generic[Item]):
    source: str  # the id of the document
    item: Item


class Account(NamedTuple):
    sources: tuple[str, ...]
    currency: str | None
    first_day: date | None
    last_day: date | None
    opening_balance: Sourced[AmountFigure] | None  # the earliest that a statement gives
    closing_balance: Sourced[AmountFigure] | None  # the latest
    transactions: tuple[Sourced[Transaction], ...]  # oldest first
    gaps: tuple[tuple[date, date], ...]  # the first and last of the days that no statement covers
    breaks: tuple[Sourced[AmountFigure], ...]  # opening balances that differ from the closing one before


class _Part:
    """A statement, with what comparing it needs."""

    def __init__(self, source: str, statement: Statement) -> None:
        self.source, self.statement = source, statement
        self.transactions = sorted(statement.transactions, key=lambda each: each.day)
        self.days = [each.day for each in self.transactions]
        self.amounts = [each.amount for each in self.transactions]
        first, last = statement.first_day, statement.last_day
        self.is_dated = bool(first or last)
        self.first, self.last = sorted((first or last or date.min, last or first or date.min))
        counts = Counter(zip(self.days, self.amounts, strict=True))
        self.payments = frozenset((*key, nth) for key, count in counts.items() for nth in range(count))
        self.opening = statement.opening_balance.value if statement.opening_balance else None
        self.closing = statement.closing_balance.value if statement.closing_balance else None
        if not statement.is_partial:
            if self.opening is None and self.closing is not None:
                self.opening = self.closing - sum(self.amounts)
            if self.closing is None:
                self.closing = statement.worked_out_balance
        # What follows any mask, as in XXXX1234.
        shown = re.split(r"[*•]|X{2,}|^X(?=\d)", (statement.account or "").upper())[-1]
        self.number = "".join(filter(str.isalnum, shown))

    def between(self, first: date, last: date) -> list[Decimal]:
        return self.amounts[bisect_left(self.days, first) : bisect_right(self.days, last)]

    def balance_after(self, day: date) -> Decimal | None:
        later = self.amounts[bisect_right(self.days, day) :]
        return None if self.closing is None or self.statement.is_partial else self.closing - sum(later)


def join(statements: Sequence[tuple[str, Statement]]) -> list[Account]:
    """Each statement comes with the id of its document."""
    parts = [_Part(*each) for each in statements]
    parts.sort(key=lambda part: (not part.is_dated, part.first, part.last))
    groups = {part: [part] for part in parts}
    pairs = [(one, other) for one, other in combinations(parts, 2) if not _differ([one], [other])]
    # Neighbours go first, so that a balance meets the nearest statement that it can.
    pairs.sort(key=lambda pair: abs(pair[1].first - pair[0].last))
    _gather(groups, pairs, lambda one, other: bool(one.number and other.number))
    _gather(groups, pairs, _share_many)
    surely_together = dict(groups)
    _gather(groups, pairs, _seem_alike)
    return [_account(group, surely_together) for part, group in groups.items() if part is group[0]]


def _gather(
    groups: dict[_Part, list[_Part]], pairs: list[tuple[_Part, _Part]], belong: Callable[[_Part, _Part], bool]
) -> None:
    for earlier, later in pairs:
        ours, theirs = groups[earlier], groups[later]
        if ours is not theirs and belong(earlier, later) and not _differ(ours, theirs):
            members = {*ours, *theirs}
            together = [part for part in groups if part in members]
            groups.update((part, together) for part in together)


def _differ(ours: list[_Part], theirs: list[_Part]) -> bool:
    if len({part.statement.currency for part in ours + theirs} - {None}) > 1:
        return True
    numbers = [{part.number for part in group if part.number} for group in (ours, theirs)]
    return not all(_same_number(one, other) for one in numbers[0] for other in numbers[1])


def _same_number(one: str, other: str) -> bool:
    """One may be the other's last digits, or the account's number within an IBAN."""
    short, long = sorted((one, other), key=len)
    if len(short) < _SHORTEST_NUMBER:
        return short == long
    return long.endswith(short) or short.lstrip("0") == long.lstrip("0")


def _overlap(earlier: _Part, later: _Part) -> list[list[Decimal]]:
    return [part.between(later.first, min(earlier.last, later.last)) for part in (earlier, later)]


def _share_many(earlier: _Part, later: _Part) -> bool:
    ours, theirs = _overlap(earlier, later)
    fewer, more = sorted((len(ours), len(theirs)))
    if fewer < _SURE_SHARED:
        return False
    shared = len(earlier.payments & later.payments)
    if shared >= _SURE_SHARED and (shared > more / 2 or shared >= fewer * 0.8):
        return True
    shared = len(set(ours).intersection(theirs))  # the days may differ
    return shared > _SURE_SHARED and shared > max(len(set(ours)), len(set(theirs))) * 0.7


def _seem_alike(earlier: _Part, later: _Part) -> bool:
    if not later.is_dated:
        return earlier.statement == later.statement
    days_apart = (later.first - earlier.last).days
    # Many accounts are empty, so a balance of zero says little.
    if days_apart >= 0 and _meet(earlier, later) and (earlier.closing or days_apart <= 1):
        return True
    if days_apart > 0:
        return False
    end = min(earlier.last, later.last)
    shared = len(earlier.payments & later.payments)
    balances = earlier.balance_after(end), later.balance_after(end)
    if None not in balances:
        return balances[0] == balances[1] and bool(balances[0] or shared)
    sizes = [len(amounts) for amounts in _overlap(earlier, later)]
    is_partial = earlier.statement.is_partial or later.statement.is_partial
    return shared > 0 and shared > (min(sizes) if is_partial else max(sizes)) / 2


def _meet(earlier: _Part, later: _Part) -> bool:
    return earlier.closing is not None and earlier.closing == later.opening


def _account(parts: list[_Part], surely_together: dict[_Part, list[_Part]]) -> Account:
    dated = [part for part in parts if part.is_dated]
    newest_first = sorted(parts, key=lambda part: part.last)[::-1]
    openings = (Sourced(part.source, it) for part in parts if (it := part.statement.opening_balance))
    closings = (Sourced(part.source, it) for part in newest_first if (it := part.statement.closing_balance))
    return Account(
        sources=tuple(dict.fromkeys(part.source for part in parts)),
        currency=next((part.statement.currency for part in parts if part.statement.currency), None),
        first_day=dated[0].first if dated else None,
        last_day=newest_first[0].last if dated else None,
        opening_balance=next(openings, None),
        closing_balance=next(closings, None),
        transactions=_transactions(dated),
        gaps=tuple(_gaps(dated)),
        breaks=tuple(
            Sourced(part.source, opening)
            for part in dated
            if (opening := part.statement.opening_balance) and _breaks_from(part, surely_together[part])
        ),
    )


def _gaps(parts: list[_Part]) -> Iterator[tuple[date, date]]:
    for at, part in enumerate(parts[1:], 1):
        covered = max(each.last for each in parts[:at])
        ends = [each for each in parts[:at] if each.last == covered]
        if part.first - covered > _DAY and not any(_meet(each, part) for each in ends):
            yield covered + _DAY, part.first - _DAY


def _breaks_from(part: _Part, others: list[_Part]) -> bool:
    before = [
        other
        for other in others
        if other is not part and other.statement.closing_balance and 0 <= (part.first - other.last).days <= 1
    ]
    # Statements that both have transactions on their common day may overlap, or follow each other.
    ends_just_before = any(other.first < part.first and not all(_overlap(other, part)) for other in before)
    return ends_just_before and not any(_meet(other, part) for other in before)


def _transactions(parts: list[_Part]) -> tuple[Sourced[Transaction], ...]:
    by_day: dict[date, list[Sourced[Transaction]]] = defaultdict(list)
    seen = set()
    latest: _Part | None = None
    for part in parts:
        contents = (part.payments, part.opening, part.closing)
        if contents in seen:
            continue
        seen.add(contents)
        new = part.transactions
        if new and not (latest and _continues(latest, part)):
            first, last = min(part.first, part.days[0]), max(part.last, part.days[-1])
            known = [each.item for day, kept in by_day.items() if first <= day <= last for each in kept]
            new = _not_among(new, known)
        for each in new:
            by_day[each.day].append(Sourced(part.source, each))
        if not latest or part.last >= latest.last:
            latest = part
    return tuple(each for day in sorted(by_day) for each in by_day[day])


def _continues(earlier: _Part, later: _Part) -> bool:
    """Whether it starts where the other stops, as the second page of a day does."""
    if later.first < earlier.last or not _meet(earlier, later):
        return False
    # The balances also meet when both hold a payment and its reversal.
    shared = [amount for _, amount, _ in earlier.payments & later.payments]
    return not shared or sum(shared) != 0


def _not_among(new: list[Transaction], known: list[Transaction]) -> list[Transaction]:
    """Pairs them one to one. References play no part, since banks reuse them and change them."""
    new, known = _unpaired(new, known, lambda each: (each.day, each.amount, each.description))
    new, known = _unpaired(new, known, lambda each: (each.day, each.amount))
    days: dict[Decimal, list[int]] = defaultdict(list)
    for each in known:
        days[each.amount].append(each.day.toordinal())
    waiting = {amount: deque(sorted(found)) for amount, found in days.items()}
    left = []
    for each in new:
        day, near = each.day.toordinal(), waiting.get(each.amount)
        while near and near[0] < day - _POSTING_DAYS:
            near.popleft()
        if near and near[0] <= day + _POSTING_DAYS:
            near.popleft()
        else:
            left.append(each)
    return left


def _unpaired(
    new: list[Transaction], known: list[Transaction], key: Callable[[Transaction], Hashable]
) -> tuple[list[Transaction], list[Transaction]]:
    waiting: dict[Hashable, list[Transaction]] = defaultdict(list)
    for each in known:
        waiting[key(each)].append(each)
    left = []
    for each in new:
        if twins := waiting.get(key(each)):
            twins.pop()
        else:
            left.append(each)
    return left, [each for twins in waiting.values() for each in twins]
