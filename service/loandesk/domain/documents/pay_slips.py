"""A pay slip's figures, and what follows from them."""

from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.documents.figures import AmountFigure, DateFigure, Figure, TextFigure
from loandesk.domain.values import Frozen

Frequency = Literal["weekly", "every_two_weeks", "twice_a_month", "monthly"]
PERIODS_A_YEAR: Mapping[Frequency, int] = {
    "weekly": 52,
    "every_two_weeks": 26,
    "twice_a_month": 24,
    "monthly": 12,
}
# The month and day on which year-to-date pay starts again, where that is not 1 January.
_TAX_YEARS = {"INR": (4, 1), "GBP": (4, 6), "AUD": (7, 1), "NZD": (4, 1)}
_YEAR_TO_DATE_TOLERANCE = Decimal("0.1")
_DAY = timedelta(days=1)


class FrequencyFigure(Figure[Frequency]):
    pass


class YearToDate(NamedTuple):
    since: date
    annual_pay: Decimal
    falls_short: bool  # of what the slip's own gross pay would have come to


class PaySlip(Frozen):
    currency: str | None = None
    employer: TextFigure | None = None
    pay_date: DateFigure | None = None
    period_start: DateFigure | None = None
    period_end: DateFigure | None = None
    frequency: FrequencyFigure | None = None
    gross_pay: AmountFigure | None = None
    total_deductions: AmountFigure | None = None
    additions: AmountFigure | None = None  # after the deductions, such as expenses that are paid back
    net_pay: AmountFigure | None = None
    year_to_date_gross: AmountFigure | None = None

    @property
    def last_day(self) -> date | None:
        day = self.pay_date or self.period_end
        return day.value if day else None

    @property
    def annual_pay(self) -> Decimal | None:
        if self.gross_pay is None or self.frequency is None:
            return None
        return self.gross_pay.value * PERIODS_A_YEAR[self.frequency.value]

    @property
    def adds_up(self) -> bool | None:
        """None if it gives too little to tell."""
        if not (self.gross_pay and self.total_deductions and self.net_pay):
            return None
        added = self.additions.value if self.additions else 0
        difference = abs(self.gross_pay.value - self.total_deductions.value + added - self.net_pay.value)
        is_rounded = self.net_pay.value % 1 == 0  # Indian payrolls pay whole rupees
        return difference == 0 or (is_rounded and difference < 1)

    def year_to_date(self, currency: str | None) -> YearToDate | None:
        """The pay so far, over the part of the year that has passed."""
        # India counts March's pay to the old year even when it is paid in April.
        day = self.period_end.value if self.period_end and currency == "INR" else self.last_day
        if not (self.year_to_date_gross and self.gross_pay and self.frequency and day):
            return None
        start = date(day.year, *_TAX_YEARS.get(currency or "", (1, 1)))
        start = start if start <= day else start.replace(year=start.year - 1)
        periods = PERIODS_A_YEAR[self.frequency.value]
        passed = max(Decimal((day - start).days + 1) * periods / 365, Decimal(1))
        # Pay days don't fall evenly, so the count may be one out.
        least = max(passed - max(Decimal(1), passed * _YEAR_TO_DATE_TOLERANCE), Decimal(1))
        so_far = self.year_to_date_gross.value
        return YearToDate(start, round(so_far * periods / passed, 2), so_far < least * self.gross_pay.value)


def frequency_of(start: date, end: date) -> Frequency | None:
    days, after = (end - start).days + 1, end + _DAY
    if 28 <= days <= 31 and after.day == start.day:
        return "monthly"
    if days in (15, 16) or (start.day == 16 and after.day == 1 and 13 <= days <= 14):
        return "twice_a_month"
    return "weekly" if days == 7 else "every_two_weeks" if days == 14 else None
