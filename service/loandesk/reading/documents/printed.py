"""The amounts, dates and currency that are printed on a line, whatever the layout."""

import calendar
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

from loandesk.domain.documents.figures import LARGEST_AMOUNT

_YEARS = range(1990, 2100)
_YEAR, _DAY = r"(?:19|20)\d\d", r"\d\d?(?:st|nd|rd|th)?"
_SIGN = r"(?:[$₹£€]|(?<![a-z])(?:rs|inr|usd)\.?) ?"
_AMOUNT = re.compile(
    rf"(?P<before>(?<![\w.,])[-−–+(] ?(?:{_SIGN})?|{_SIGN}[-−–(]?|(?<![\w.,]))"
    r"(?P<whole>\d{1,3}(?:,\d{2,3})*,\d{3}|\d{1,3}(?:\.\d{3})+(?=,\d\d\b)|\d{1,12})(?:[.,](?P<cents>\d\d?))?"
    r"(?![.,]?\d)(?P<after>/-|\)|[-−–+](?!\w)| {0,12}\(?(?:dr|cr|od)\b|(?!\w))",
    re.IGNORECASE,
)
_IN_LAKHS = re.compile(r"(?<![\d,])\d\d?(?:,\d\d){1,4},\d{3}(?!,?\d)")
_CODES = re.compile(r"\b(?:USD|INR|EUR|GBP|CAD|AUD|NZD|SGD|AED|CHF|ZAR)\b")
_SIGNS = {"INR": r"₹|\bRs\b|\bRupees\b|\d,\d\d,\d{3}\b", "GBP": "£", "EUR": "€", "USD": r"\$ ?\d"}
_DOLLARS = ("CAD", "AUD", "NZD", "SGD", "HKD", "MXN")


class PrintedAmount(NamedTuple):
    size: Decimal
    sign: int  # -1, 1, or 0 if none is printed
    is_money: bool  # it has cents or grouping, which a count or a code has not
    start: int
    end: int

    @property
    def value(self) -> Decimal:
        return -self.size if self.sign < 0 else self.size


class Calendar(NamedTuple):
    """How one document writes its dates."""

    day_first: bool
    latest: date | None = None  # a date with no year is the last such day up to this one

    def dates_in(self, text: str) -> list[date]:
        return [day for found in _dates().finditer(text) if (day := self._day(found))]

    def months_in(self, text: str) -> list[tuple[date, date]]:
        """The first and last day of each month that is named with its year and no day."""
        named = [
            (int(found["year4"]), _months()[found["month4"].lower()])
            for found in _dates().finditer(text)
            if found["month4"]
        ]
        return [(date(*each, 1), date(*each, calendar.monthrange(*each)[1])) for each in named]

    def _day(self, found: re.Match[str]) -> date | None:
        year, month, day = (
            next((found[name] for name in names if found[name]), "")
            for names in (
                ("year0", "year1", "year2", "year3"),
                ("month0", "month2", "month3"),
                ("day0", "day2", "day3"),
            )
        )
        if found["first"]:
            day, month = (found["first"], found["second"])[:: 1 if self.day_first else -1]
        if not day or not (year or self.latest):
            return None
        with suppress(ValueError):
            numbers = _months().get(month.lower()) or int(month), int(day.rstrip("stndrhSTNDRH"))
            if year:
                read = date(int(year) + 2000 * (len(year) == 2), *numbers)
                return read if read.year in _YEARS else None
            assert self.latest
            return date(self.latest.year - (numbers > (self.latest.month, self.latest.day)), *numbers)
        return None


def calendar_of(lines: Iterable[str], currency: str | None) -> Calendar:
    """A day above 12 shows the order. Without one, only the US puts the month first."""
    votes = sum(
        (int(found["first"]) > 12) - (int(found["second"]) > 12)
        for line in lines
        for found in _dates().finditer(line)
        if found["first"] and found["year1"]
    )
    return Calendar(votes > 0 if votes else currency != "USD")


def without_dates(text: str) -> str:
    """Every other character keeps its place."""
    return _dates().sub(lambda found: " " * len(found[0]), text)


def amounts_in(text: str) -> list[PrintedAmount]:
    return [each for each in _amounts(without_dates(text)) if each.size < LARGEST_AMOUNT]


def _amounts(text: str) -> Iterator[PrintedAmount]:
    for found in _AMOUNT.finditer(text):
        before, after, cents = found["before"], found["after"].strip(" (").lower(), found["cents"] or ""
        # A dash that stands apart is an empty cell, or joins a label to its amount.
        has_minus = (before[:1] in ("-", "−", "–") and before[1:2] != " ") or before[-1:] in ("-", "−", "–")
        is_out = has_minus or after in ("-", "−", "–", "dr", "od") or ("(" in before and after == ")")
        sign = -1 if is_out else int("+" in before or after in ("+", "cr"))
        size = Decimal(f"{re.sub('[.,]', '', found['whole'])}.{cents or 0}")
        yield PrintedAmount(size, sign, len(cents) == 2 or not found["whole"].isdigit(), *found.span())


def in_thousands(text: str) -> str:
    """For a model, which may copy `1,10,000` as `1,100,000`."""
    return _IN_LAKHS.sub(lambda found: f"{int(found[0].replace(',', '')):,}", text)


def currency_in(text: str, expected: str | None) -> str | None:
    """The one that is named most. A `$` is the application's own dollar, if it has one."""
    counts = {code: len(re.findall(signs, text)) for code, signs in _SIGNS.items()}
    named = _CODES.findall(text)
    if dollar := next((code for code in (*named, expected) if code in _DOLLARS), None):
        counts[dollar] = counts.pop("USD")
    for code in named:
        counts[code] = counts.get(code, 0) + 1
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


@cache
def _months() -> dict[str, int]:
    return {
        name.lower(): number
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale="en").items()
    } | {"sept": 9}


@cache
def _dates() -> re.Pattern[str]:
    month = f"(?:{'|'.join(_months())})(?![a-z])"
    ends = r"(?![.,]?\d)"
    return re.compile(
        rf"(?<![\w.,/])(?:(?P<year0>{_YEAR})[-/.](?P<month0>\d\d?)[-/.](?P<day0>\d\d?){ends}"
        rf"|(?P<first>\d\d?)(?=[-/]|\.\d\d?\.\d)(?P<mark>[-/.])(?P<second>\d\d?)"
        rf"(?:(?P=mark)(?P<year1>{_YEAR}|\d\d))?{ends}"
        rf"|(?P<day2>{_DAY})[-/ ]?(?P<month2>{month})(?:(?:[-/]|,? ?'?)(?P<year2>{_YEAR}|\d\d){ends})?"
        rf"|(?P<month3>{month})\.? ?(?P<day3>{_DAY}){ends}(?:,? ?(?P<year3>{_YEAR}){ends})?"
        rf"|(?P<month4>{month})[-/,. ]{{0,3}}(?P<year4>{_YEAR}){ends})",
        re.IGNORECASE,
    )
