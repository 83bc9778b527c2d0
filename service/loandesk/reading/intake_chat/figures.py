"""Finds the figures in a message: `45 lakh`, `$80k a year`, `720-740`, `twenty years`."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from loandesk.domain.application.facts import Fact
from loandesk.reading.figures import ANY_SCALE, NUMBER_IN_WORDS, value_of
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.sentences import Span
from loandesk.reading.tenure.durations import find_durations

Period = Literal["year", "month", "fortnight", "week", "other"]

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

_DIGITS = r"(?:[0-9]{1,3}(?: [0-9]{3}){0,8}(?: [0-9]00)(?![0-9,])|[0-9]+(?:[.,][0-9]+)*|\.[0-9]+)"
_AND_THE_REST = rf"(?: (?:and )?{NUMBER_IN_WORDS})?"  # after "hundred"
_COUNT = (
    rf"(?:(?:{NUMBER_IN_WORDS}|a|[0-9]{{1,2}}) hundred{_AND_THE_REST}|{_DIGITS}"
    rf"|{NUMBER_IN_WORDS}(?: point {NUMBER_IN_WORDS})?"
    r"|(?:half an?|a)(?= (?:thousand|grand|lakh|million|crore)))(?: and a half)?"
)
_SCALE = rf"{ANY_SCALE}(?![a-z])"
_CURRENCY = rf"(?:{'|'.join(_CURRENCIES)})"
_FIGURE = re.compile(
    rf"(?<![\w.])(?P<minus>(?<![^ ])-)?(?:(?P<sign>{_CURRENCY}) ?)?"
    rf"(?P<count>{_COUNT})(?: ?(?P<scale>{_SCALE}))?"
    # "1 crore 20 lakh"
    rf"(?:(?:(?P<crores>(?<=crore)|(?<=crores)|(?<=cr))|(?<=million)|(?<=lakh)|(?<=lakhs)) (?P<rest>{_COUNT})"
    r" ?(?P<rest_scale>(?(crores)(?:lakhs?|lacs?)|thousand))(?![a-z])"
    rf"|(?<=thousand)(?: and)? (?P<units>{NUMBER_IN_WORDS} hundred{_AND_THE_REST}))?"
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
_BEFORE_A_PERIOD = re.compile(r" ?(?:(?:gross|net|in hand|take.home|before tax(?:es)?|total|or so) )?")
_LABELS_NEXT = re.compile(r" (?:income|salary|debts?|emis?|pay)(?: is| of|:)? ?[$₹0-9]")
_LONGEST_DIGITS = 24


@dataclass(frozen=True)
class MessageFigure:
    """A number, a percentage or a length of time in a chat message. It may be a range."""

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


def find_figures(text: Message) -> list[MessageFigure]:
    durations = [
        MessageFigure(Span(found.start, found.end), "duration", years=found.years)
        for found in find_durations(_RATE.sub(lambda rate: "#" * len(rate[0]), text.lower))
        if re.search(r"y[ear]|mo|mt|mn|decade", text.lower[found.figure : found.end])
    ]
    # The "a year" of "80k a year" is no duration, and the 5 of "5 years" is no number.
    counted = [one.span for one in durations if not text[one.span].startswith("a ")]
    blanked = list(text.lower)
    for span in counted:
        blanked[span.start : span.end] = "#" * (span.end - span.start)
    numbers = list(_numbers("".join(blanked)))
    kept = [one for one in durations if not _overlaps_any(one.span, numbers)]
    return sorted(numbers + kept, key=lambda figure: figure.span)


def _overlaps_any(span: Span, in_order: list[MessageFigure]) -> bool:
    starting_earlier = bisect_left(in_order, span.end, key=lambda figure: figure.span.start)
    return starting_earlier > 0 and span.overlaps(in_order[starting_earlier - 1].span)


def _numbers(lower: str) -> Iterator[MessageFigure]:
    at = 0
    while found := _FIGURE.search(lower, at):
        joint, before = (found["joint"] or "").strip(), lower[max(0, found.start() - 40) : found.start()]
        if (joint == "and" and not before.endswith("between ")) or (joint == "to" and _CHANGE.search(before)):
            found = _FIGURE.match(lower, found.start(), found.start("joint")) or found
        at = found.end()
        if found[0] in ("one", "401k") or (not found["scale"] and _NOT_A_SUM.match(lower, at)):
            continue
        if re.fullmatch(rf"[1-9]|{NUMBER_IN_WORDS}", found[0]) and _COUNTED.match(lower, at):
            continue
        gap = _BEFORE_A_PERIOD.match(lower, at)
        period = PERIOD.match(lower, gap.end() if gap else at)
        # In "45 lakh monthly income 90k" the period is the next figure's.
        if period and _LABELS_NEXT.match(lower, period.end()) and not re.match(_EVERY + r"\b", period[0]):
            period = None
        at = period.end() if period else at
        yield _figure(found, Span(found.start(), at), period_in(period[0] if period else found[0][-3:]))


def _figure(found: re.Match[str], span: Span, period: Period | None) -> MessageFigure:
    low = _value(found["count"], found["scale"] or found["upto_scale"])
    for count, scale in ((found["rest"], found["rest_scale"]), (found["units"], None)):
        if count and low is not None:
            more = _value(count, scale)
            low = low + more if more is not None and more < low else None
    high = _value(found["upto"], found["upto_scale"] or found["scale"]) if found["upto"] else None
    if found["minus"] or (found["upto"] and high is None) or _ODD_UNIT.match(found.string, found.end()):
        low = None
    tail, sign = (found["tail"] or "").strip(" '"), found["sign"] or found["unit"] or ""
    currency = next((code for words, code in _CURRENCIES.items() if re.fullmatch(words, sign)), None)
    is_money = bool(currency or found["scale"] or found["upto_scale"])
    kind: Literal["number", "percent"] = "percent" if tail in ("%", "percent") else "number"
    return MessageFigure(span, kind, low, high, tail, is_money, currency, period)


def _value(count: str, scale: str | None) -> Decimal | None:
    """None for digits that are oddly grouped, or that could mean two things."""
    digits = count.removesuffix(" and a half")
    if not re.search("[a-z]", digits):
        # "300.000" is three hundred to some, and three hundred thousand to others.
        is_ambiguous = not scale and digits[-4:-3] == "."
        if is_ambiguous or len(digits) > _LONGEST_DIGITS or not _GROUPED.fullmatch(digits):
            return None
    return value_of(count, scale)
