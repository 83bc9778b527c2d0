"""The figures that a person reads off a page and types in."""

from datetime import date
from typing import Annotated, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from loandesk.domain.documents.figures import Amount
from loandesk.domain.documents.pay_slips import Frequency
from loandesk.domain.documents.reading import DocumentKind
from loandesk.domain.values import Frozen, Json, ShortText

_Cents = Annotated[Amount, Field(decimal_places=2)]
_Size = Annotated[_Cents, Field(ge=0)]
_Day = Annotated[date, Field(ge=date(1990, 1, 1), le=date(2099, 12, 31))]
_SHARED = ("name", "currency", "period_start", "period_end")
FIELDS_BY_KIND: dict[str, tuple[str, ...]] = {
    "pay_slip": (
        *(*_SHARED, "employer", "pay_date", "frequency"),
        *("gross_pay", "total_deductions", "net_pay", "year_to_date_gross"),
    ),
    "bank_statement": (
        *(*_SHARED, "opening_balance", "closing_balance", "money_in", "money_out"),
        *("regular_pay", "loan_payments", "returned_payments", "largest_deposit"),
    ),
    "other": (),
}
NEEDED_BY_KIND = {
    "pay_slip": ("pay_date", "frequency", "gross_pay"),
    "bank_statement": ("period_end", "closing_balance"),
    "other": (),
}
_EXAMPLE: Json = {"kind": "pay_slip", "pay_date": "2026-11-30", "frequency": "monthly", "gross_pay": 100000}


class EnteredFigures(Frozen):
    """A slip needs `pay_date`, `frequency` and `gross_pay`; a statement, its last day and balance."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    kind: DocumentKind
    name: ShortText | None = Field(None, description="The person's, as it is printed.")
    currency: Annotated[str, StringConstraints(pattern="^[A-Z]{3}$")] | None = None
    period_start: _Day | None = None
    period_end: _Day | None = None

    employer: ShortText | None = None
    pay_date: _Day | None = None
    frequency: Frequency | None = None
    gross_pay: _Size | None = None
    total_deductions: _Size | None = None
    net_pay: _Size | None = None
    year_to_date_gross: _Size | None = None

    opening_balance: _Cents | None = None
    closing_balance: _Cents | None = None
    money_in: _Size | None = Field(None, description="In all.")
    money_out: _Size | None = Field(None, description="In all.")
    regular_pay: _Size | None = Field(None, description="Paid into the account in a month.")
    loan_payments: _Size | None = Field(None, description="Paid to lenders in a month.")
    returned_payments: int | None = Field(None, ge=0, le=1000, description="How many.")
    largest_deposit: _Size | None = Field(None, description="Apart from pay.")

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        given = [name for name, value in self if value is not None]
        if missing := [name for name in NEEDED_BY_KIND[self.kind] if name not in given]:
            raise ValueError(f"must give {', '.join(missing)} for a {self.kind}")
        if odd := [name for name in given if name not in ("kind", *FIELDS_BY_KIND[self.kind])]:
            raise ValueError(f"can't give {', '.join(odd)} when the kind is {self.kind}")
        if self.period_start and self.period_end and self.period_start > self.period_end:
            raise ValueError("must not have a period that ends before it starts")
        return self
