"""Each borrower's income and employer, against pay slips and the pay that reaches the bank."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from loandesk.documents.checks.accounts import CheckedAccount, total_over, where_of
from loandesk.documents.checks.papers import RECENT_DAYS, Checked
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
_LEAST_TAKE_HOME = Decimal("0.5")
_SLIPS_AVERAGED = 3
_PAID_WITHIN = timedelta(days=4)
_A_MONTH_IN_DAYS = 27

Slip = Checked[PaySlip]


class _Pay(NamedTuple):
    a_year: Decimal
    slips: Sequence[Slip]  # the newest first
    text: str


def check_income(
    stated: Stated, slips: Sequence[Slip], accounts: Sequence[CheckedAccount], report: Report
) -> None:
    accounts = [each for each in accounts if each.is_recent]
    for place, borrower in enumerate(stated.borrowers if slips or accounts else ()):
        own = _newest_first([each for each in slips if each.borrower == place and each.item.annual_pay])
        good = [each for each in own if each.is_recent and not each.doubt]
        fact = f"{borrower.prefix}annual_income"
        if good:
            _by_slips(stated, borrower, good, report)
            _check_employer(borrower, good, report)
            if len(stated.borrowers) == 1:
                _check_net_pay(good, accounts, report)
        elif own:
            pay, doubt = (
                _pay_of(own[0]),
                own[0].doubt or f"is dated over {RECENT_DAYS} days before the application",
            )
            text = f"{pay.text} The slip {doubt}."
            report.compared(fact, borrower.annual_income, pay.a_year, "unverified", _gross(own[0]), text)
        elif borrower.annual_income and not (
            len(stated.borrowers) == 1 and _by_deposits(borrower.annual_income, accounts, report)
        ):
            report.compared(fact, borrower.annual_income, None, "unverified", None, "No pay slip shows it.")
        if borrower.employer and not good:
            report.compared(
                f"{borrower.prefix}employer",
                borrower.employer,
                None,
                "unverified",
                None,
                "No usable pay slip shows it.",
            )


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


def _by_slips(stated: Stated, borrower: Borrower, slips: Sequence[Slip], report: Report) -> None:
    income, ways = borrower.annual_income, _ways_to_count(slips)
    pay = min(ways, key=lambda each: abs(each.a_year - (income or 0)))
    so_far = [each.item.year_to_date(stated.currency or each.item.currency) for each in pay.slips]
    where, text = _gross(pay.slips[0]), pay.text
    if so_far[0]:
        text += f" The pay of the year to date comes to {money(round(so_far[0].annual_pay, 0))} a year."
    doubt = ""
    if not all(each.is_whole for each in pay.slips):
        doubt = " Without its deductions and net pay, the slip can't be shown to add up."
    elif any(each and each.falls_short for each in so_far):
        doubt = " That is too little for this pay, unless the job or the pay is new this year."
    outcome: Outcome = "unverified"
    if income is None:
        if not doubt and len(stated.borrowers) == 1:
            report.propose("annual_income", pay.a_year, where)
    elif income * (1 - TOLERANCE) <= pay.a_year <= income * (1 + _MOST_UNDERSTATED):
        outcome = "unverified" if doubt else "verified"
    elif so_far[0] and is_near(so_far[0].annual_pay, income):
        doubt = " Only the year to date agrees with the application."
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


def _check_net_pay(slips: Sequence[Slip], accounts: Sequence[CheckedAccount], report: Report) -> None:
    """Of the newest slip whose pay day a statement covers. It catches a slip that was forged to add up."""
    for slip in slips:
        net, day = slip.item.net_pay, slip.item.last_day
        if not (net and day):
            continue
        for checked in accounts:
            for source, each in checked.account.transactions:
                if each.amount == net.value and abs(each.day - day) <= _PAID_WITHIN:
                    text = f"The slip's net pay reached the account on {in_words(each.day)}."
                    outcome: Outcome = "verified" if checked.is_sound and slip.is_whole else "unverified"
                    return report.compared(
                        "net_pay", net.value, each.amount, outcome, Where(source, each.page, each.line), text
                    )
        paid = [
            entry
            for checked in accounts
            for series in checked.activity.regular_pay
            for entry in series.entries
            if series.is_named and abs(entry.day - day) <= _PAID_WITHIN
        ]
        total = sum((each.amount for each in paid), Decimal(0))
        if paid and total < net.value * (1 - TOLERANCE):
            text = (
                f"A pay slip has a net pay of {money(net.value)}, but {money(total)} reached the account on "
                f"{in_words(paid[0].day)}. The pay may be split between accounts."
            )
            report.finding(text, where_of(paid[0]))
            return report.compared("net_pay", net.value, total, "contradicted", where_of(paid[0]), text)
    return None


def _by_deposits(income: Decimal, accounts: Sequence[CheckedAccount], report: Report) -> bool:
    """Deposits are net pay, so they can support a gross income or contradict it, but never verify it."""
    paid = [(each, *found) for each in accounts if (found := _paid_a_month(each))]
    if not paid:
        return False
    a_year = total_over([(each, amount) for each, amount, _ in paid]) * 12
    _, _, where = max(paid, key=lambda each: each[1])
    text = f"Regular pay into the account comes to {money(a_year)} a year after deductions"
    outcome: Outcome = "unverified"
    if a_year < income * _LEAST_TAKE_HOME:
        outcome, text = (
            "contradicted",
            f"{text}, which is less than half of the stated annual income of {money(income)}.",
        )
        report.finding(text, where)
    else:
        verdict = "supports" if a_year <= income else "is more than"
        text += f", which {verdict} the stated income. Only a pay slip can verify it."
    report.compared("annual_income", income, a_year, outcome, where, text)
    return True


def _paid_a_month(checked: CheckedAccount) -> tuple[Decimal, Where] | None:
    """One payment shows a month's pay only in a statement that covers a month."""
    if amount := checked.entered.regular_pay:
        return amount, Where(checked.entered_in, None, f"Regular pay a month: {money(amount)}")
    first, last = checked.activity.first_day, checked.activity.last_day
    covers_a_month = first and last and (last - first).days >= _A_MONTH_IN_DAYS
    series = [each for each in checked.activity.regular_pay if each.frequency or covers_a_month]
    if not (series and checked.is_sound):
        return None
    return sum((each.a_month for each in series), Decimal(0)), where_of(
        max(series, key=lambda each: each.a_month).entries[-1]
    )
