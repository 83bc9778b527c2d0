"""What an underwriter looks for in an account."""

from datetime import date

from pydantic import Field

from loandesk.domain.documents.figures import Amount
from loandesk.domain.documents.pay_slips import Frequency
from loandesk.domain.values import Frozen

MAX_ENTRIES = 12
MAX_LISTED = 20


class Entry(Frozen):
    day: date
    amount: Amount = Field(description="Its size, above zero for money in and out alike.")
    source: str = Field(description="The id of the document that shows it.")
    page: int | None = Field(description="Null in a bank file, or if the line wasn't found.")
    quote: str = Field(description="Its line in the statement.")


class Series(Frozen):
    frequency: Frequency | None = Field(description="Null if it is too rare or uneven to tell.")
    usual_amount: Amount = Field(description="The middle one of its amounts.")
    a_month: Amount = Field(description="What it comes to in a month. For a single payment, that payment.")
    count: int = Field(description="How many payments the statements show.")
    is_named: bool = Field(description="Whether its description says that it is income, or a loan.")
    entries: tuple[Entry, ...] = Field(description=f"The newest {MAX_ENTRIES}, with the newest last.")


class Activity(Frozen):
    sources: tuple[str, ...] = Field(description="The ids of the account's documents.")
    currency: str | None
    first_day: date | None
    last_day: date | None
    closing_balance: Amount | None = Field(description="The latest that a statement gives.")
    regular_pay: tuple[Series, ...] = Field(description="By payer, with the largest first.")
    loan_payments: tuple[Series, ...] = Field(description="By loan, with the largest first.")
    returned_payments: tuple[Entry, ...] = Field(
        description=f"Bounced payments and their fees: the newest {MAX_LISTED}, with the newest last."
    )
    overdraft_fees: tuple[Entry, ...] = Field(description=f"The newest {MAX_LISTED}, with the newest last.")
    large_deposits: tuple[Entry, ...] = Field(
        description=f"Those above half a month's income: the largest {MAX_LISTED}, with the largest first."
    )
