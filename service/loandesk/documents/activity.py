"""Finds an account's regular pay, loan payments, returned payments and large deposits."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from statistics import median_low, mode
from typing import NamedTuple

from loandesk.domain.documents.activity import MAX_ENTRIES, MAX_LISTED, Activity, Entry, Series
from loandesk.domain.documents.figures import LARGEST_AMOUNT
from loandesk.domain.documents.joining import Account, Sourced
from loandesk.domain.documents.pay_slips import PERIODS_A_YEAR, Frequency
from loandesk.domain.documents.statements import Transaction
from loandesk.reading import transactions as wording

_LEEWAY: dict[Frequency, int] = {"weekly": 2, "every_two_weeks": 2, "twice_a_month": 4, "monthly": 6}  # days
_MONTH = 365 / 12
_SIMILAR = Decimal("0.3")  # of the larger amount
_RETURN_DAYS = 10
_RETRY_DAYS = 20
_GRACE_DAYS = 15  # a series has stopped once its next payment is this late
_OPEN_RUNS = 50  # bounds the work for an account with thousands of payees


class _Payment(NamedTuple):
    at: int  # its place in the account
    day: int  # as an ordinal
    size: Decimal
    words: str
    origin: Sourced[Transaction]

    @property
    def party(self) -> frozenset[str]:
        return wording.party(self.origin.item.description)

    @property
    def entry(self) -> Entry:
        source, item = self.origin
        return Entry(day=item.day, amount=self.size, source=source, page=item.page, quote=item.line)


_Run = list[_Payment]  # oldest first


def activity_of(account: Account, monthly_income: Decimal | None) -> Activity:
    money_in: _Run = []
    money_out: _Run = []
    for at, each in enumerate(account.transactions):
        if amount := each.item.amount:
            words = wording.words_in(each.item.description)
            payment = _Payment(at, each.item.day.toordinal(), abs(amount), words, each)
            (money_in if amount > 0 else money_out).append(payment)

    fees = [each for each in money_out if wording.says_overdraft_fee(each.words)]
    came_back, made_again = _undone(money_in, money_out)
    # A credit that undoes no payment on the statement is likelier to be a shop's refund.
    returns = [each for each in money_in if each.at in came_back or wording.says_no_funds(each.words)]
    bounced = [
        *(each for each in returns if wording.says_bounced(each.words) and not wording.says_fee(each.words)),
        *(e for e in money_out if wording.says_bounced(e.words) and not wording.says_overdraft_fee(e.words)),
    ]
    set_aside = came_back | made_again | {each.at for each in bounced}
    money_in, money_out = ([e for e in side if e.at not in set_aside] for side in (money_in, money_out))

    pay = list(_pay(money_in, account))
    regular_pay = _largest(_pay_series(run) for run in _not_replaced(pay, account))
    income = sum(each.a_month for each in regular_pay) if monthly_income is None else monthly_income
    paid = {each.at for run in pay for each in run}
    large = [each for each in money_in if 0 < income < each.size * 2 and each.at not in paid]
    return Activity(
        sources=account.sources,
        currency=account.currency,
        first_day=account.first_day,
        last_day=account.last_day,
        closing_balance=account.closing_balance.item.value if account.closing_balance else None,
        regular_pay=regular_pay,
        loan_payments=_largest(_loans(money_out, account)),
        returned_payments=_entries(sorted(bounced)[-MAX_LISTED:]),
        overdraft_fees=_entries(fees[-MAX_LISTED:]),
        large_deposits=_entries(sorted(large, key=lambda each: -each.size)[:MAX_LISTED]),
    )


def _entries(payments: _Run) -> tuple[Entry, ...]:
    return tuple(each.entry for each in payments)


def _largest(series: Iterable[Series]) -> tuple[Series, ...]:
    return tuple(sorted(series, key=lambda each: -each.a_month)[:MAX_LISTED])


def _undone(money_in: _Run, money_out: _Run) -> tuple[set[int], set[int]]:
    """The places of credits that undo a payment, and of second tries at those payments."""
    by_size: dict[Decimal, _Run] = defaultdict(list)
    for each in money_out:
        by_size[each.size].append(each)
    came_back, made_again = set(), set()
    for credit in money_in:
        if credit.size in by_size and wording.says_undone(credit.words):
            tries = by_size[credit.size]
            # A bank may list the return before the payment of the same day.
            after = bisect_right(tries, credit.at, key=lambda each: each.at)
            if after < len(tries) and tries[after].day == credit.day and not _follows(credit, tries, after):
                after += 1
            if _follows(credit, tries, after):
                came_back.add(credit.at)
                if after < len(tries) and tries[after].day - tries[after - 1].day <= _RETRY_DAYS:
                    made_again.add(tries[after].at)
    return came_back, made_again


def _follows(credit: _Payment, tries: _Run, after: int) -> bool:
    return after > 0 and credit.day - tries[after - 1].day <= _RETURN_DAYS


def _pay(money_in: _Run, account: Account) -> Iterator[_Run]:
    possible = [each for each in money_in if wording.could_be_pay(each.words)]
    known = [each for each in possible if each.party or wording.says_pay(each.words)]
    for run in _chained(_by_party(known), _same_payer):
        named = [each for each in run if wording.says_pay(each.words)]
        usual = _usual(named or run)
        steady = [each for each in run if _similar(each.size, usual)]
        if named or (len(steady) * 2 > len(run) and _is_regular(run, steady, account)):
            is_one_rhythm = _frequency(run) and len(_days(run)) == len(run) and len(steady) * 2 > len(run)
            extra = [each for each in run if wording.says_bonus(each.words)]
            yield (
                run if is_one_rhythm else sorted({each.at: each for each in named + steady + extra}.values())
            )


def _is_regular(run: _Run, steady: _Run, account: Account) -> bool:
    if len(_days(run)) == 2:  # enough only when there was no room for a third
        return _frequency(run) == "monthly" and not _would_show_more(run, account)
    return bool(_frequency(run) or (len(_days(steady)) > 2 and _frequency(steady)))


def _same_payer(earlier: _Run, later: _Run) -> bool:
    """Each format words a payer in its own way."""
    last, first = earlier[-1], later[0]
    both_named = wording.says_pay(last.words) and wording.says_pay(first.words)
    if both_named and (last.size == first.size or last.party <= first.party or first.party <= last.party):
        return True
    is_other_document = last.origin.source != first.origin.source
    shared = last.party & first.party
    return is_other_document and _similar(last.size, first.size) and len(shared) * 2 >= len(last.party) > 0


def _not_replaced(pay: list[_Run], account: Account) -> list[_Run]:
    """Pay from a past job must not be added to pay from the present one."""
    newest_start = max((run[0].day for run in pay), default=0)
    return [run for run in pay if run[-1].day >= newest_start or not _has_stopped(run, account)]


def _pay_series(run: _Run) -> Series:
    is_named = any(wording.says_pay(each.words) for each in run)
    ordinary = [each for each in run if not wording.says_bonus(each.words)] or run
    a_day: dict[int, Decimal] = defaultdict(Decimal)
    for each in ordinary:
        a_day[each.day] += each.size
    usual = median_low(a_day.values())
    steady = [each for each in ordinary if _similar(a_day[each.day], usual)]
    on_time = _frequency(steady) if len(_days(steady)) > 2 else None
    return _series(run, on_time or _frequency(ordinary) or _frequency(steady), usual, is_named)


def _loans(money_out: _Run, account: Account) -> Iterator[Series]:
    runs: list[_Run] = []
    for run in _by_party([each for each in money_out if wording.says_loan(each.words)]):
        is_one_loan = all(later.day - earlier.day > _RETRY_DAYS for earlier, later in pairwise(run))
        runs += [run] if is_one_loan else _by_size(run)
    chains = _chained(runs, _same_loan)
    lenders = {run[-1].party for run in chains if len(run) > 1}
    for run in chains:
        # A lone payment to a known lender is extra principal, but one to another lender may start a loan.
        is_extra = (
            len(run) == 1 and any(run[0].party >= each for each in lenders) and _would_show_more(run, account)
        )
        if not (is_extra or _has_stopped(run, account)):
            # A late or missed payment doesn't change how often it is due.
            is_monthly = len(run) > 1 and _RETRY_DAYS < median_low(_intervals(run)) < 2 * _MONTH + 6
            frequency = _frequency(run) or ("monthly" if is_monthly else None)
            yield _series(run, frequency, _usual(run), is_named=True)


def _by_party(payments: _Run) -> list[_Run]:
    runs: dict[frozenset[str], _Run] = defaultdict(list)
    for each in payments:
        runs[each.party].append(each)
    return list(runs.values())


def _by_size(payments: _Run) -> list[_Run]:
    """Tells apart the loans from one lender, even two that take the same amount on the same day."""
    runs: dict[tuple[Decimal, int], _Run] = defaultdict(list)
    seen: Counter[tuple[Decimal, int]] = Counter()
    for each in payments:
        seen[each.size, each.day] += 1
        runs[each.size, seen[each.size, each.day]].append(each)
    return list(runs.values())


def _same_loan(earlier: _Run, later: _Run) -> bool:
    """Its amount changed with the rate, or its wording with the format."""
    last, first = earlier[-1], later[0]
    is_due = first.day - last.day > _period(_frequency(earlier[-MAX_ENTRIES:]) or _frequency(later)) * 2 / 3
    return is_due and (
        last.size == first.size or (last.party == first.party and _similar(last.size, first.size))
    )


def _chained(runs: list[_Run], continues: Callable[[_Run, _Run], bool]) -> list[_Run]:
    """Joins each run to one that ended before it began, if it continues that one."""
    chains: list[_Run] = []
    for run in sorted(runs, key=lambda each: each[0].at):
        ended = [chain for chain in chains[-_OPEN_RUNS:] if chain[-1].day < run[0].day]
        ended.sort(key=lambda chain: abs(chain[-1].size - run[0].size))
        if chain := next((chain for chain in ended[:3] if continues(chain, run)), None):
            chain += run
        else:
            chains.append(list(run))
    return chains


def _days(run: _Run) -> list[int]:
    return sorted({each.day for each in run})


def _intervals(run: _Run) -> list[int]:
    return [later - earlier for earlier, later in pairwise(_days(run))]


def _usual(run: _Run) -> Decimal:
    return median_low(each.size for each in run)


def _similar(one: Decimal, other: Decimal) -> bool:
    return abs(one - other) <= max(one, other) * _SIMILAR


def _period(frequency: Frequency | None) -> float:
    return 365 / PERIODS_A_YEAR[frequency or "monthly"]


def _frequency(run: _Run) -> Frequency | None:
    intervals = _intervals(run)
    for frequency, leeway in _LEEWAY.items() if intervals else ():
        period = _period(frequency)
        single = sum(abs(days - period) <= leeway + 0.5 for days in intervals)
        # A payment may be missing, as when a month's statement is.
        fitting = sum(abs(days - period * max(1, round(days / period))) <= leeway + 0.5 for days in intervals)
        fits = single * 2 >= len(intervals) and fitting * 4 >= len(intervals) * 3
        if fits and (frequency != "every_two_weeks" or _keeps_its_weekday(_days(run))):
            return frequency
    return None


def _keeps_its_weekday(days: list[int]) -> bool:
    """Pay every two weeks moves a day for a holiday. Pay twice a month drifts through the week."""
    usual = mode(day % 14 for day in days)
    shifts = [min((day - usual) % 14, (usual - day) % 14) for day in days]
    return shifts.count(0) * 3 >= len(days) * 2 and sum(shift > 1 for shift in shifts) * 8 <= len(days)


def _days_covered(account: Account, after: int, until: int) -> int:
    first = max(after + 1, (account.first_day or date.max).toordinal())
    last = min(until, (account.last_day or date.min).toordinal())
    missing = (min(last, end.toordinal()) - max(first, start.toordinal()) + 1 for start, end in account.gaps)
    return max(0, last - first + 1) - sum(days for days in missing if days > 0)


def _would_show_more(run: _Run, account: Account) -> bool:
    """Whether the statements cover all the days on which the month before or after would have it."""
    dues = (run[0].day - 31, run[-1].day + 30)
    return any(_days_covered(account, due - 4, due + 4) == 8 for due in dues)


def _has_stopped(run: _Run, account: Account) -> bool:
    return _days_covered(account, run[-1].day, date.max.toordinal()) > _period(_frequency(run)) + _GRACE_DAYS


def _series(run: _Run, frequency: Frequency | None, usual: Decimal, is_named: bool) -> Series:
    if frequency:
        a_month = usual * PERIODS_A_YEAR[frequency] / 12
    else:
        months = round((run[-1].day - run[0].day) / _MONTH) + 1
        a_month = sum((each.size for each in run), Decimal()) / months
    cent = Decimal("0.01")
    return Series(
        frequency=frequency,
        usual_amount=min(usual, LARGEST_AMOUNT - cent),
        a_month=min(a_month.quantize(cent, ROUND_HALF_UP), LARGEST_AMOUNT - cent),
        count=len(run),
        is_named=is_named,
        entries=_entries(run[-MAX_ENTRIES:]),
    )
