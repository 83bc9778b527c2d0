"""Splits a written number into its digits and the words around them."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.importing.grid import Typed

Mark = Literal["point", "comma"]
Shape = Literal["point", "comma", "1.234", "1,234", "plain"]

MAX_LENGTH = 60
CURRENCIES = frozenset(
    """$ € £ ¥ ₹ ₨ ₩ ₦ ₱ ₽ ₺ us$ a$ c$ s$ r$ rs kr zł usd inr eur gbp jpy cny cad aud nzd chf sgd hkd aed sar
    zar ngn kes brl mxn sek nok dkk pln php idr myr pkr bdt lkr npr dollar dollars rupee rupees euro euros
    pound pounds""".split()  # noqa: SIM905
)
MAGNITUDES = {
    word: 10**power
    for power, words in {
        3: "k thousand thousands 000 000s",
        5: "l lakh lakhs lac lacs lpa",
        6: "m mn million millions",
        7: "cr crore crores",
    }.items()
    for word in words.split()
}
MONTHS = frozenset({"month", "months", "mo", "mos", "mth", "mths", "monthly", "pm"})
YEARS = frozenset({"year", "years", "y", "yr", "yrs", "yearly", "annual", "annually", "annum", "pa", "lpa"})
PERCENT = frozenset({"%", "percent", "pct", "percentage"})

_PARTS = re.compile(
    r"(?P<before>[^0-9]*?)(?P<digits>(?:(?<![a-z])[.,])?[0-9](?:[0-9.,' ]*[0-9])?)"
    r"(?P<exponent>e[+-]?[0-9]{1,2})?(?P<after>[^0-9]*)"
)
_WORD = re.compile(r"[^\W\d]+\$?|\S")


def _written_with(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{2,3}})*[{group}' ][0-9]{{3}}"
    return re.compile(rf"(?:{grouped}|[0-9]*)(?:[{mark}][0-9]+)?")


_WRITTEN = {"point": _written_with(".", ","), "comma": _written_with(",", ".")}
_PLAIN = {"point": re.compile(r"[0-9]+(?:\.[0-9]+)?"), "comma": re.compile("[0-9]+")}
_TO_PLAIN = {"point": str.maketrans("", "", ",' "), "comma": str.maketrans(",", ".", ".' ")}
_LOOKALIKES = str.maketrans(
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–—"), ord("-"))
    | {ord("’"): ord("'")}
    | dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x00"))
)


class Quantity(NamedTuple):
    number: Decimal
    words: frozenset[str] = frozenset()


def tidy(text: str) -> str:
    """Lower case, with ASCII digits, signs and spaces."""
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), text.translate(_LOOKALIKES))
    return " ".join(text.strip("\x00").lower().split())


def shape_of(text: str) -> Shape:
    """The decimal mark that this cell proves, or which ambiguous form it has."""
    found = _PARTS.fullmatch(tidy(text)) if len(text) <= MAX_LENGTH else None
    if not found:
        return "plain"
    digits = found["digits"]
    point, comma = _WRITTEN["point"].fullmatch(digits), _WRITTEN["comma"].fullmatch(digits)
    if point and comma:
        return "1.234" if "." in digits else "1,234" if "," in digits else "plain"
    return "point" if point else "comma" if comma else "plain"


def read_quantity(cell: str | Typed, mark: Mark) -> Quantity:
    if isinstance(cell, Typed):
        return Quantity(cell.number, frozenset(cell.unit.split()))
    if len(cell) > MAX_LENGTH:
        raise ValueError("must be a number")
    if _PLAIN[mark].fullmatch(cell):
        return Quantity(Decimal(cell))
    found = _PARTS.fullmatch(tidy(cell))
    if not found:
        raise ValueError("must be a number")
    before, digits, exponent, after = found.groups("")
    if not _WRITTEN[mark].fullmatch(digits):
        raise ValueError(f"must be a number written like the rest of the column, with a decimal {mark}")
    number = Decimal(digits.translate(_TO_PLAIN[mark]) + exponent)
    if not before and not after:
        return Quantity(number)
    if "-" in before or ("(" in before and ")" in after):
        number = -number
    # "45,000/-" closes an amount in India, and "12.000,-" in Europe.
    after = after.removesuffix("/-").removeprefix(",-").replace(".", "").replace("/", " ")
    words = _WORD.findall(re.sub(r"[-+(.']", " ", before) + " " + after.replace(")", " "))
    return Quantity(number, frozenset(words) - {"per", "a"})
