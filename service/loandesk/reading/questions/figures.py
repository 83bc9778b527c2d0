"""Finds the figures in a question, with their units: `9%`, `20 years`, `30 lakh`, `$2,500 a month`."""

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.reading.figures import NUMBER_IN_WORDS, STANDARD_OR_SHORT_SCALE, fraction_in, power_of, value_of

Measure = Literal["percent", "months", "money", "points", "bare"]

_FIGURE = re.compile(
    rf"""(?P<minus>(?<![\w%])[-−])?(?P<currency>(?:[$€£₹]|\b(?:rs\.?|inr|usd|eur|gbp))\ ?)?
    (?:(?(currency)|(?<![\w.]))
       (?P<digits>[0-9]{{1,15}}(?:(?:,[0-9]{{2,3}}){{0,8}},[0-9]{{3}}|(?:\ [0-9]{{3}}){{0,8}}\ 000)?
          (?:\.[0-9]{{1,6}}|(?<![0-9]{{3}}),[0-9]{{1,2}}(?=\ ?%))?|\.[0-9]{{1,6}})(?![0-9])
      |\b(?P<words>{NUMBER_IN_WORDS}|half\ a\b))
    (?P<half>\ and\ a\ half|\ 1/2\b)?
    (?:\ ?(?P<scale>{STANDARD_OR_SHORT_SCALE}|lpa|grand)s?\b)?
    (?:[ -]?(?:more\ |extra\ )?(?:
        (?P<percent>%|per\ ?cent(?:age\ points?)?\b|pct?\b)|(?P<basis_points>bps\b|basis\ points?\b)
        |(?P<years>y(?:ea)?rs?\b|y\b)(?:,?\ (?:and\ )?(?P<and_months>[0-9]{{1,2}})\ months?\b)?
        |(?P<months>months?\b|mos?\b|instal+ments\b|emis\b)|(?P<points>points?\b|pts\b)
        |(?P<named_currency>rupees\b|dollars\b|euros\b|pounds\b|inr\b|usd\b)))?
    (?P<monthly>\ ?(?:a|per|each|every|/)\ ?mo(?:nth)?\b|\ monthly\b(?!\ [a-z]*(?:pay|debt|emi))|\ ?p\.?m\b)?
    (?P<yearly>\ ?(?:a|per|/)\ ?(?:year|yr|annum)\b|\ annually\b|\ ?p\.?a\b)?""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINED = re.compile(r"\s*(?:,|,? ?or|,? ?and|to|vs\.?|versus|/|-)\s*", re.IGNORECASE)


class QuestionFigure(NamedTuple):
    text: str
    value: Decimal  # a length of time is in months
    measure: Measure
    per: Literal["month", "year"] | None
    digits: Decimal  # before any scale or unit
    power: int  # of its scale word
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
    return _with_sums_joined(text, found[::-1])


def _with_sums_joined(text: str, figures: list[QuestionFigure]) -> list[QuestionFigure]:
    """So that "1 crore 20 lakh" is one figure."""
    joined: list[QuestionFigure] = []
    for each in figures:
        last = joined[-1] if joined else None
        if last and last.power > each.power > 0 and not last.per and text[last.end : each.start] == " ":
            whole = text[last.start : each.end]
            joined[-1] = each._replace(text=whole, value=last.value + each.value, start=last.start)
        else:
            joined.append(each)
    return joined


def _figure(match: re.Match[str], unit: re.Match[str]) -> QuestionFigure:
    value = _number(match) * 10 ** power_of(unit["scale"])
    if unit["years"]:
        value = value * 12 + int(match["and_months"] or 0)
    elif unit["basis_points"]:
        value /= 100
    per: Literal["month", "year"] | None = "month" if unit["monthly"] else "year" if unit["yearly"] else None
    return QuestionFigure(
        match[0].strip(),
        -value if match["minus"] else value,
        _measure(unit),
        per,
        _number(match),
        power_of(unit["scale"]),
        *match.span(),
    )


def _number(match: re.Match[str]) -> Decimal:
    digits = re.sub(r",(?=[0-9]{1,2}$)", ".", match["digits"] or "")  # a decimal comma, as in "9,5%"
    return value_of(digits or match["words"]) + fraction_in(match["half"])


def _measure(match: re.Match[str]) -> Measure:
    if match["percent"] or match["basis_points"]:
        return "percent"
    if match["years"] or match["months"]:
        return "months"
    if match["points"]:
        return "points"
    is_money = any(match[part] for part in ("currency", "scale", "named_currency", "monthly", "yearly"))
    return "money" if is_money else "bare"
