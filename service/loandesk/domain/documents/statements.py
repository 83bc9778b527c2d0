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

    @property
    def first_day(self) -> date | None:
        return self.period_start or min((each.day for each in self.transactions), default=None)

    @property
    def last_day(self) -> date | None:
        return self.period_end or max((each.day for each in self.transactions), default=None)

    @property
    def worked_out_balance(self) -> Decimal | None:
        if self.opening_balance is None or self.is_partial:
            return None
        return self.opening_balance.value + sum(each.amount for each in self.transactions)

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
