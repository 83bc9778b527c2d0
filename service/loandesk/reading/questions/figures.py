"""Finds the figures in a question, with their units: `9%`, `20 years`, `30 lakh`, `$2,500 a month`."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.reading.figures import NUMBER_IN_WORDS, STANDARD_OR_SHORT_SCALE, fraction_in, power_of, value_of
from loandesk.reading.intake_chat.figures import find_figures
from loandesk.reading.intake_chat.text import Message

Measure = Literal["percent", "months", "money", "points", "bare"]

_FIGURE = re.compile(
    rf"""(?P<minus>(?<![\w%])[-−])?(?P<currency>(?:[$€£₹]|\b(?:rs\.?|inr|usd|eur|gbp))\ ?)?
    (?:(?(currency)|(?<![\w.]))
       (?P<digits>[0-9]{{1,15}}(?:(?:,[0-9]{{2,3}}){{0,8}},[0-9]{{3}}|(?:\ [0-9]{{3}}){{0,8}}\ 000)?
          (?:\.[0-9]{{1,6}}|(?<![0-9]{{3}}),[0-9]{{1,2}}(?=\ ?%))?|\.[0-9]{{1,6}})(?![0-9])
      |\b(?P<words>{NUMBER_IN_WORDS}|(?<=another\ )(?=year)))
    (?P<half>\ and\ a\ half|\ 1/2\b)?
    (?:\ ?(?P<scale>{STANDARD_OR_SHORT_SCALE})s?\b)?
    (?:[ -]?(?:more\ |extra\ )?(?:
        (?P<percent>%|per\ ?cent(?:age\ points?)?\b|pct?\b)|(?P<basis_points>bps\b|basis\ points?\b)
        |(?P<years>y(?:ea)?rs?\b|y\b)(?:,?\ (?:and\ )?(?P<and_months>[0-9]{{1,2}})\ months?\b)?
        |(?P<months>months?\b|mos?\b|instal+ments\b|emis\b)|(?P<points>points?\b|pts\b)
        |(?P<named_currency>rupees\b|dollars\b|euros\b|pounds\b|inr\b|usd\b)))?
    (?P<monthly>\ ?(?:a|per|each|every|/)\ ?mo(?:nth)?\b|\ monthly\b(?!\ [a-z]*(?:pay|debt|emi))|\ ?p\.?m\b)?
    (?P<yearly>\ ?(?:a|per|/)\ ?(?:year|yr|annum)\b|\ annually\b|\ ?p\.?a\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_PARTS = re.compile(r"hundred|half an? |^an? |(?:cr|crores?|lakhs?|million) .*(?:lakh|lac|thousand)")
_JOINED = re.compile(r"\s*(?:,|,? ?or|,? ?and|to|vs\.?|versus|/|-)\s*", re.IGNORECASE)


class QuestionFigure(NamedTuple):
    """One value and its unit, in a question or in the answer to it."""

    text: str
    value: Decimal  # a length of time is in months
    measure: Measure
    per: Literal["month", "year"] | None
    start: int
    end: int


def figures_in(text: str) -> list[QuestionFigure]:
    found: list[QuestionFigure] = []
    lender: re.Match[str] | None = None
    for match in reversed(list(_FIGURE.finditer(text))):
        # In "15 or 20 years", the first figure borrows the unit of the second.
        borrows = (
            lender is not None
            and _measure(match) == "bare"
            and _JOINED.fullmatch(text, match.end(), found[-1].start)
            and _number(match) < 4 * _number(lender) < 16 * _number(match)
        )
        unit = lender if borrows and lender else match
        if match["digits"] or _measure(unit) != "bare":  # "one" alone is seldom a figure
            found.append(_figure(match, unit))
            lender = unit
    return found[::-1]


def with_plain_sums(question: str) -> str:
    """Puts "1 crore 20 lakh" and "half a million" in digits, so that each is one figure to every reader."""
    text = Message(question)
    pieces, end = [], 0
    for figure in find_figures(text):
        if figure.is_money and figure.low and not figure.high and _IN_PARTS.search(text[figure.span]):
            period = f" a {figure.period}" if figure.period else ""
            pieces.append(f"{text.typed[end : figure.span.start]}{figure.low:,.0f}{period}")
            end = figure.span.end
    return "".join(pieces) + text.typed[end:] if pieces else question


def are_alternatives(text: str, first: QuestionFigure, second: QuestionFigure) -> bool:
    """As in "9% or 10%"."""
    return first.measure == second.measure and bool(_JOINED.fullmatch(text, first.end, second.start))


def _figure(match: re.Match[str], unit: re.Match[str]) -> QuestionFigure:
    value = _number(match) * 10 ** power_of(unit["scale"])
    if unit["years"]:
        value = value * 12 + int(match["and_months"] or 0)
    elif unit["basis_points"]:
        value /= 100
    per: Literal["month", "year"] | None = "month" if unit["monthly"] else "year" if unit["yearly"] else None
    return QuestionFigure(
        match[0].strip(), -value if match["minus"] else value, _measure(unit), per, *match.span()
    )


def _number(match: re.Match[str]) -> Decimal:
    digits = re.sub(r",(?=[0-9]{1,2}$)", ".", match["digits"] or "")  # a decimal comma, as in "9,5%"
    # With no word at all, it is "another year".
    return value_of(digits or match["words"] or "1") + fraction_in(match["half"])


def _measure(match: re.Match[str]) -> Measure:
    if match["percent"] or match["basis_points"]:
        return "percent"
    if match["years"] or match["months"]:
        return "months"
    if match["points"]:
        return "points"
    is_money = any(match[part] for part in ("currency", "scale", "named_currency", "monthly", "yearly"))
    return "money" if is_money else "bare"
