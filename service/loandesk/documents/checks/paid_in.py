"""The pay that reaches the bank, against a slip's net pay and against the stated income."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from decimal import Decimal

from loandesk.documents.checks.accounts import CheckedAccount, total_over, where_of
from loandesk.documents.checks.papers import Checked
from loandesk.documents.checks.report import TOLERANCE, Report, Where, in_words, is_near, money
from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.domain.review.verifications import Outcome

_LEAST_TAKE_HOME = Decimal("0.5")
_PAID_WITHIN = timedelta(days=4)
_A_MONTH_IN_DAYS = 28

Slip = Checked[PaySlip]


def check_net_pay(
    fact: str,
    slips: Sequence[Slip],
    accounts: Sequence[CheckedAccount],
    others_pay: Collection[Decimal] | None,
    report: Report,
) -> bool:
    """Whether too little arrived, which shows a slip that was forged to add up.

    `others_pay` is the other borrowers' net pay, or None if one of them has an income and no slip.
    """
    for slip in slips:
        if not (slip.item.net_pay and slip.item.last_day):
            continue
        net, day = slip.item.net_pay.value, slip.item.last_day
        for checked in accounts:
            for source, each in checked.account.transactions:
                is_split = each.amount > 0 and {each.amount, net - each.amount} <= slip.printed
                if (each.amount == net or is_split) and abs(each.day - day) <= _PAID_WITHIN:
                    part = "The slip's net pay" if each.amount == net else "A part that the slip prints"
                    is_whole = checked.is_sound and slip.is_whole and each.amount == net
                    text, where = (
                        f"{part} reached the account on {in_words(each.day)}.",
                        Where(source, each.page, each.line),
                    )
                    report.compared(
                        fact, net, each.amount, "verified" if is_whole else "unverified", where, text
                    )
                    return False
        paid = [
            entry
            for checked in accounts
            for series in checked.activity.regular_pay
            for entry in series.entries
            if series.is_named
            and abs(entry.day - day) <= _PAID_WITHIN
            and entry.amount not in (others_pay or ())
        ]
        total = sum((each.amount for each in paid), Decimal(0))
        if paid and total < net * (1 - TOLERANCE):
            text = (
                f"A pay slip has a net pay of {money(net)}, but {money(total)} reached the account on "
                f"{in_words(paid[0].day)}. "
            )
            text += (
                "That may be another borrower's."
                if others_pay is None
                else "The rest may go to another account."
            )
            outcome: Outcome = "unverified" if others_pay is None else "contradicted"
            if outcome == "contradicted":
                report.finding(text, where_of(paid[0]))
            report.compared(fact, net, total, outcome, where_of(paid[0]), text)
            return True
    return False


def other_income(slips: Sequence[Slip], accounts: Sequence[CheckedAccount]) -> Decimal:
    """A year of the regular pay that no slip accounts for, such as a second job's or a pension."""
    nets = [each.item.net_pay.value for each in slips if each.item.net_pay]
    if not any(
        is_near(each.usual_amount, net)
        for account in accounts
        for each in account.activity.regular_pay
        for net in nets
    ):
        return Decimal(0)  # it could be this job's own

    def a_month(account: CheckedAccount) -> Decimal:
        series = (
            each
            for each in account.activity.regular_pay
            if not any(is_near(each.usual_amount, net) for net in nets)
        )
        return sum((each.a_month for each in series), Decimal(0))

    return total_over([(each, a_month(each)) for each in accounts]) * 12


def check_deposits(income: Decimal, accounts: Sequence[CheckedAccount], report: Report) -> bool:
    """Deposits are net pay, so they can support a gross income or contradict it, but never verify it."""
    paid = [(each, *found) for each in accounts if (found := _paid_a_month(each))]
    if not paid:
        return False
    a_year = round(total_over([(each, amount) for each, amount, _ in paid]) * 12, 0)
    most, _, where = max(paid, key=lambda each: each[1])
    # A contradiction rests on all the money that came in, so that no kind of income counts for less.
    in_all = max(a_year, round(sum(map(_credits_a_year, accounts), Decimal(0)), 0))
    if in_all < income * _LEAST_TAKE_HOME:
        text = (
            f"All the money paid into the accounts comes to {money(in_all)} a year, which is less than half "
            f"of the stated annual income of {money(income)}."
        )
        where = Where(most.entered_in, None, f"Money in a year: {money(in_all)}")
        report.finding(text, where)
        report.compared("annual_income", income, in_all, "contradicted", where, text)
        return True
    verdict = (
        "is more than"
        if a_year > income
        else "supports"
        if a_year >= income * _LEAST_TAKE_HOME
        else "is a part of"
    )
    text = (
        f"Regular pay into the account comes to {money(a_year)} a year after deductions, which {verdict} the "
        "stated income. Only a pay slip can verify it."
    )
    report.compared("annual_income", income, a_year, "unverified", where, text)
    return True


def _days_covered(checked: CheckedAccount) -> int:
    account = checked.account
    if not (account.first_day and account.last_day):
        return 0
    return (
        (account.last_day - account.first_day).days
        + 1
        - sum((end - start).days + 1 for start, end in account.gaps)
    )


def _credits_a_year(checked: CheckedAccount) -> Decimal:
    credits = checked.entered.money_in or sum(
        each.amount for _, each in checked.account.transactions if each.amount > 0
    )
    return Decimal(credits) * 365 / max(_days_covered(checked), _A_MONTH_IN_DAYS)


def _paid_a_month(checked: CheckedAccount) -> tuple[Decimal, Where] | None:
    """One payment shows a month's pay only in a statement that covers a month."""
    if amount := checked.entered.regular_pay:
        return amount, Where(checked.entered_in, None, f"Regular pay a month: {money(amount)}")
    covers_a_month = _days_covered(checked) >= _A_MONTH_IN_DAYS
    series = [each for each in checked.activity.regular_pay if each.frequency or covers_a_month]
    if not (series and checked.is_sound):
        return None
    return sum((each.a_month for each in series), Decimal(0)), where_of(series[0].entries[-1])
