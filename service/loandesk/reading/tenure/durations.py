"""Finds lengths of time in lower-case text and reads each as a range of years."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.facts import Fact
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.reading.figures import FRACTION, ONES, TENS, fraction_in, value_of, words_for
from loandesk.reading.sentences import NOTES, sentence_ends

LONGEST_CAREER = 60
# "Almost 3 years" and "about 3 years" keep the writer's figure, but must not pass a test of 3 or more.
_HALF_A_MONTH = Decimal("0.04")

_GAP = r"[ -]{0,6}"
_NUMBER = (
    r"(?:(?<![0-9$/])(?<![0-9][.,])[0-9]{1,3}(?:\.[0-9]{1,2})?(?!/)|(?<![\w.])\.[0-9]{1,2}"
    rf"|\b(?:{TENS}(?:{_GAP}{ONES})?|{words_for(range(1, 20))}|(?:a )?dozen|an?(?= )))"
)
_FRACTION = rf"{_GAP}(?:(?:and|&){_GAP})?(?:(?:a|one){_GAP})?{FRACTION}"
_YEARS = r"(?:years?|yrs?|yeras|yaers|yeas|yers|yars|yearss|yeears)"
_MONTHS = r"(?:months?|mos?|mths?|mnths?|monthes)"
_UNIT = re.compile(rf"(?<![a-z])(?:{_YEARS}|{_MONTHS}|decades?)(?![a-z])")
_HEDGES = {
    "under": r"less th[ae]n|fewer than|under|<",
    "almost": r"almost|allmost|nearly|close to|going on|coming up on|approaching|just under|just shy of"
    r"|just short of|a (?:little|bit) (?:under|less than)|slightly (?:under|less than)|not quite|just about",
    "over": r"(?:(?:just|well|a little|little|a bit|slightly) )?(?:over|more th[ae]n)|at ?least|above"
    r"|upwards of|in excess of|greater than|no less than|>=?",
    "about": r"about|around|approximately|approximatly|aproximately|approx|appx|aprox"
    r"|roughly|some|~",
}
_HEDGE = "|".join(f"(?P<{name}>{words})" for name, words in _HEDGES.items())
_AMOUNT = re.compile(
    rf"(?:(?<![a-z])(?:{_HEDGE}) {{0,6}}(?P<recent>(?:the )?(?:last|past) )?)?"
    rf"(?P<figure>(?P<half>half an?)|(?P<number>{_NUMBER})(?P<fraction>{_FRACTION})?"
    rf"(?: ?(?:-|to|or) ?(?P<upto>{_NUMBER}))?|(?<=the past )|(?<=the last ))"
    rf"{_GAP}(?:\([0-9]{{1,2}}\) ?)?(?P<plus>\+|plus|or more|odd)?{_GAP}"
    r"(?:(?:full|straight|consecutive|continuous|solid|long|good|whole) )?\Z"
)
_REMAINDER = re.compile(
    rf"(?:(?P<fraction> (?:and|&) (?:a )?(?:half|1/2))"
    rf"|[.,]? {{0,3}}(?:(?:and|&) {{1,5}})?(?P<months>{_NUMBER}){_GAP}{_MONTHS}(?![a-z]))?"
    r"(?P<plus> ?\+(?! ?[0-9$])| or more| plus(?= ?(?:[.,;\n]|$|at |with |in |now)))?(?P<about> or so)?"
)
_BARE_NUMBER = re.compile(
    rf"(?:(?<=for )|(?<=last )|(?<=past )|(?<=, )|(?<=and )|(?<=[(]))(?:(?:{'|'.join(_HEDGES.values())}) )?"
    rf"(?!an? ){_NUMBER}(?:{_FRACTION})?\+?"
    r"(?= ?(?:[.,](?![0-9])|[;!)\n]|$)"
    r"| (?:now|and (?!a half)|but |of (?:them|those|which)|(?:at|with|in) (?:my|the|this) ))"
)
_IS_RATE = re.compile(r"(?:[0-9]k?|dollars|lakhs?|hours|days|weeks|months|times|once|twice) \Z")
_AMOUNT_REACH = 56
_ELISION_REACH = 120


class Duration(NamedTuple):
    start: int
    end: int
    figure: int  # where the number starts, after any "about" or "over"
    years: Fact


def find_durations(text: str) -> Iterator[Duration]:
    """Starts from each unit and looks a fixed way back, which keeps the time linear."""
    end = 0
    for unit in _UNIT.finditer(text):
        if unit.start() < end:
            continue
        amount = _AMOUNT.search(text, max(end, unit.start() - _AMOUNT_REACH), unit.start())
        rest = _REMAINDER.match(text, unit.end())
        if not amount or not rest:
            continue
        end = rest.end()
        if years := _years(amount, unit[0], rest):
            yield Duration(amount.start(), end, amount.start("figure"), years)
            yield from _without_unit(text, end, unit[0])


def _without_unit(text: str, start: int, unit: str) -> Iterator[Duration]:
    """The second figure of "in my home for 10 years and at my job for 6"."""
    end = min(len(text), start + _ELISION_REACH)
    stops = [stop.start for stop in sentence_ends(text, NOTES, start, end)]
    stops += [found.start() for found in _UNIT.finditer(text, start, end)]
    for bare in _BARE_NUMBER.finditer(text, start, end):
        if bare.end() > min(stops, default=end - 1 if end < len(text) else end):
            return
        amount = _AMOUNT.search(text, bare.start(), bare.end())
        rest = _REMAINDER.match("")
        if amount and rest and (years := _years(amount, unit, rest)):
            yield Duration(amount.start(), bare.end(), amount.start("figure"), years)


def _in_years(count: Decimal, unit: str) -> Decimal:
    return count / 12 if unit.startswith("m") else count * 10 if unit.startswith("d") else count


def _years(amount: re.Match[str], unit: str, rest: re.Match[str]) -> Fact | None:
    if amount["number"] == "a" and _IS_RATE.search(
        amount.string, max(0, amount.start() - 16), amount.start()
    ):
        return None
    if not (amount["number"] or amount["half"]) and unit.endswith("s"):
        return None  # "the past years"
    count = value_of(amount["half"] or amount["number"] or "1")
    low = _in_years(count + fraction_in(amount["fraction"] or rest["fraction"]), unit)
    if rest["months"]:
        low += value_of(rest["months"]) / 12
    high = _in_years(value_of(amount["upto"]), unit) if amount["upto"] else low
    if not 0 < low <= high <= LONGEST_CAREER:
        return None
    if amount["under"]:
        return Fact(Decimal(0), high, high_exclusive=True)
    if amount["almost"]:
        return Fact(max(low - _HALF_A_MONTH, Decimal(0)), high, high_exclusive=True)
    if amount["about"] or rest["about"]:
        return Fact(max(low - _HALF_A_MONTH, Decimal(0)), high + _HALF_A_MONTH)
    # "Over the past 2 years" means during them.
    if (amount["over"] and not amount["recent"]) or amount["plus"] or rest["plus"]:
        return Fact(low, UNBOUNDED)
    return Fact(low, high)
