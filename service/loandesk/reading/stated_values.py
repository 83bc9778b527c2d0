"""Checks a value that a model read against its quote, and does the arithmetic."""

import re
from datetime import date
from decimal import Decimal

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.facts import Fact, exactly
from loandesk.domain.application.field_types import MAX_NUMBER
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.reading.quoted_numbers import counts_in, names_month, names_year, numbers_in
from loandesk.reading.tenure.durations import LONGEST_CAREER, find_durations
from loandesk.reading.tenure.text import plain_text
from loandesk.reading.wording import spelled_out
from loandesk.reading.wordlists import finder

_TIMES_A_YEAR = {"a_year": 1, "a_month": 12, "twice_a_month": 24, "every_two_weeks": 26, "a_week": 52}
# The first that matches is the period that the words name.
_PERIODS = {
    "every_two_weeks": finder(r"(?:two|2|other)_weeks? fortnight\w* bi_?weekly"),
    "twice_a_month": finder("twice_(?:a_)?month(?:ly)? semi_?monthly"),
    "a_week": finder("week(?:ly)? wk"),
    "a_month": finder("month(?:ly)? mo pm"),
    "a_year": finder(r"year(?:ly)? yr annual\w* annum pa lpa"),
}
_RECURRING = {"annual_income": "a_year", "monthly_debt": "a_month"}
_START = re.compile(r"(?P<year>[12][0-9]{3})(?:-(?P<month>0?[1-9]|1[0-2])(?:-[0-9]{1,2})?)?")
_PLAIN = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,6})?")
_CLOSE_ENOUGH = Decimal("0.05")


def units_for(name: str) -> tuple[str, ...]:
    if declaration_of(name).unit == "years":
        return ("years", "months", "since")
    return tuple(_TIMES_A_YEAR) if name in _RECURRING else ("plain",)


def stated_fact(name: str, value: str, unit: str, quote: str, today: date | None) -> Fact | None:
    """None unless the quote bears the value out. `today` is the day to which a start is counted."""
    value = value.strip().replace(",", "")
    if (count_and_unit := value.rpartition(" "))[2] in units_for(name):  # "8 years" names its own unit
        value, _, unit = count_and_unit
    if unit not in units_for(name):
        return None
    if unit == "since":
        fact = _years_since(value, quote, today) if today else None
    elif unit in ("years", "months") and _PLAIN.fullmatch(count := value.removeprefix("<").strip()):
        fact = _length_of_time(Decimal(count), 12 if unit == "months" else 1, count != value, quote)
    elif _PLAIN.fullmatch(value) and Decimal(value) in numbers_in(quote) and _may_be_the_period(unit, quote):
        fact = _amount(name, Decimal(value), unit)
    else:
        fact = None
    return fact and fact._replace(source="notes", quote=quote)


def _years_since(start: str, quote: str, today: date) -> Fact | None:
    found = _START.fullmatch(start)
    if not found or not names_year(quote, int(found["year"])):
        return None
    month = int(found["month"] or 0)
    first, last = (month, month) if month and names_month(quote, month) else (1, 12)
    most, least = ((today.year - int(found["year"])) * 12 + today.month - each for each in (first, last))
    is_possible = 0 <= most <= LONGEST_CAREER * 12
    return Fact(Decimal(max(least, 0)) / 12, Decimal(most) / 12) if is_possible else None


def _length_of_time(count: Decimal, in_a_year: int, is_under: bool, quote: str) -> Fact | None:
    """Where the rules can read the quote's unit and any "almost" or "over", their reading is the value."""
    years = count / in_a_year
    if lengths := [duration.years for duration in find_durations(plain_text(quote).text)]:
        agreeing = (each for each in lengths if min(abs(end - years) for end in each[:2]) <= _CLOSE_ENOUGH)
        return next(agreeing, None)
    if not (
        0 < years <= LONGEST_CAREER and any(abs(count - each) <= _CLOSE_ENOUGH for each in counts_in(quote))
    ):
        return None
    return Fact(Decimal(0), years, high_exclusive=True) if is_under else exactly(years)


def _may_be_the_period(unit: str, quote: str) -> bool:
    words = spelled_out(quote)
    named = next((period for period, said in _PERIODS.items() if said.search(words)), unit)
    return unit in (named, "plain")


def _amount(name: str, number: Decimal, unit: str) -> Fact | None:
    if name in _RECURRING:
        number = round(number * _TIMES_A_YEAR[unit] / _TIMES_A_YEAR[_RECURRING[name]], 2)
    least, most = (MIN_SCORE, MAX_SCORE) if declaration_of(name).unit == "points" else (0, MAX_NUMBER)
    return exactly(number) if least <= number <= most else None
