"""One account's balances and transactions over one period."""

from datetime import date
from decimal import Decimal

from pydantic import Field

from loandesk.domain.documents.figures import Amount, AmountFigure, Place
from loandesk.domain.values import Frozen


class Transaction(Place):
    day: date
    amount: Amount = Field(description="Below zero for money out.")
    description: str = ""
    reference: str | None = Field(None, description="The bank's own id for it.")
    balance: Amount | None = Field(None, description="After it, if the statement prints that.")

    @property
    def line(self) -> str:
        """What a result quotes. A bank file has no lines, so one is made."""
        return self.quote or " ".join(f"{self.day} {self.description} {self.amount:,.2f}".split())


class Totals(Frozen):
    """What a person entered in place of the transactions. `EnteredFigures` explains each."""

    money_in: Amount | None = None
    money_out: Amount | None = None
    regular_pay: Amount | None = None
    loan_payments: Amount | None = None
    returned_payments: int | None = None
    largest_deposit: Amount | None = None


class Statement(Frozen):
    account: str | None = None  # as the file names it
    holder: str | None = None  # only where a bank file has a field for it
    currency: str | None = None
    period_start: date | None = None
    period_end: date | None = None
    # Each only as the document gives it, or as its running balance does.
    opening_balance: AmountFigure | None = None
    closing_balance: AmountFigure | None = None
    transactions: tuple[Transaction, ...] = ()  # oldest first
    is_partial: bool = False  # some of its transactions were not read
    totals: Totals | None = None

    @property
    def first_day(self) -> date | None:
        return self.period_start or min((each.day for each in self.transactions), default=None)

    @property
    def last_day(self) -> date | None:
        return self.period_end or max((each.day for each in self.transactions), default=None)

    @property
    def worked_out_balance(self) -> Decimal | None:
        opening, totals = self.opening_balance, self.totals
        if opening and totals and totals.money_in is not None and totals.money_out is not None:
            return opening.value + totals.money_in - totals.money_out
        if opening is None or self.is_partial:
            return None
        return opening.value + sum(each.amount for each in self.transactions)

    @property
    def first_wrong_balance(self) -> Transaction | None:
        """The first whose running balance doesn't follow from the one before."""
        balance = self.opening_balance.value if self.opening_balance else None
        for each in () if self.is_partial else self.transactions:
            balance = each.balance if balance is None else balance + each.amount
            if each.balance is not None and each.balance != balance:
                return each
        return None

    @property
    def adds_up(self) -> bool | None:
        """None if it gives too little to tell."""
        if self.first_wrong_balance:
            return False
        if self.closing_balance is None or self.worked_out_balance is None:
            return None
        return self.worked_out_balance == self.closing_balance.value
