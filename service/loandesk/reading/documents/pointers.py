"""What a model says about one part of a page. None of it is believed until it has been found there."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from loandesk.domain.documents.pay_slips import Frequency

# An answer isn't sent back for a null or a bare number, since every word of it is checked anyway.
Quote = Annotated[str, BeforeValidator(lambda given: "" if given is None else str(given)[:200])]


class _Labelled(BaseModel):
    label: Quote = ""

    @model_validator(mode="before")
    @classmethod
    def _in_any_form(cls, given: Any) -> Any:
        """A bare value stands for the field that follows the label."""
        return given if isinstance(given, dict | cls) else {list(cls.model_fields)[1]: given}


class AmountPointer(_Labelled):
    amount: Quote = ""


class PayPointer(_Labelled):
    """A model that is asked for both columns of a row mixes them up less."""

    this_period: Quote = ""
    year_to_date: Quote = ""


class SlipPointers(BaseModel):
    kind: Literal["pay_slip"]
    employer: Quote = ""
    period_start: Quote = ""
    period_end: Quote = ""
    pay_date: Quote = ""
    frequency_words: Quote = ""
    frequency: Literal[Frequency, "unknown"] | None = "unknown"
    gross_pay: PayPointer = PayPointer()
    net_pay: PayPointer = PayPointer()
    total_deductions: PayPointer = PayPointer()
    deductions: list[Quote] = Field([], max_length=40)


class TransactionPointer(BaseModel):
    date: Quote = ""
    amount: Quote = ""
    direction: Literal["in", "out"]


class StatementPointers(BaseModel):
    kind: Literal["bank_statement"]
    period_start: Quote = ""
    period_end: Quote = ""
    opening_balance: AmountPointer = AmountPointer()
    closing_balance: AmountPointer = AmountPointer()
    transactions: list[TransactionPointer] = Field([], max_length=60)


class Neither(BaseModel):
    kind: Literal["other"]


class DocumentPointers(BaseModel):
    document: SlipPointers | StatementPointers | Neither
