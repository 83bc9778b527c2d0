"""Reads a written date, without guessing whether its day or its month comes first."""

import re
from datetime import date
from typing import Literal

from loandesk.importing.numbers import MAX_LENGTH, tidy

Order = Literal["day_first", "month_first"]
ORDERS: tuple[Order, ...] = ("day_first", "month_first")

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {"sept": 9} | {
    form: number for number, name in enumerate(_NAMES.split(), 1) for form in (name, name[:3])
}
_TIME = r"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?)?)?"
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
_CLEAR = [
    re.compile(_WEEKDAY + form + _TIME)
    for form in (
        r"(?P<year>\d{4})[-/. ](?P<month>\d\d?|[a-z]+)[-/. ](?P<day>\d\d?)",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"{_DAY}[-/. ]{{0,2}}(?P<month>[a-z]+)[-/., ]{{0,2}}{_YEAR}",
        rf"(?P<month>[a-z]+)[-/. ]{{1,2}}{_DAY}[-/., ]{{1,2}}{_YEAR}",
    )
]
_IN_FIGURES = re.compile(rf"(?P<first>\d\d?)[-/.] ?(?P<second>\d\d?)[-/.] ?{_YEAR}{_TIME}")
_EARLIEST_YEAR = 1901  # a spreadsheet shows a time, or a small number, as a day in 1899 or 1900
_NO_DATE = "must be a date that exists, such as 2026-03-31 or 31 March 2026"
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # it could count from 1900 or from 1904
_A_COUNT_OF_DAYS = "is a spreadsheet's count of days, not a date; format the column as dates and save again"


class UnclearDate(ValueError):
    """It could be either of two days."""


def order_shown(cell: str) -> Order | None:
    """The order that this cell proves, as 31/03/2026 does. 26/03/31 could also start with its year."""
    found = _IN_FIGURES.fullmatch(tidy(cell[:MAX_LENGTH]))
    if not found or len(found["year"]) < 4:
        return None
    first, second = int(found["first"]), int(found["second"])
    return (
        "day_first" if second <= 12 < first <= 31 else "month_first" if first <= 12 < second <= 31 else None
    )


def iso_date(cell: str, order: Order | None) -> str:
    """The day as it is written: a time and its zone are dropped."""
    text = tidy(cell[: MAX_LENGTH + 1])
    for form in _CLEAR:
        if found := form.fullmatch(text):
            return _day(found["year"], found["month"], found["day"])
    if not (found := _IN_FIGURES.fullmatch(text)):
        raise ValueError(_A_COUNT_OF_DAYS if _SERIAL.fullmatch(text) else _NO_DATE)
    first, second, year = found.groups()
    order = order or order_shown(text)
    if not order and (int(first) != int(second) or len(year) < 4):
        raise UnclearDate("could have its day or its month first")
    return _day(year, second, first) if order == "day_first" else _day(year, first, second)


def _day(year: str, month: str, day: str) -> str:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900  # as POSIX has it
    try:
        read = date(century + int(year), _MONTHS.get(month) or int(month), int(day))
    except ValueError:
        raise ValueError(_NO_DATE) from None
    if read.year < _EARLIEST_YEAR:
        raise ValueError(_NO_DATE)
    return read.isoformat()
