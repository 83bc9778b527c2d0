"""Compares a draft's figures with its material's by value, whether they are in digits or in words."""

import re
from collections.abc import Iterator
from decimal import Decimal

from loandesk.reading.figures import NUMBER_IN_WORDS, ONES, value_of
from loandesk.reading.tracing import untraced_figures

_SCALE = r"(?:thousand|lakh|million|crore|billion)"
_HUNDREDS = rf"(?:(?:a|{NUMBER_IN_WORDS}) hundred(?:(?: and)? {NUMBER_IN_WORDS})?|{NUMBER_IN_WORDS})"
_IN_WORDS = re.compile(
    rf"\b(?P<number>{_HUNDREDS}(?: point {ONES}| and a half)?|a(?= {_SCALE}))"
    rf"(?: (?P<scale>{_SCALE})(?: (?P<rest>{_HUNDREDS}))?)?\b",
    re.IGNORECASE | re.ASCII,
)
_DIGITS = r"[0-9]{1,20}(?:\.[0-9]{1,20})?"
# A number or a range, and what it counts: "3-6 months", "between 5% and 10%".
_COUNTED = re.compile(
    rf"(?<![0-9.,$£€₹])(?P<first>{_DIGITS})(?:%?(?: ?[-–—] ?|[ -](?:to|or|and)[ -])(?P<last>{_DIGITS}))?"
    r"[ -]?(?P<unit>%|per ?cent|[a-z]+)",
    re.IGNORECASE,
)
_LARGEST_SMALL_NUMBER = 12


def invented_figures(draft: str, given: str) -> list[str]:
    """The figures of the draft that `given` doesn't have.

    Prose is full of small numbers, so one in words is a source only for the same thing counted.
    "Two ways" allows "2 ways", and not "2%".
    """
    counted = {
        count for found in _COUNTED.finditer(_IN_WORDS.sub(_digits, given)) for count in _counts(found)
    }
    large = [
        f"{value:f}" for value in map(_value, _IN_WORDS.finditer(given)) if value > _LARGEST_SMALL_NUMBER
    ]
    # The tracer reads numbers of one word itself, and would read only the end of a longer one.
    draft = _IN_WORDS.sub(lambda found: _digits(found) if " " in found[0] else found[0], draft)
    rest = _COUNTED.sub(lambda found: "" if counted.issuperset(_counts(found)) else found[0], draft)
    return untraced_figures([rest], "\n".join([given, *large]))


def _value(found: re.Match[str]) -> Decimal:
    return value_of(found["number"], found["scale"]) + value_of(found["rest"] or "0")


def _digits(found: re.Match[str]) -> str:
    return f"{_value(found):f}"


def _counts(found: re.Match[str]) -> Iterator[tuple[Decimal, str]]:
    unit = found["unit"].lower().replace(" ", "").replace("percent", "%").removesuffix("s")
    return ((Decimal(number), unit) for number in (found["first"], found["last"]) if number)
