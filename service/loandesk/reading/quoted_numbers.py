"""The numbers and months that a quote holds, in any of the languages that code can check."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise

from babel.dates import get_month_names
from text_to_num import alpha2digit

from loandesk.reading.figures import ANY_SCALE, power_of
from loandesk.reading.normal_forms import normalized
from loandesk.reading.wording import visible

_LANGUAGES = ("en", "es", "fr", "de", "it", "nl", "pt")
# text2num has no Hindi. Spellings of one number are parted by a slash.
_HINDI_FROM_ONE = """
    एक दो तीन चार पाँच/पांच छह/छः/छ/छे सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह/पन्द्रह सोलह सत्रह अठारह उन्नीस बीस
    इक्कीस बाईस तेईस चौबीस पच्चीस छब्बीस सत्ताईस अट्ठाईस उनतीस तीस
"""
_HINDI = {
    word: str(number) for number, words in enumerate(_HINDI_FROM_ONE.split(), 1) for word in words.split("/")
} | {"डेढ़": "1.5", "ढाई": "2.5", "हज़ार": "thousand", "हजार": "thousand", "लाख": "lakh", "करोड़": "crore"}
_HINDI_WORD = re.compile("[\u0900-\u0963]+")
_HALF = re.compile(r"\b(?:half|medio|demi|mezzo|meio)\b|halb|साढ")
_LARGEST_COUNT = 1000
_NUMBER = re.compile(
    rf"(?P<digits>[0-9]{{1,3}}(?: [0-9]{{3}}){{1,4}}\b|[0-9]{{1,15}}(?:[.,][0-9]{{1,3}}){{0,5}})"
    rf"(?: ?(?P<scale>{ANY_SCALE})\b)?"
)


def numbers_in(quote: str) -> set[Decimal]:
    """Every way to read them: `1.500` is one and a half in one country, and 1,500 in the next."""
    return {value.scaleb(power_of(scale)) for value, scale in _numbers(quote)}


def counts_in(quote: str) -> set[Decimal]:
    """As a length of time may be given: `4y 6m` is 4.5 as well, and `año y medio` is 1.5."""
    counts = {value for value, _ in _numbers(quote) if value < _LARGEST_COUNT}
    halves = (
        {whole + Decimal("0.5") for whole in (Decimal(0), Decimal(1), *counts)}
        if _HALF.search(quote.casefold())
        else set()
    )
    in_order = [Decimal(digits) for digits in re.findall(r"(?<![0-9])[0-9]{1,2}(?![0-9])", _plain(quote))]
    return counts | halves | {years + months / 12 for years, months in pairwise(in_order) if months < 12}


def names_year(quote: str, year: int) -> bool:
    return bool(re.search(rf"(?<![0-9])(?:{year}|[0-9]{{1,2}}/{year % 100:02})(?![0-9])", _plain(quote)))


def names_month(quote: str, month: int) -> bool:
    words = set(re.findall(r"[^\s\d.,;:()/-]+", visible(quote).casefold()))
    as_digits = (
        rf"(?<![0-9./-])0?{month}[./-](?:[0-9]{{2}}){{1,2}}(?![./-]?[0-9])|\b[0-9]{{4}}[./-]0?{month}\b"
    )
    return bool(words & _names_of(month) or re.search(as_digits, _plain(quote)))


def _plain(quote: str) -> str:
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), normalized("NFKC", quote).casefold())
    return _HINDI_WORD.sub(lambda word: _HINDI.get(word[0], word[0]), text)


def _numbers(quote: str) -> Iterator[tuple[Decimal, str | None]]:
    text = _plain(quote)
    rest = _NUMBER.sub(lambda found: ";" if found["scale"] else found[0], text)  # "450 thousand" is not 450
    for in_digits in {text, *(alpha2digit(rest, language, threshold=0) for language in _LANGUAGES)}:
        for found in _NUMBER.finditer(in_digits):
            yield from ((value, found["scale"]) for value in _readings(found["digits"]))


def _readings(digits: str) -> Iterator[Decimal]:
    *groups, last = re.split("[., ]", digits)
    if not groups or len(last) == 3:
        yield Decimal("".join([*groups, last]))
    if len(groups) == 1 or (groups and len(last) < 3):
        yield Decimal(f"{''.join(groups)}.{last}")


@cache
def _names_of(month: int) -> set[str]:
    return {
        visible(get_month_names(width, locale=language)[month]).casefold().rstrip(".")
        for language in (*_LANGUAGES, "hi", "en_GB")
        for width in ("wide", "abbreviated")
    }
