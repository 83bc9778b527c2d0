"""The form in which a person enters a document's figures: what it starts with, and what is typed into it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console.filters import money
from loandesk.console.typed_money import Amounts
from loandesk.console.typed_values import read_input
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.documents.entered import FIELDS_BY_KIND, NEEDED_BY_KIND, EnteredFigures
from loandesk.domain.documents.figures import Figure
from loandesk.domain.documents.reading import Reading
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.values import Json, to_decimal

TITLES = {
    "employer": "Employer",
    "pay_date": "Pay date",
    "period_start": "Period from",
    "period_end": "Period to",
    "frequency": "How often",
    "name": "Name as printed",
    "currency": "Currency",
    "gross_pay": "Gross pay",
    "total_deductions": "Total deductions",
    "additions": "Added after deductions",
    "net_pay": "Net pay",
    "year_to_date_gross": "Gross, year to date",
    "opening_balance": "Opening balance",
    "money_in": "Total money in",
    "money_out": "Total money out",
    "closing_balance": "Closing balance",
    "regular_pay": "Regular pay a month",
    "loan_payments": "Loans paid a month",
    "returned_payments": "Returned payments",
    "largest_deposit": "Largest other deposit",
}
FREQUENCIES = {
    "monthly": "Monthly",
    "twice_a_month": "Twice a month",
    "every_two_weeks": "Every two weeks",
    "weekly": "Weekly",
}
_DAYS = ("pay_date", "period_start", "period_end")
_WANTED = {
    **dict.fromkeys(_DAYS, "must be a date from 1990 to 2099"),
    "currency": "must be a code of three letters, such as USD",
    "frequency": "must be one of the choices",
    "returned_payments": "must be a whole number, up to 1,000",
}
_NOT_MONEY = (*_WANTED, "name", "employer")
_ANY_AMOUNT = "requested_amount"  # the record's field that takes no period, such as "a month"


@dataclass(frozen=True)
class FiguresForm:
    """Each kind has inputs of its own, such as `pay_slip.gross_pay`."""

    kind: str
    texts: dict[str, str]

    @classmethod
    def known(cls, reading: Reading) -> "FiguresForm":
        """Of several slips or statements in one file, the newest."""
        given: Json = {"name": reading.name_entered}
        if parts := reading.slips or reading.statements:
            given |= dict(max(parts, key=lambda each: each.last_day or date.min))
            given |= dict(given.get("totals") or ())
        if additions := given.get("additions"):  # the form has no field for them
            given["total_deductions"] = given["total_deductions"].value - additions.value
        texts = {
            f"{kind}.{name}": _text(given.get(name))
            for kind, names in FIELDS_BY_KIND.items()
            for name in names
        }
        return cls(reading.kind or "", texts)

    @classmethod
    def sent(cls, form: FormData) -> "FiguresForm":
        inputs = (f"{kind}.{name}" for kind, names in FIELDS_BY_KIND.items() for name in names)
        return cls(str(form.get("kind", "")), {name: str(form.get(name, "")) for name in inputs})

    def read(self, currency: str | None) -> EnteredFigures:
        """Its refusal names every input that is at fault. `currency` is the application's."""
        if self.kind not in FIELDS_BY_KIND:
            raise _refusal({"kind": "choose what kind of document this is"})
        typed = {
            name: text
            for name in FIELDS_BY_KIND[self.kind]
            if (text := self.texts[self._input(name)].strip())
        }
        if "currency" in typed:
            typed["currency"] = typed["currency"].upper()
        faults = {name: "fill this in" for name in NEEDED_BY_KIND.get(self.kind, ()) if name not in typed}
        amounts, given = Amounts(typed.get("currency", currency)), dict[str, object](kind=self.kind)
        for name, text in typed.items():
            try:
                given[name] = text if name in _NOT_MONEY else _amount(amounts, text)
            except ValueError as error:
                faults[name] = str(error)
        try:
            entered = EnteredFigures.model_validate(given)
        except ValidationError as error:
            for each in error.errors():
                if each["loc"]:
                    name = str(each["loc"][0])
                    faults[name] = _WANTED.get(name) or each["msg"].replace("Input should", "must")
            faults = faults or {"period_end": "must not be before the period's first day"}
        if faults:
            raise _refusal({self._input(name): fault for name, fault in faults.items()})
        return entered

    def _input(self, name: str) -> str:
        return f"{self.kind}.{name}"


def _amount(amounts: Amounts, text: str) -> Decimal:
    """A balance may be below zero."""
    size = text.lstrip("-\N{MINUS SIGN} ")
    read = read_input(amounts, _ANY_AMOUNT, RECORD_FIELDS[_ANY_AMOUNT], size)
    if isinstance(read, str):
        raise ValueError("must be an amount, such as 2,450.50")
    amount = to_decimal(read)
    if amount != round(amount, 2):
        raise ValueError("must have at most two decimal places")
    return amount if size == text else -amount


def _text(known: object) -> str:
    value = known.value if isinstance(known, Figure) else known
    return "" if value is None else money(value) if isinstance(value, Decimal) else str(value)


def _refusal(faults: dict[str, str]) -> Invalid:
    errors = [FieldError(f"/{name}", fault) for name, fault in faults.items()]
    return Invalid("invalid_request", "Nothing was saved. Correct what is marked in the form.", errors)
