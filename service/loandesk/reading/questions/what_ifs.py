"""Reads which fact each figure in a question stands for: "a score of 760", "5 lakh less", "20% down"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, declaration_of
from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Facts
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.reading.questions.figures import Measure, QuestionFigure, are_alternatives, figures_in
from loandesk.reading.questions.mentions import spellings
from loandesk.reading.wordlists import any_of, finder

# Where two match at one place, the first wins.
_CUES = {
    "debt_to_income_ratio": r"dti foir debt.to.income(?:_ratio)? debt_ratio",
    "loan_to_value": r"ltv loan.to.value(?:_ratio)?",
    "down_payment": r"down.?payment deposit put(?:s|ting)?(?:_down)? down(?!_(?:to|by|[0-9]))",
    "credit_score": r"(?:credit_|cibil_|fico_)?scor(?:es?|ed) cibil fico",
    "stable_income_years": r"""(?:stable|steady)_(?:income|job|work) income_(?:history|stability) employ\w+
        job experience work(?:ed|ing)? in_business stable tenure_(?:at|in|with) income(?=_for_[0-9])
        (?<![0-9]_)years_of_income (?:(?<=[rh]s_of_)|(?<=year_of_))(?:income|earnings|service)""",
    "monthly_debt": r"(?:existing|other)_(?:emis?|loans?|payments?) debts? obligations? owed?s?",
    "annual_income": r"income salary earn\w* makes? made raise",
    "property_value": r"""(?:property|house|home|flat)(?!_loan)(?:_value|_price)? valu(?:e|ed|ation) worth
        price apprais\w+""",
    "monthly_payment": r"payments? emis? instal+ments? repayments? pay(?:s|ing)? budget",
    "interest_rate": r"(?:interest_)?rates? interest apr roi",
    "term_months": r"term tenor",
    "requested_amount": r"""(?:loan_|requested_)?amount loan(?!.to.[iv]) borrow\w* principal lend lent
        mortgage ask(?:ed|s)?_for request\w*""",
}
# Any other fact is known by its label. A down payment ratio is read as the down payment that it means.
_KNOWN_BY_LABEL = [name for name in FACT_KINDS if name not in (*_CUES, "down_payment_ratio")]
_MEASURES: Mapping[Unit, tuple[Measure, ...]] = {
    "points": ("points", "bare"),
    "percent": ("percent", "bare"),
    "years": ("months", "bare"),
    "months": ("months", "bare"),
    "money": ("money", "bare"),
    "number": ("bare", "money", "points"),  # "90k" is read as money
    "date": (),
    "choice": (),
    "yes_no": (),
}
_UP = r"""higher more longer extra another additional up raised? ris(?:es?|ing) rose increas\w+ improv\w+
    gr[eo]ws? extend\w* add\w* gain\w* bigger larger better hike"""
_DOWN = r"""lower\w* less fewer shorter shorten\w* drop\w* f[ae]lls? reduc\w+ cut decreas\w+ down los[et]s?
    smaller worse (?:pa(?:y|ys|id)_)?off clear\w*"""
_DIRECTION = re.compile(rf"(?P<up>{any_of(_UP)})|{any_of(_DOWN)}")
_MOVED_BEFORE = re.compile(rf"(?:{_DIRECTION.pattern})(?:(?: [\w'-]+){{0,4}} by)?(?: about| an?)? ?$")
_MOVED_AFTER = re.compile(rf" (?:(?:credit )?score |rate |income )?(?!down\b)(?:{_DIRECTION.pattern})")
_BOUND = re.compile(r"\b(?:(?P<under>under|below|(?:less|lower) than)|above|(?:more|higher) than) $")
_SUPERSEDED = re.compile(r"(?:instead of|rather than|not)(?: the)?(?: current)? $")
_CLOSELY_AFTER = re.compile(
    r"(?: (?:of|in|on|at|as|a|an|the|their|more|less|higher|lower|monthly|annual|same))* "
)
_IN_WORDS = re.compile(r"\b(?:(?P<twice>double[ds]?(?!.check)|twice)|(?P<half>halved?s?|(?<!and a )half))\b")
_DEBT_FREE = re.compile(
    r"\b(?:no|without|(?:pa(?:y|ys|id) off|clear(?:ed|s)?)(?: all)?(?: \w+)?) (?:other )?debts?\b"
)
_MONTHLY = finder("monthly")
_AT = re.compile(r"\b(?:at|over) $")
_ON = re.compile(r"\b(?:on|for) (?:an? )?$")
_SUPPOSING = finder("with if were was")
_LONGEST_TERM_IN_YEARS = 40
_MOST_CUES_BACK = 20  # or each figure that fits none would try all those of the clause


OwnNames = Sequence[tuple[str, Declaration]]


class WhatIf(NamedTuple):
    fact: str
    value: Decimal
    figure: QuestionFigure
    is_relative: bool  # worked out from the case, as for "50 points higher"


class ClauseReading(NamedTuple):
    what_ifs: list[WhatIf]
    unplaced: list[QuestionFigure]
    rest: str  # the clause without the words that named those facts, or any of the policy's own names
    named: list[str]  # those names, whether or not it gives them a figure


class _Cue(NamedTuple):
    fact: str
    start: int
    end: int
    is_supposed: bool  # a "with" or an "if" comes before it


def what_ifs_in(clause: str, facts: Facts, own: OwnNames) -> ClauseReading:
    """`clause` is in lower case. `own` has the policy's own names, which it may use as well."""
    cues, figures, declared = _cues(clause, own), _figures(clause), dict(own)

    def unit_of(fact: str) -> Unit:
        return (declared.get(fact) or declaration_of(fact)).unit

    found: list[WhatIf] = []
    unplaced = []
    used: set[_Cue] = set()
    for place, figure in enumerate(figures):
        since = figures[place - 1].end if place else 0
        before = clause[since : figure.start]
        is_start = before.endswith("from ") and clause.startswith(" to ", figure.end)
        if is_start or _SUPERSEDED.search(before):
            continue
        direction = _direction(before, clause, figure)
        near = _near(clause, figure, cues, found[-1].figure.end if found else 0)
        fitting = (cue for cue in near if _fits(cue.fact, unit_of(cue.fact), figure, direction))
        cue = next((cue for cue in fitting if cue not in used), None)
        if found and not cue and are_alternatives(clause, found[-1].figure, figure):
            fact: str | None = found[-1].fact
        else:
            fact = cue.fact if cue else None if _IN_WORDS.fullmatch(figure.text) else _by_measure(figure)
        if fact == "annual_income" and not figure.per and _MONTHLY.search(before):
            figure = figure._replace(per="month")
        value = _value(fact, unit_of(fact), figure, direction, facts) if fact else None
        if fact is None or value is None:
            unplaced.append(figure)
            continue
        if bound := _BOUND.search(before):  # "under 30%" is the nearest value that is
            step = Decimal("0.01") if unit_of(fact) in ("percent", "years") else 1
            value += -step if bound["under"] else step
        found.append(WhatIf(fact, value, figure, value != in_unit_of(fact, unit_of(fact), figure)))
        if cue:
            used.add(cue)
    rest = list(clause)
    named = [cue for cue in cues if cue.fact in declared]
    for cue in (*used, *named):
        rest[cue.start : cue.end] = " " * (cue.end - cue.start)
    return ClauseReading(found, unplaced, "".join(rest), list(dict.fromkeys(cue.fact for cue in named)))


def in_unit_of(fact: str, unit: Unit, figure: QuestionFigure) -> Decimal | None:
    """The figure as a value of that fact, or None if it measures something else."""
    if fact.startswith(ATTRIBUTE_PREFIX) and figure.measure == "percent":
        return figure.value  # an attribute that isn't declared may be a percentage
    if figure.measure not in _MEASURES.get(unit, (figure.measure,)):
        return None
    if unit == "years" and figure.measure == "months":
        return figure.value / 12
    if fact == "term_months" and figure.measure == "bare" and figure.value <= _LONGEST_TERM_IN_YEARS:
        return figure.value * 12
    if fact in ("annual_income", "interest_rate") and figure.per == "month":
        return figure.value * 12
    if fact.startswith("monthly_") and figure.per == "year":
        return (figure.value * 100 / 12).to_integral_value() / 100  # round() fails on a huge figure
    return figure.value


def _figures(clause: str) -> list[QuestionFigure]:
    """With "double", "half" and "no debt" as the percentages and amounts that they mean."""
    figures = figures_in(clause)
    for word in _IN_WORDS.finditer(clause):
        figures.append(
            QuestionFigure(word[0], Decimal(100 if word["twice"] else 50), "percent", None, *word.span())
        )
    if (free := _DEBT_FREE.search(clause)) and not any(
        free.start() < f.start < free.end() + 5 for f in figures
    ):
        figures.append(QuestionFigure(free[0], Decimal(0), "money", "month", free.end(), free.end()))
    return sorted(figures, key=lambda figure: figure.start)


@lru_cache(maxsize=64)
def _cue_pattern(own: tuple[tuple[str, Declaration], ...]) -> tuple[list[str], re.Pattern[str]]:
    """The facts, and a pattern with a group for each. Of two labels that begin alike, the longer wins."""
    built_in = [(name, declaration_of(name)) for name in _KNOWN_BY_LABEL]
    known = {
        name: spellings(name if name in RECORD_FIELDS or name not in FACT_KINDS else "", declared)
        for name, declared in sorted((*built_in, *own), key=lambda each: -len(each[1].label))
    }
    words = known | _CUES
    return list(words), re.compile("|".join(f"({any_of(cue)})" for cue in words.values()))


def _cues(clause: str, own: OwnNames) -> list[_Cue]:
    names, pattern = _cue_pattern(tuple(own))
    supposing = _SUPPOSING.search(clause)
    supposed_from = supposing.end() if supposing else len(clause)
    return [
        _Cue(names[(cue.lastindex or 1) - 1], *cue.span(), cue.start() >= supposed_from)
        for cue in pattern.finditer(clause)
    ]


def _near(clause: str, figure: QuestionFigure, cues: list[_Cue], since: int) -> list[_Cue]:
    """A name right after the figure, as in "9% interest", then the names before it, nearest first."""
    gap = _CLOSELY_AFTER.match(clause, figure.end)
    first = bisect_left(cues, max(since, figure.end), key=attrgetter("start"))
    close = cues[first : bisect_right(cues, gap.end(), key=attrgetter("start"))] if gap else []
    after = [cue for cue in close if clause[cue.start - 1] == " "]
    passed = bisect_right(cues, figure.start, key=attrgetter("end"))
    before = [cue for cue in reversed(cues[max(0, passed - _MOST_CUES_BACK) : passed]) if cue.start >= since]
    lead_in = max(0, figure.start - len("for an ")), figure.start
    if figure.measure in ("percent", "months") and _AT.search(clause, *lead_in):
        # In "the debt ratio at 9%" the figure is a rate, but not in "with the debt ratio at 29%".
        before = [
            cue for cue in before if cue.is_supposed and figure.start - cue.end < len(" were still at ")
        ]
    if figure.measure in ("money", "bare") and _ON.search(clause, *lead_in):
        before = []  # "the payment on 30 lakh"
    return after + before


def _fits(fact: str, unit: Unit, figure: QuestionFigure, direction: int) -> bool:
    if unit == "number" and figure.measure == "percent" and direction:
        return bool(_IN_WORDS.fullmatch(figure.text))  # "10% higher" could be a share of it, or ten more
    if unit == "money" and figure.measure == "percent":
        return fact != "monthly_payment" and (bool(direction) or fact == "down_payment")
    if unit == "percent" and figure.measure == "points":
        return bool(direction)
    if unit == "money" and figure.measure == "bare" and 0 < figure.value < 100:
        return False
    if fact in ("requested_amount", "property_value", "down_payment") and figure.per:
        return False
    if unit == "percent" and figure.measure == "bare" and figure.value >= MIN_SCORE:
        return False
    return in_unit_of(fact, unit, figure) is not None


def _by_measure(figure: QuestionFigure) -> str | None:
    if figure.measure == "bare":
        is_score = MIN_SCORE <= figure.value <= MAX_SCORE
        return "credit_score" if is_score else "requested_amount" if figure.value >= 5000 else None
    if figure.measure == "money":
        return {"month": "monthly_payment", "year": "annual_income", None: "requested_amount"}[figure.per]
    return {"percent": "interest_rate", "months": "term_months", "points": "credit_score"}[figure.measure]


def _direction(before: str, clause: str, figure: QuestionFigure) -> int:
    """1 for a rise by the figure, -1 for a fall, and 0 when the figure is the new value itself."""
    if word := _IN_WORDS.fullmatch(figure.text):
        return 1 if word["twice"] else -1
    if not figure.value or re.search(r"\b(?:put\w*|pa(?:y|ys|id)) down $", before):
        return 0
    found = _DIRECTION.search(figure.text) or _MOVED_AFTER.match(clause, figure.end)
    found = found or _MOVED_BEFORE.search(before)
    return (1 if found["up"] else -1) if found else int(before.endswith("+"))


def _value(fact: str, unit: Unit, figure: QuestionFigure, direction: int, facts: Facts) -> Decimal | None:
    """None when it rests on a fact that the case doesn't have, or has only as a range."""
    now = facts.get(fact)
    size = in_unit_of(fact, unit, figure)
    if unit == "money" and figure.measure == "percent":
        is_share = fact == "down_payment" and not _IN_WORDS.fullmatch(figure.text)
        whole = facts.get("property_value") if is_share else now
        size = whole.low * figure.value / 100 if whole and whole.is_exact else None
    elif _IN_WORDS.fullmatch(figure.text):
        size = now.low * figure.value / 100 if now else None
    elif size is None:  # "the ratio 5 points lower"
        size = figure.value
    if size is None or not direction:
        return size
    return now.low + direction * size if now and now.is_exact else None
