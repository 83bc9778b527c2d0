"""Turns digits, number words and scale words into values, for every reader of prose.

A reader builds its pattern from the pieces here, adds its own units, and gives what it matched to `value_of`.
"""

import re
from collections.abc import Iterable
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORD_FOR = dict(enumerate(_SMALL.split())) | {n * 10: word for n, word in enumerate(_TENS.split(), 2)}
_VALUES = {word: n for n, word in _WORD_FOR.items()} | {"fourty": 40, "dozen": 12}
_FRACTIONS = {"half": "0.5", "1/2": "0.5", "½": "0.5", "1/4": "0.25", "¼": "0.25", "3/4": "0.75", "¾": "0.75"}

# Scale words, by their power of ten. The informal ones have other meanings too, as in "tier 2 lacks".
_STANDARD = {3: "k thousand", 5: "lakh lac", 6: "m million", 7: "cr crore", 9: "billion"}
_PLURAL = {3: "thousands", 5: "lakhs lacs", 6: "millions", 7: "crores", 9: "billions"}
_SHORT = {5: "l", 6: "mn"}
_INFORMAL = {3: "grand hazar hazaar", 5: "lack lacks lak laks lpa", 6: "mil mill mm", 9: "bn"}


def _powers(*tables: dict[int, str]) -> dict[str, int]:
    return {word: power for table in tables for power, words in table.items() for word in words.split()}


def _either(words: Iterable[str]) -> str:
    """Longest first, so that "sixteen" is not taken for "six"."""
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


def words_for(numbers: Iterable[int]) -> str:
    """A pattern for any of these numbers, each of which must be written as one word."""
    return _either(_WORD_FOR[number] for number in numbers)


_POWERS = _powers(_STANDARD, _PLURAL, _SHORT, _INFORMAL)
STANDARD_SCALE = _either(_powers(_STANDARD))
STANDARD_OR_SHORT_SCALE = _either(_powers(_STANDARD, _SHORT))
ANY_SCALE = _either(_POWERS)

ONES = words_for(range(1, 10))
TENS = _either([*_TENS.split(), "fourty"])
FRACTION = _either(_FRACTIONS)
NUMBER_IN_WORDS = rf"(?:{TENS}(?:[ -]{ONES})?|{words_for(range(20))})\b"  # from zero to ninety-nine

_DIGITS = re.compile(r"[0-9., ]+")
_PART = re.compile(rf"{_either(_VALUES)}|hundred|[0-9]+")
_ARTICLE = re.compile(r"^an?\b(?! dozen)")


def value_of(number: str, scale: str | None = None) -> Decimal:
    """The value of `45,00,000`, `1.5`, `a hundred and five`, `two and a half` or `half a`, times its scale.

    A comma or a space between digits only groups them.
    """
    if _DIGITS.fullmatch(number):
        value = Decimal(number.replace(",", "").replace(" ", ""))
    else:
        whole, half, _ = number.casefold().partition(" and a half")
        value = value_of(whole) + fraction_in(half) if half else _spelled(whole)
    return value * Decimal(10) ** power_of(scale) if scale else value


def power_of(scale: str | None) -> int:
    """5 for `lakh`, and 0 for no scale."""
    word = (scale or "").casefold()
    return _POWERS.get(word) or _POWERS.get(word.removesuffix("s"), 0)


def fraction_in(words: str | None) -> Decimal:
    """0.5 for `and a half`, and 0 if the words have no fraction."""
    said = (words or "").casefold()
    return Decimal(next((value for word, value in _FRACTIONS.items() if word in said), 0))


def _spelled(number: str) -> Decimal:
    if fraction := fraction_in(number):
        return fraction
    whole, _, decimals = _ARTICLE.sub("one", number).partition(" point ")
    total = 0
    for part in _PART.findall(whole):
        total = total * 100 if part == "hundred" else total + (int(part) if part.isdigit() else _VALUES[part])
    return Decimal(f"{total}.{_spelled(decimals)}" if decimals else total)
