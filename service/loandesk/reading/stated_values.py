"""Checks a value that a model read against its quote, and does the arithmetic."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from typing import Literal

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.facts import Fact, exactly
from loandesk.domain.application.field_types import MAX_NUMBER
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.reading.quoted_numbers import names_month, numbers_in
from loandesk.reading.tenure.durations import LONGEST_CAREER, find_durations
from loandesk.reading.tenure.text import plain_text

StatedUnit = Literal["years", "months", "since", "a_year", "a_month", "a_week", "plain"]

_TIMES_A_YEAR: Mapping[str, int] = {"a_year": 1, "a_month": 12, "a_week": 52}
_RECURRING = {"annual_income": "a_year", "monthly_debt": "a_month"}
_START = re.compile(r"(?P<year>[12][0-9]{3})(?:-(?P<month>0?[1-9]|1[0-2])(?:-[0-9]{1,2})?)?")
_PLAIN = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,6})?")
_CLOSE_ENOUGH = Decimal("0.05")


def units_for(name: str) -> tuple[StatedUnit, ...]:
    if declaration_of(name).unit == "years":
        return ("years", "months", "since")
    return ("a_year", "a_month", "a_week") if name in _RECURRING else ("plain",)


def stated_fact(name: str, value: str, unit: str, quote: str, today: date | None) -> Fact | None:
    """None unless the quote bears the value out. `today` is the day to which a start is counted."""
    value = value.strip().replace(",", "")
    if unit not in units_for(name):
        return None
    if unit == "since":
        fact = _years_since(value, quote, today) if today else None
    elif not _PLAIN.fullmatch(value):
        return None
    elif unit in ("years", "months"):
        fact = _length_of_time(Decimal(value), 12 if unit == "months" else 1, quote)
    else:
        fact = _amount(name, Decimal(value), unit) if Decimal(value) in numbers_in(quote) else None
    return fact and fact._replace(source="notes", quote=quote)


def _years_since(start: str, quote: str, today: date) -> Fact | None:
    found = _START.fullmatch(start)
    if not found or found["year"] not in re.findall(r"\d+", "".join(map(_as_ascii_digit, quote))):
        return None
    month = int(found["month"] or 0)
    first, last = (month, month) if month and names_month(quote, month) else (1, 12)
    most, least = ((today.year - int(found["year"])) * 12 + today.month - each for each in (first, last))
    is_possible = 0 <= most <= LONGEST_CAREER * 12
    return Fact(Decimal(max(least, 0)) / 12, Decimal(most) / 12) if is_possible else None


def _as_ascii_digit(character: str) -> str:
    return str(int(character)) if character.isdecimal() else character


def _length_of_time(count: Decimal, in_a_year: int, quote: str) -> Fact | None:
    """Where the rules can read the quote's unit and any "almost" or "over", their reading is the value."""
    years = count / in_a_year
    if lengths := [duration.years for duration in find_durations(plain_text(quote).text)]:
        agreeing = (each for each in lengths if min(abs(end - years) for end in each[:2]) <= _CLOSE_ENOUGH)
        return next(agreeing, None)
    return exactly(years) if count in numbers_in(quote) and 0 < years <= LONGEST_CAREER else None


def _amount(name: str, number: Decimal, unit: str) -> Fact | None:
    if name in _RECURRING:
        number = round(number * _TIMES_A_YEAR[unit] / _TIMES_A_YEAR[_RECURRING[name]], 2)
    least, most = (MIN_SCORE, MAX_SCORE) if declaration_of(name).unit == "points" else (0, MAX_NUMBER)
    return exactly(number) if least <= number <= most else None
