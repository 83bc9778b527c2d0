"""Reads a figure with the unit that is written on it: `45 lakh`, `$80k a year`, `720-740`, `twenty years`."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from loandesk.domain.conversations.intake.readings import Grouping
from loandesk.reading.figures import ANY_SCALE, NUMBER_IN_WORDS, power_of, value_of

_CURRENCIES = {
    r"₹|rs\.?|inr|rupees?": "INR",
    r"\$|dollars?": "$",
    r"usd|us\$": "USD",
    r"£|gbp|pounds?|quid": "GBP",
    r"€|eur|euros?": "EUR",
    **{code.lower(): code for code in ("CAD", "AUD", "NZD", "SGD", "HKD")},
}
_EVERY = r"(?:an? |per |each |every |/ ?)"
_UNITS = {
    "percent": "%|percent",
    "years": "years?|yrs?",
    "months": "months?",
    "twice_a_month": "twice a month",
    "every_two_weeks": rf"bi-?weekly|fortnightly|{_EVERY}(?:fortnight|(?:two|2) weeks)",
    "a_year": rf"annually|yearly|{_EVERY}(?:year|yr|annum)|p\.?a",
    "a_month": rf"monthly|{_EVERY}(?:month|mth|mo)|p\.?m|pcm",
    "a_week": rf"weekly|{_EVERY}(?:week|wk)",
    "a_day": rf"daily|{_EVERY}day",
    "an_hour": rf"hourly|{_EVERY}(?:hour|hr)",
}
_CURRENCY = "|".join(_CURRENCIES)
_SCALE = rf"{ANY_SCALE}(?![a-z])"
_COUNT = (
    rf"(?:(?:{NUMBER_IN_WORDS}|a) hundred(?: (?:and )?{NUMBER_IN_WORDS})?"
    r"|[0-9]{1,3}(?: [0-9]{3}){0,3} [0-9]00(?![0-9,])|[0-9]{1,15}+(?:[.,][0-9]{1,4}+){0,6}+"
    rf"|{NUMBER_IN_WORDS}(?: point {NUMBER_IN_WORDS})?|(?:half an?|a)(?= {_SCALE}))(?: and a half)?"
)
_PART = re.compile(rf"({_COUNT})(?: ?({_SCALE}))?")
_AMOUNT = rf"{_COUNT}(?: ?{_SCALE}(?: {_COUNT} ?{_SCALE}){{0,2}})?"
_FIGURE = re.compile(
    rf"(?<![\w.])(?:(?P<sign>{_CURRENCY}) ?)?(?P<low>{_AMOUNT})"
    rf"(?: ?(?:-|–|to) ?(?:{_CURRENCY})? ?(?P<high>{_AMOUNT}))?(?P<plus>\+(?! ?[0-9]))?(?:/-)?"
    r"(?P<band>(?<=0)'?s(?![a-z]))?"
    rf"(?: ?(?P<name>{_CURRENCY})(?![a-z0-9]))?"
    rf"(?:[ -]?(?P<unit>{'|'.join(_UNITS.values())})(?![a-z]))?"
    rf"(?:(?:(?<=year)|(?<=years)),? (?:and )?(?:(?P<months>[0-9]{{1,2}}) months?|(?P<half>a half)))?",
    re.IGNORECASE | re.ASCII,
)
FIGURE = re.sub(r"\?P<\w+>", "?:", _FIGURE.pattern)
_GROUPED = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?:[, ][0-9]{2,3})*[, ][0-9]{3})(?:\.[0-9]+)?")


class Figure(NamedTuple):
    text: str
    low: Decimal | None  # None if it is written in a way that could mean two things
    high: Decimal | None = None  # of a range
    unit: str | None = None
    currency: str | None = None  # a code, or "$"
    has_plus: bool = False
    has_scale: bool = False

    @property
    def grouping(self) -> Grouping | None:
        """How its writer groups large sums, if it shows."""
        powers = {power_of(scale) for _, scale in _PART.findall(self.text.lower())}
        if powers & {5, 7} or re.search(r"[0-9],[0-9]{2},", self.text):
            return "lakhs"
        return "thousands" if powers & {6, 9} or re.search(r"[0-9]{3},[0-9]{3}", self.text) else None


def figures_in(text: str) -> list[Figure]:
    return [_figure(found) for found in _FIGURE.finditer(text)]


def _figure(found: re.Match[str]) -> Figure:
    written = {name: (text or "").lower() for name, text in found.groupdict().items()}
    unit = _named(_UNITS, written["unit"]) or ("a_year" if written["low"].endswith("lpa") else None)
    low, high = _amount(written["low"]), _amount(written["high"]) if written["high"] else None
    if written["high"] and high is None:
        low = None
    if written["band"] and low and not written["high"]:  # "the 700s"
        high = low + 10 ** int(low.normalize().as_tuple().exponent) - 1
    if low is not None and (written["months"] or written["half"]):
        low, unit = low * 12 + int(written["months"] or 6), "months"
    sign = written["sign"] or written["name"]
    currency = next((code for words, code in _CURRENCIES.items() if re.fullmatch(words, sign)), None)
    has_scale = any(scale for _, scale in _PART.findall(f"{written['low']} {written['high']}"))
    return Figure(found[0], low, high, unit, currency, bool(written["plus"]), has_scale)


def _named(patterns: dict[str, str], words: str) -> str | None:
    return next((name for name, pattern in patterns.items() if re.fullmatch(pattern, words)), None)


def _amount(words: str) -> Decimal | None:
    parts = _PART.findall(words)
    for count, scale in parts:
        digits = count.removesuffix(" and a half")
        # "300.000" is three hundred to some, and three hundred thousand to others.
        if digits[0].isdigit() and (not _GROUPED.fullmatch(digits) or (digits[-4:-3] == "." and not scale)):
            return None
    if any(power_of(first) <= power_of(second) for (_, first), (_, second) in pairwise(parts)):
        return None
    return sum((value_of(count, scale) for count, scale in parts), Decimal(0))
