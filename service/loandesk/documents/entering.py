"""Makes a reading of the figures that a person entered, and finds each on its page where it can."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.documents.figures import AmountFigure, DateFigure, TextFigure
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.pay_slips import FrequencyFigure, PaySlip
from loandesk.domain.documents.reading import Reading
from loandesk.domain.documents.statements import Statement, Totals
from loandesk.reading.documents.parts import Part
from loandesk.reading.documents.printed import amounts_in, calendar_of, currency_in


def with_entered(before: Reading, pages: Sequence[PageText], entered: EnteredFigures, by: str) -> Reading:
    found = _Finder(pages, entered.currency)
    return Reading(
        kind=entered.kind,
        read_by="person",
        entered_by=by,
        pages=before.pages,
        pages_job_id=before.pages_job_id,
        name_entered=entered.name or None,
        slips=(_slip(found, entered),) if entered.kind == "pay_slip" else (),
        statements=(_statement(found, entered, before),) if entered.kind == "bank_statement" else (),
        differs_from_its_text=found.lacks_an_amount,
        warnings=() if entered.kind == "other" else tuple(found.warnings()),
    )


class _Finder:
    def __init__(self, pages: Sequence[PageText], currency: str | None) -> None:
        self._parts = [Part(page.number, page.lines) for page in pages if page.lines]
        lines = [line.text for part in self._parts for line in part.lines]
        self.currency = currency or currency_in("\n".join(lines), None)
        self._calendar = calendar_of(lines, self.currency)
        self._absent: list[str] = []
        # Tesseract may misread or miss an amount, but a text layer that has amounts has them all.
        is_exact = not any(page.is_scan for page in pages)
        self._is_exact = is_exact and any(each.is_money for line in lines for each in amounts_in(line))
        self.lacks_an_amount = False

    def amount(self, value: Decimal | None, label: str, is_a_sum: bool = False) -> AmountFigure | None:
        if value is None:
            return None
        place = next(filter(None, (part.amount_of(abs(value), label) for part in self._parts)), None)
        if place is None and self._parts and not is_a_sum:
            self._absent.append(label)
            self.lacks_an_amount = self._is_exact
        return place.model_copy(update={"value": value}) if place else AmountFigure(value=value)

    def day(self, value: date | None, label: str, is_start: bool = False) -> DateFigure | None:
        if value is None:
            return None
        places = (part.day_of(value, self._calendar, is_start, label) for part in self._parts)
        return next(filter(None, places), DateFigure(value=value))

    def words(self, value: str | None, label: str) -> TextFigure | None:
        if not value:
            return None
        place = next(filter(None, (part.words(value) for part in self._parts)), None)
        if place is None and self._parts:
            self._absent.append(label)
        return place or TextFigure(value=value)

    def warnings(self) -> list[str]:
        return [f"The {label} that was entered is not in the page's text." for label in self._absent]


def _slip(found: _Finder, entered: EnteredFigures) -> PaySlip:
    assert entered.frequency
    return PaySlip(
        currency=found.currency,
        employer=found.words(entered.employer, "employer"),
        pay_date=found.day(entered.pay_date, "pay date paid on"),
        period_start=found.day(entered.period_start, "period", is_start=True),
        period_end=found.day(entered.period_end, "period"),
        frequency=FrequencyFigure(value=entered.frequency),
        gross_pay=found.amount(entered.gross_pay, "gross pay"),
        total_deductions=found.amount(entered.total_deductions, "total deductions", is_a_sum=True),
        net_pay=found.amount(entered.net_pay, "net pay"),
        year_to_date_gross=found.amount(entered.year_to_date_gross, "year-to-date gross pay"),
    )


def _statement(found: _Finder, entered: EnteredFigures, before: Reading) -> Statement:
    """Correcting a balance keeps the transactions that a model read. Giving their totals replaces them."""
    totals = Totals(**{name: getattr(entered, name) for name in Totals.model_fields})
    read = before.statements[0] if len(before.statements) == 1 else Statement(is_partial=True)
    keeps = totals.money_in is None and totals.money_out is None and bool(read.transactions)
    return Statement(
        currency=found.currency,
        period_start=entered.period_start,
        period_end=entered.period_end,
        opening_balance=found.amount(entered.opening_balance, "opening balance"),
        closing_balance=found.amount(entered.closing_balance, "closing balance"),
        transactions=read.transactions if keeps else (),
        is_partial=read.is_partial if keeps else True,
        totals=totals,
    )
