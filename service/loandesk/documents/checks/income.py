"""Each borrower's income and employer, against pay slips and the pay that reaches the bank."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from loandesk.documents.checks.accounts import CheckedAccount
from loandesk.documents.checks.paid_in import Slip, check_deposits, check_net_pay, other_income
from loandesk.documents.checks.papers import RECENT_DAYS
from loandesk.documents.checks.report import (
    TOLERANCE,
    Borrower,
    Report,
    Stated,
    Where,
    in_words,
    is_near,
    money,
)
from loandesk.domain.documents.pay_slips import PERIODS_A_YEAR, PaySlip
from loandesk.domain.review.verifications import Outcome
from loandesk.reading.documents.names import names_company

_MOST_UNDERSTATED = Decimal("0.1")  # people round their income down, and a slip may hold overtime
_SLIPS_AVERAGED = 3
_USUAL_TAKE_HOME = Decimal("0.75")


class _Bank(NamedTuple):
    got_too_little: bool
    other_income: Decimal  # a year


class _Pay(NamedTuple):
    a_year: Decimal
    slips: Sequence[Slip]  # the newest first
    text: str


def check_income(
    stated: Stated, slips: Sequence[Slip], accounts: Sequence[CheckedAccount], report: Report
) -> None:
    if not (slips or accounts):
        return
    accounts, borrowers = [each for each in accounts if each.is_recent], stated.borrowers
    owned = [
        _newest_first([each for each in slips if each.borrower == place and each.item.annual_pay])
        for place in range(len(borrowers))
    ]
    usable = [[each for each in own if each.is_recent and not each.doubt] for own in owned]
    for place, (borrower, good) in enumerate(zip(borrowers, usable, strict=True)):
        _check_employer(borrower, good, report)
        if not good:
            _without_a_usable_slip(borrower, owned[place], accounts if len(borrowers) == 1 else (), report)
            continue
        others = [usable[at] for at, each in enumerate(borrowers) if at != place and each.annual_income]
        nets = {slip.item.net_pay.value for each in others for slip in each if slip.item.net_pay}
        is_unpaid = check_net_pay(
            f"{borrower.prefix}net_pay", good, accounts, nets if all(others) else None, report
        )
        besides = Decimal(0) if others else other_income(good, accounts)
        _by_slips(stated, borrower, good, _Bank(is_unpaid, besides), report)


def _without_a_usable_slip(
    borrower: Borrower, slips: Sequence[Slip], accounts: Sequence[CheckedAccount], report: Report
) -> None:
    fact, income = f"{borrower.prefix}annual_income", borrower.annual_income
    if slips:
        pay, doubt = (
            _pay_of(slips[0]),
            slips[0].doubt or f"is dated over {RECENT_DAYS} days before the application",
        )
        report.compared(
            fact, income, pay.a_year, "unverified", _gross(slips[0]), f"{pay.text} The slip {doubt}."
        )
    elif income and not check_deposits(income, accounts, report):
        report.compared(fact, income, None, "unverified", None, "No pay slip shows it.")


def _newest_first(slips: Sequence[Slip]) -> list[Slip]:
    """A slip that was sent twice counts once."""
    once = {
        (each.item.last_day, each.item.annual_pay): each
        for each in sorted(slips, key=lambda each: not each.doubt)
    }
    return sorted(once.values(), key=lambda each: each.item.last_day or date.min, reverse=True)


def _gross(slip: Slip) -> Where:
    assert slip.item.gross_pay
    return Where.of(slip.source, slip.item.gross_pay, f"Gross pay {money(slip.item.gross_pay.value)}")


def _pay_of(slip: Slip) -> _Pay:
    item = slip.item
    assert item.gross_pay
    assert item.frequency
    times = PERIODS_A_YEAR[item.frequency.value]
    a_year = item.gross_pay.value * times
    return _Pay(
        a_year,
        [slip],
        f"Gross pay of {money(item.gross_pay.value)}, {times} times a year, is {money(a_year)}.",
    )


def _ways_to_count(slips: Sequence[Slip]) -> list[_Pay]:
    """The newest slip, the average of one job's slips, and two jobs that were held at once."""
    newest = slips[0]
    same_job = [each for each in slips if not _is_another_job(newest.item, each.item)][:_SLIPS_AVERAGED]
    ways = [_pay_of(newest)]
    if len(same_job) > 1:
        average = round(sum(_pay_of(each).a_year for each in same_job) / Decimal(len(same_job)), 2)
        ways.append(
            _Pay(average, same_job, f"The last {len(same_job)} pay slips average {money(average)} a year.")
        )
    for other in slips[1:]:
        if _is_another_job(newest.item, other.item) and _overlap(newest.item, other.item):
            both = _pay_of(newest).a_year + _pay_of(other).a_year
            return [
                *ways,
                _Pay(both, [newest, other], f"The pay slips of two employers come to {money(both)} a year."),
            ]
    return ways


def _is_another_job(one: PaySlip, other: PaySlip) -> bool:
    if not (one.employer and other.employer):
        return False
    first, second = one.employer.value, other.employer.value
    return not (names_company([first], second) or names_company([second], first))


def _overlap(one: PaySlip, other: PaySlip) -> bool:
    starts, ends = (one.period_start, other.period_start), (one.period_end, other.period_end)
    return all(start and end and start.value <= end.value for start in starts for end in ends)


def _by_slips(stated: Stated, borrower: Borrower, slips: Sequence[Slip], bank: _Bank, report: Report) -> None:
    income, ways = borrower.annual_income, _ways_to_count(slips)
    pay = min(ways, key=lambda each: abs(each.a_year - (income or 0)))
    so_far = [each.item.year_to_date(stated.currency or each.item.currency) for each in pay.slips]
    where, text = _gross(pay.slips[0]), pay.text
    if so_far[0]:
        whose = "The newest slip's" if len(pay.slips) > 1 else "Its"
        a_year = money(round(so_far[0].annual_pay, 0))
        text += f" {whose} pay since {in_words(so_far[0].since)} comes to {a_year} a year."
    doubt = ""
    if not all(each.is_whole for each in pay.slips):
        doubt = " Without its deductions and net pay, the slip can't be shown to add up."
    elif any(each and each.falls_short for each in so_far):
        doubt = " That is too little for this pay, unless the job or the pay is new this year."
    elif bank.got_too_little:
        doubt = " Less than its net pay reached the bank."
    outcome: Outcome = "unverified"
    if income is None:
        if not doubt and len(stated.borrowers) == 1:
            report.propose("annual_income", pay.a_year, where)
    elif income * (1 - TOLERANCE) <= pay.a_year <= income * (1 + _MOST_UNDERSTATED):
        outcome = "unverified" if doubt else "verified"
    elif so_far[0] and is_near(so_far[0].annual_pay, income):
        doubt = " Only the year to date agrees with the application."
    elif pay.a_year < income * (1 - TOLERANCE) <= pay.a_year + bank.other_income / _USUAL_TAKE_HOME:
        doubt = " Other regular income reaches the account, and may be the rest."
    else:
        outcome, whose = "contradicted", "A co-borrower's" if borrower.prefix else "The"
        report.finding(
            f"{whose} annual income is stated as {money(income)}, but pay slips show {money(pay.a_year)}.",
            where,
        )
    if doubt and income is not None and outcome == "unverified":
        report.warnings.append(f"The pay slips don't verify the income. {text}{doubt}")
    report.compared(f"{borrower.prefix}annual_income", income, pay.a_year, outcome, where, text + doubt)


def _check_employer(borrower: Borrower, slips: Sequence[Slip], report: Report) -> None:
    """Another name is no contradiction, since a payroll often runs under a company's legal name."""
    if not borrower.employer:
        return None
    fact = f"{borrower.prefix}employer"
    if not slips:
        return report.compared(
            fact, borrower.employer, None, "unverified", None, "No usable pay slip shows it."
        )
    for slip in slips:
        read = slip.item.employer
        if read and slip.is_whole and names_company([read.value], borrower.employer):
            where = Where.of(slip.source, read, read.value)
            return report.compared(
                fact, borrower.employer, read.value, "verified", where, "A pay slip is from this employer."
            )
    read = slips[0].item.employer
    where = Where.of(slips[0].source, read, read.value) if read else _gross(slips[0])
    text = "No pay slip that adds up was read as coming from an employer of this name."
    return report.compared(fact, borrower.employer, read.value if read else None, "unverified", where, text)
