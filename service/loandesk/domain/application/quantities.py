"""Reads the text forms that a record may hold: `25%`, `20%-<30%`, `735-739`, `10+ years`, `2026-03-31`."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache

from loandesk.domain.application.facts import Fact, exactly
from loandesk.domain.application.ranges import UNBOUNDED

_NO_VALUE = frozenset({"", "n/a", "na", "null", "-"})
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,18})?"
_PERCENT = re.compile(rf"(-?{_NUMBER})\s*%?")
_PERCENT_RANGE = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥])? ?(?P<first>{_NUMBER}) ?%?"
    rf"(?: ?(?:-|–|—|to) ?(?P<under><)? ?(?P<second>{_NUMBER}) ?%?| ?(?P<plus>\+))?"
)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SCORE = re.compile(rf"(-?{_NUMBER})(?:\s*(?:-|–|—|to)\s*({_NUMBER})|\s*(\+))?")
_DURATION = re.compile(
    rf"(?:(?P<under><|less than|under)|(?P<over>>=?|more than|over|at least))?\s*(?P<low>{_NUMBER})"
    rf"(?:\s*(?:-|–|—|to)\s*(?P<high>{_NUMBER}))?\s*(?P<plus>\+)?\s*"
    r"(?:(?P<months>months?|mos?)|(?:years?|yrs?|y)"
    r"(?:,?\s*(?:and )?(?P<extra>[0-9]{1,2})\s*(?:months?|mos?))?)?"
    r"\s*(?P<or_more>\+|or more)?"
)
MIN_SCORE = Decimal(250)
MAX_SCORE = Decimal(900)


def means_no_value(text: str) -> bool:
    return text.strip().lower() in _NO_VALUE


def read_percent(text: str) -> Decimal:
    found = _PERCENT.fullmatch(text.strip())
    if not found:
        raise ValueError('must be a percentage, such as 25 or "25%"')
    return Decimal(found[1])


def read_percent_range(text: str) -> Fact:
    """One percentage, or a band such as `20%-<30%`, `<20%` or `>60%`."""
    if _PERCENT.fullmatch(text.strip()):
        return exactly(read_percent(text))
    found = _PERCENT_RANGE.fullmatch(" ".join(text.split()))
    sign = (found and found["sign"]) or ""
    downwards = sign.startswith(("<", "≤"))
    if not found or (downwards and (found["second"] or found["plus"])):
        raise ValueError('must be a percentage, such as 25 or "25%", or a range, such as "20%-<30%"')
    first = Decimal(found["first"])
    low, high = (Decimal(0), first) if downwards else (first, Decimal(found["second"] or UNBOUNDED))
    fact = Fact(low, high, sign == "<" or bool(found["under"]), low_exclusive=sign == ">")
    if low > high or (low == high and (fact.low_exclusive or fact.high_exclusive)):
        raise ValueError("must be a range from low to high")
    return fact


def read_date(text: str) -> date:
    if _DATE.fullmatch(text := text.strip()):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise ValueError("must be a date that exists, written as 2026-03-31")


@lru_cache(maxsize=1024)
def read_score(text: str) -> Fact | None:
    """None for a bureau's "no history" code."""
    text = text.strip().lower()
    if text == "nh":
        return None
    found = _SCORE.fullmatch(text)
    if not found:
        raise ValueError('must be a number, or a range such as "735-739"')
    low = Decimal(found[1])
    return _ordered(low, MAX_SCORE if found[3] else Decimal(found[2] or low))


@lru_cache(maxsize=1024)
def read_years(text: str) -> Fact:
    found = _DURATION.fullmatch(text.strip().lower())
    if not found:
        raise ValueError('must be a number of years, or text such as "10+ years", "< 1 year" or "18 months"')
    per_year = 12 if found["months"] else 1
    low = Decimal(found["low"]) / per_year + Decimal(found["extra"] or 0) / 12
    if found["under"]:
        if not low:
            raise ValueError("must not be less than zero")
        return Fact(Decimal(0), low, high_exclusive=True)
    if found["over"] or found["plus"] or found["or_more"]:
        return Fact(low, UNBOUNDED)
    return _ordered(low, Decimal(found["high"]) / per_year) if found["high"] else exactly(low)


def _ordered(low: Decimal, high: Decimal) -> Fact:
    if low > high:
        raise ValueError("must be a range from low to high")
    return Fact(low, high)
