"""What bank accounts show: payments to lenders, returned payments, large deposits and funds."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from loandesk.documents.activity import activity_of
from loandesk.documents.checks.papers import RECENT_DAYS, Checked
from loandesk.documents.checks.report import TOLERANCE, Report, Stated, Where, in_words, is_near, money
from loandesk.domain.documents.activity import Activity, Entry
from loandesk.domain.documents.joining import Account, join
from loandesk.domain.documents.statements import Statement, Totals
from loandesk.domain.review.verifications import Outcome


class CheckedAccount(NamedTuple):
    account: Account
    activity: Activity
    is_recent: bool
    is_sound: bool  # each of its statements adds up, so it may verify a fact
    entered: Totals  # for its newest statement, if a person gave those in place of transactions
    entered_in: str
    is_named: bool  # its statements give its number

    @property
    def last_day(self) -> date:
        return self.account.last_day or date.min

    def is_not(self, other: "CheckedAccount") -> bool:
        """They have other numbers, or other transactions on the same days."""
        one, two = self.account, other.account
        if self is other or (self.is_named and other.is_named):
            return self is not other
        if not (one.transactions and two.transactions):
            return False
        return max(each.transactions[0].item.day for each in (one, two)) < min(
            each.transactions[-1].item.day for each in (one, two)
        )

    @property
    def shows_loans(self) -> bool:
        return bool(self.account.transactions) or self.entered.loan_payments is not None

    @property
    def loan_payments(self) -> Decimal:
        """A month."""
        if self.entered.loan_payments is not None:
            return self.entered.loan_payments
        return sum((each.a_month for each in self.activity.loan_payments), Decimal(0))


def where_of(entry: Entry) -> Where:
    return Where(entry.source, entry.page, entry.quote)


def total_over(amounts: Sequence[tuple[CheckedAccount, Decimal]]) -> Decimal:
    """Statements that weren't joined may be of one account, so only surely different accounts add up."""
    totals = []
    for start in range(len(amounts)):
        apart = [amounts[start]]
        for account, amount in amounts:
            if all(account.is_not(other) for other, _ in apart):
                apart.append((account, amount))
        totals.append(sum((amount for _, amount in apart), Decimal(0)))
    return max(totals)


def check_accounts(
    stated: Stated, statements: Sequence[Checked[Statement]], report: Report
) -> list[CheckedAccount]:
    """A statement that doesn't add up can still count against an application, but never for it."""
    usable = [each for each in statements if not each.is_apart]
    income = stated.amount("annual_income")
    accounts = []
    for account in join([(each.source, each.item) for each in usable]):
        own = [each for each in usable if each.source in account.sources]
        newest = max(own, key=lambda each: (each.item.last_day, each.item.totals is not None))
        is_sound = all(each.is_whole and not each.doubt for each in own) and not account.breaks
        is_recent = account.last_day is not None and (stated.day - account.last_day).days <= RECENT_DAYS
        activity = activity_of(account, income and income / 12)
        accounts.append(
            CheckedAccount(
                account,
                activity,
                is_recent,
                is_sound,
                newest.item.totals or Totals(),
                newest.source,
                all(each.item.account for each in own),
            )
        )
        _report_on(accounts[-1], income, report)
    recent = [each for each in accounts if each.is_recent]
    if recent:
        _check_debt(stated, recent, report)
        _check_funds(stated, recent, report)
    return accounts


def _report_on(checked: CheckedAccount, income: Decimal | None, report: Report) -> None:
    account, activity, entered = checked.account, checked.activity, checked.entered
    if not checked.is_recent:
        report.warnings.append(
            f"An account's statements are over {RECENT_DAYS} days old, so they verify nothing."
        )
    for start, end in account.gaps:
        report.warnings.append(f"An account has no statement from {in_words(start)} to {in_words(end)}.")
    for source, opening in account.breaks:
        text = (
            f"A bank statement opens at {money(opening.value)}, which is not where the one before it closed."
        )
        report.finding(text, Where.of(source, opening, f"Opening balance {money(opening.value)}"))
    if returned := activity.returned_payments:
        newest = max(returned, key=lambda each: each.day)
        text = f"A bank statement shows a returned payment, most recently on {in_words(newest.day)}."
        report.finding(text, where_of(newest), "arrears", "delinquent_obligations")
    elif entered.returned_payments:
        where = Where(checked.entered_in, None, f"Returned payments: {entered.returned_payments}")
        report.finding(
            "A bank statement shows a returned payment.", where, "arrears", "delinquent_obligations"
        )
    if activity.overdraft_fees:
        report.warnings.append("A bank statement shows an overdraft fee.")
    sizes = [each.amount for each in activity.large_deposits]
    if entered.largest_deposit and income and entered.largest_deposit > income / 24:
        sizes.append(entered.largest_deposit)
    if sizes:
        report.warnings.append(
            f"A deposit of {money(max(sizes))} is more than half a month's income. Ask where it came from."
        )


def _check_debt(stated: Stated, accounts: Sequence[CheckedAccount], report: Report) -> None:
    if not (accounts := [each for each in accounts if each.shows_loans]):
        return
    found = total_over([(each, each.loan_payments) for each in accounts])
    debt, ratio, income = (
        stated.amount(name) for name in ("monthly_debt", "debt_to_income_ratio", "annual_income")
    )
    most = max(accounts, key=lambda each: each.loan_payments)
    if most.entered.loan_payments is not None or not most.activity.loan_payments:
        where = Where(most.entered_in, None, f"Loan payments a month: {money(most.loan_payments)}")
    else:
        # The loan that best explains any excess is the one to look at.
        excess = found - debt if debt and found > debt else found
        loans = (loan for each in accounts for loan in each.activity.loan_payments)
        where = where_of(min(loans, key=lambda each: abs(each.a_month - excess)).entries[-1])
    shown = f"The bank statements show {money(found)} a month in payments that look like loans"
    is_sound = all(each.is_sound for each in accounts)
    omitted = None
    if debt is not None:
        outcome: Outcome = "verified" if is_near(found, debt) and is_sound else "unverified"
        if found > debt * (1 + TOLERANCE):
            outcome, omitted = "contradicted", f"{shown}, and the application states {money(debt)}."
        rest = " The rest may be paid from another account." * (found < debt and not is_near(found, debt))
        report.compared("monthly_debt", debt, found, outcome, where, omitted or f"{shown}.{rest}")
    elif found and ratio is not None and income:
        share = found * 1200 / income
        text = f"{shown}, which is {share:.1f}% of income"
        if share > ratio * (1 + TOLERANCE):
            omitted = f"{text}. The application states a debt-to-income ratio of {money(ratio)}%."
        # A stated ratio may include the new loan, so these payments alone can't verify it.
        outcome = "contradicted" if omitted else "unverified"
        report.compared(
            "debt_to_income_ratio",
            ratio,
            share,
            outcome,
            where,
            omitted or f"{text}. That doesn't contradict the stated ratio.",
        )
    elif found and ratio is None:
        omitted = f"{shown}, and the application doesn't give a monthly debt."
        report.compared("monthly_debt", None, found, "unverified", where, omitted)
    if omitted:
        report.finding(omitted, where, "undisclosed_debt")
    is_wanted = ratio is None or stated.lacks("monthly_debt")  # a stated ratio already says it
    if debt is None and is_wanted and found and is_sound and len(stated.borrowers) == 1:
        report.propose("monthly_debt", found, where)


def _check_funds(stated: Stated, accounts: Sequence[CheckedAccount], report: Report) -> None:
    """Too little is no contradiction, since the rest may be kept elsewhere."""
    closing = [(each, each.account.closing_balance) for each in accounts if each.account.closing_balance]
    down_payment = stated.amount("down_payment")
    if not (down_payment and closing):
        return
    # Of statements that may be of one account, only the later counts.
    closing = [
        (each, balance)
        for each, balance in closing
        if all(each.is_not(other) or other.last_day <= each.last_day for other, _ in closing)
    ]
    found = total_over([(each, balance.item.value) for each, balance in closing])
    source, largest = max((balance for _, balance in closing), key=lambda each: each.item.value)
    # A large deposit may be borrowed, or may have left another account after its statement closed.
    unexplained = sum(deposit.amount for each, _ in closing for deposit in each.activity.large_deposits)
    is_sound, is_enough = all(each.is_sound for each, _ in closing), found - unexplained >= down_payment
    verdict = "which covers it" if found >= down_payment else "which is less than the down payment"
    verdict += " only with a large deposit" * (found >= down_payment and not is_enough)
    doubt = " Not every statement could be shown to add up." * (not is_sound)
    where = Where.of(source, largest, f"Closing balance {money(largest.value)}")
    text = f"The closing balance is {money(found)}, {verdict}.{doubt}"
    report.compared(
        "down_payment",
        down_payment,
        found,
        "verified" if is_sound and is_enough else "unverified",
        where,
        text,
    )
