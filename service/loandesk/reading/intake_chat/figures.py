"""Finds the figures in a message: `45 lakh`, `$80k a year`, `720-740`, `twenty years`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from loandesk.domain.application.facts import Fact
from loandesk.reading.intake_chat.text import Text
from loandesk.reading.sentences import Span
from loandesk.reading.tenure.durations import find_durations

Period = Literal["year", "month", "fortnight", "week", "other"]

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: n * 10 for n, word in enumerate(_TENS.split(), 2)
}
_SCALES = {
    "k|thousands?|grand|hazaa?r": 3,
    "lakhs?|lacs?|lacks?|laks?|lpa|l": 5,
    "millions?|mill?|mn|mm|m": 6,
    "crores?|cr": 7,
    "billions?|bn": 9,
}
_CURRENCIES = {
    r"₹|rs\.?|inr|rupees?": "INR",
    r"\$|dollars?|bucks": "$",
    r"usd|us\$": "USD",
    r"£|gbp|pounds?": "GBP",
    r"€|eur|euros?": "EUR",
    "cad": "CAD",
    "aud": "AUD",
}
_EVERY = r"(?:an? |(?:per|each|every|/) ?)"  # with no space, "am" would be "a m", a month
_PERIODS: dict[Period, str] = {
    "fortnight": rf"bi-?weekly|fortnightly|{_EVERY}(?:fortnight|(?:two|2|other) weeks?)",
    "other": rf"hourly|daily|quarterly|twice a \w+|semi-?\w+|{_EVERY}(?:hour|hr|day|quarter|paycheck|sq\w*)",
    "year": rf"annual(?:ly)?|yearly|{_EVERY}(?:year|yr|annum|anum|y)|p\.?a\.?|lpa|ctc",
    "month": rf"monthly|{_EVERY}(?:month|mnth|mth|mon|mo|m)|p\.?m\.?|pcm",
    "week": rf"weekly|{_EVERY}(?:week|wk)",
}
PERIOD = re.compile(
    "(?:(?<![a-z])|(?=/))(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _PERIODS.items())
    + ")(?![a-z])"
)

_ONE_TO_NINE = "|".join(_UNITS.split()[1:10])
_SMALL = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_ONE_TO_NINE}))?|{_UNITS.replace(' ', '|')})\b"
_DIGITS = r"(?:[0-9]{1,3}(?: [0-9]{3})*(?: [0-9]00)(?![0-9,])|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)"
_COUNT = (
    rf"(?:(?:{_SMALL}|a|[0-9]{{1,2}}) hundred(?: (?:and )?{_SMALL})?|{_DIGITS}|{_SMALL}(?: point {_SMALL})?"
    r"|(?:half an?|a)(?= (?:thousand|grand|lakh|million|crore)))(?: and a half)?"
)
_SCALE = rf"(?:{'|'.join(_SCALES)})(?![a-z])"
_CURRENCY = rf"(?:{'|'.join(_CURRENCIES)})"
_FIGURE = re.compile(
    rf"(?<![\w.])(?P<minus>(?<![^ ])-)?(?:(?P<sign>{_CURRENCY}) ?)?"
    rf"(?P<count>{_COUNT})(?: ?(?P<scale>{_SCALE}))?"
    # "1 crore 20 lakh"
    rf"(?:(?:(?P<crores>(?<=crore)|(?<=crores)|(?<=cr))|(?<=million)|(?<=lakh)|(?<=lakhs)) (?P<rest>{_COUNT})"
    r" ?(?P<rest_scale>(?(crores)(?:lakhs?|lacs?)|thousand))(?![a-z])"
    rf"|(?<=thousand)(?: and)? (?P<units>{_SMALL} hundred(?: (?:and )?{_SMALL})?))?"
    rf"(?:(?P<joint> ?(?:-|to|or|and) ?){_CURRENCY}? ?(?P<upto>{_COUNT})(?: ?(?P<upto_scale>{_SCALE}))?)?"
    rf"(?P<tail>'?s\b| ?\+(?! ?[0-9$₹])| ?%| ?percent|-?ish\b)?(?:/-|(?: ?/ ?| out of )(?:850|900))?"
    rf"(?: ?(?P<unit>{_CURRENCY})(?![a-z0-9]))?"
)
_GROUPED = re.compile(r"(?:[0-9]+|[0-9]{1,3}(?:[, ][0-9]{2,3})*[, ][0-9]{3})?(?:\.[0-9]+)?")
# Counts of other things, and parts of dates, addresses and codes.
_NOT_A_SUM = re.compile(
    r"[^\W_]|@|[-/:][0-9]"
    r"|[ -]?(?:bhk|bed|bath|br\b|sq|square|acres?|kids?|child|floor|stor(?:e?y|ies))"
)
_COUNTED = re.compile(r" (?:\w+ )?(?:cards?|loans?|emis|debts|payments|jobs)\b")
_RATE = re.compile(r"(?<=[0-9k] )a (?:month|year)\b")
_ODD_UNIT = re.compile(r"[ -]?(?:weeks?|wks?|days?|hours?|years?|yrs?|months|quarters)\b")
_CHANGE = re.compile(
    r"\b(?:chang|updat|increas|decreas|reduc|rais|lower|correct)\w* (?:\w+ ){0,4}(?:from )?$"
)
_LABELS_NEXT = re.compile(r" (?:income|salary|debts?|emis?|pay)(?: is| of|:)? ?[$₹0-9]")
_LONGEST_DIGITS = 24


@dataclass(frozen=True)
class Figure:
    span: Span
    kind: Literal["number", "percent", "duration"]
    low: Decimal | None = None  # None if it is written in a way that could mean two things
    high: Decimal | None = None  # of a range
    tail: str = ""  # "+" in "750+", "s" in "700s"
    is_money: bool = False  # it has a currency or a scale
    currency: str | None = None
    period: Period | None = None
    years: Fact | None = None


def period_in(words: str) -> Period | None:
    found = PERIOD.search(words)
    return next((name for name in _PERIODS if found and found[name]), None)


def find_figures(text: Text) -> list[Figure]:
    durations = [
        Figure(Span(found.start, found.end), "duration", years=found.years)
        for found in find_durations(_RATE.sub(lambda rate: "#" * len(rate[0]), text.lower))
        if re.search(r"y[ear]|mo|mt|mn|decade", text.lower[found.figure : found.end])
    ]
    # The "a year" of "80k a year" is no duration, and the 5 of "5 years" is no number.
    counted = [one.span for one in durations if not text[one.span].startswith("a ")]
    blanked = list(text.lower)
    for span in counted:
        blanked[span.start : span.end] = "#" * (span.end - span.start)
    numbers = list(_numbers("".join(blanked)))
    kept = [one for one in durations if not any(one.span.overlaps(number.span) for number in numbers)]
    return sorted(numbers + kept, key=lambda figure: figure.span)


def _numbers(lower: str) -> Iterator[Figure]:
    at = 0
    while found := _FIGURE.search(lower, at):
        joint, before = (found["joint"] or "").strip(), lower[max(0, found.start() - 40) : found.start()]
        if (joint == "and" and not before.endswith("between ")) or (joint == "to" and _CHANGE.search(before)):
            found = _FIGURE.match(lower, found.start(), found.start("joint")) or found
        at = found.end()
        if found[0] in ("one", "401k") or (not found["scale"] and _NOT_A_SUM.match(lower, at)):
            continue
        if re.fullmatch(rf"[1-9]|{_SMALL}", found[0]) and _COUNTED.match(lower, at):
            continue
        gap = re.match(r" ?(?:(?:gross|net|in hand|take.home|before tax(?:es)?|total|or so) )?", lower[at:])
        period = PERIOD.match(lower, at + (gap.end() if gap else 0))
        # In "45 lakh monthly income 90k" the period is the next figure's.
        if period and _LABELS_NEXT.match(lower, period.end()) and not re.match(_EVERY + r"\b", period[0]):
            period = None
        at = period.end() if period else at
        yield _figure(found, Span(found.start(), at), period_in(period[0] if period else found[0][-3:]))


def _figure(found: re.Match[str], span: Span, period: Period | None) -> Figure:
    low = _scaled(found["count"], found["scale"] or found["upto_scale"])
    for count, scale in ((found["rest"], found["rest_scale"]), (found["units"], None)):
        if count and low is not None:
            more = _scaled(count, scale)
            low = low + more if more is not None and more < low else None
    high = _scaled(found["upto"], found["upto_scale"] or found["scale"]) if found["upto"] else None
    if found["minus"] or (found["upto"] and high is None) or _ODD_UNIT.match(found.string, found.end()):
        low = None
    tail, sign = (found["tail"] or "").strip(" '"), found["sign"] or found["unit"] or ""
    currency = next((code for words, code in _CURRENCIES.items() if re.fullmatch(words, sign)), None)
    is_money = bool(currency or found["scale"] or found["upto_scale"])
    kind: Literal["number", "percent"] = "percent" if tail in ("%", "percent") else "number"
    return Figure(span, kind, low, high, tail, is_money, currency, period)


def _scaled(written: str, scale: str | None) -> Decimal | None:
    count, half, _ = written.partition(" and a half")
    power = next((power for words, power in _SCALES.items() if re.fullmatch(words, scale or "")), 0)
    if re.search("[a-z]", count):
        value = _spelled(count)
    # "300.000" is three hundred to some, and three hundred thousand to others.
    elif len(count) > _LONGEST_DIGITS or not _GROUPED.fullmatch(count) or (not power and count[-4:-3] == "."):
        return None
    else:
        value = Decimal(re.sub("[, ]", "", count))
    return (value + Decimal("0.5") * bool(half)).scaleb(power)


def _spelled(count: str) -> Decimal:
    if count.startswith("half"):
        return Decimal("0.5")
    whole, _, decimals = count.partition(" point ")
    total = 0
    for word in re.split("[ -]", whole):
        if word == "hundred":
            total *= 100
        else:
            total += int(word) if word.isdigit() else _WORDS.get(word, int(word == "a"))
    return Decimal(f"{total}.{_spelled(decimals):.0f}") if decimals else Decimal(total)
