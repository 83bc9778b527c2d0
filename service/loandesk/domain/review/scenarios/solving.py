"""Searches for the value of one fact at which a goal begins to hold."""

from bisect import bisect_left
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.tables import Table
from loandesk.domain.review.scenarios.borrowers import with_whose
from loandesk.domain.review.scenarios.changes import BOUNDS, Changed, changed, present_value
from loandesk.domain.review.scenarios.goals import Goal
from loandesk.domain.review.scenarios.metrics import lacking
from loandesk.domain.review.scenarios.scenario import Bound, Impossible, Solved
from loandesk.domain.review.scenarios.wording import shown
from loandesk.domain.values import to_decimal, to_number

LONGEST_TERM = 600
LARGEST = 10**12
_EVEN_PROBES = 40
_MOST_EDGES = 60


class Span(NamedTuple):
    """The values that are searched, counted in steps."""

    step: Decimal
    first: int
    last: int


class Solution(NamedTuple):
    solved: Solved
    at: Changed  # with the value found, or else unchanged


def solve(start: Evaluation, name: str, goal: Goal) -> Solution:
    """If the goal isn't met, the nearest value that meets it. If it is, how far the value could worsen."""
    span = _span_of(start, name)

    @cache
    def trial(steps: int) -> Changed | None:
        try:
            return changed(start, {name: to_number(steps * span.step)}, {})
        except Impossible:
            return None

    def holds(steps: int) -> bool | None:
        return goal.holds(tried.evaluation) if (tried := trial(steps)) else False

    present, already_met = present_value(start, name), goal.holds(start) is True
    here = min(max(int(present / span.step), span.first), span.last) if isinstance(present, Decimal) else None
    probes = _probes(start, name, goal, span, here)
    label = with_whose(start, name)

    def solution(steps: int | None, bound: Bound | None, text: str, at: Changed | None) -> Solution:
        value = None if steps is None else to_number(steps * span.step)
        solved = Solved(field=name, value=value, bound=bound, already_met=already_met, text=text)
        return Solution(solved, at or Changed(start))

    def in_words(steps: int) -> str:
        return shown(start, name, steps * span.step)

    searched = f"from {in_words(span.first)} to {in_words(span.last)}"
    crossings = [
        (low, high) for low, high in pairwise(probes) if (holds(low) is True) != (holds(high) is True)
    ]
    unknown = next((trial(at) for at in probes if holds(at) is None), None)
    # A stated ratio may hold for the present value, and be unknown for every other.
    if crossings and not (unknown and [at for at in probes if holds(at)] == [here]):
        low, high = _choose(start, name, crossings, here, is_met=here is not None and holds(here) is True)
        holds_above = holds(high) is True
        edge = low + bisect_left(
            range(low, high + 1), True, key=lambda at: (holds(at) is True) == holds_above
        )
        found = edge if holds_above else edge - 1
        side = "at least" if holds_above else "at most"
        text = f"{_capital(goal.words)} when the {label} is {side} {in_words(found)}."
        text += " Beyond that, it can't be told." * (holds(edge - 1 if holds_above else edge) is None)
        return solution(found, "at_least" if holds_above else "at_most", text, trial(found))
    if all(map(holds, probes)):
        return solution(here, "any", f"{_capital(goal.words)} whatever the {label} is, {searched}.", None)
    if unknown:
        absent = lacking(unknown.evaluation, [each for test in goal.tests for each in test.names])
        text = f"It can't be told at what {label} {goal.words}" + (
            f", without the {absent}." if absent else "."
        )
        return solution(None, None, text, None)
    return solution(None, None, f"There is no {label} {searched} at which {goal.words}.", None)


def _span_of(start: Evaluation, name: str) -> Span:
    unit, whole, hundredth = start.loan.declaration_of(name).unit, Decimal(1), Decimal("0.01")
    if name == "term_months":
        return Span(whole, 1, max(LONGEST_TERM, start.applicant.term_months or 0))
    if name == "credit_score":
        return Span(whole, *map(int, BOUNDS[name]))
    if name == "down_payment" and isinstance(down := present_value(start, name), Decimal):
        return Span(whole, 0, max(int(down + to_decimal(start.applicant.requested_amount)) - 1, 0))
    if unit in ("percent", "years"):
        return Span(hundredth, 0, 100 * (int(BOUNDS[name][1]) if name in BOUNDS else 100))
    return Span(whole, int(name in ("requested_amount", "annual_income", "property_value")), LARGEST)


def _probes(start: Evaluation, name: str, goal: Goal, span: Span, here: int | None) -> list[int]:
    """A table or a band can make a goal hold for some values and not beyond them, so halving won't do."""
    width = span.last - span.first
    probes = {span.first + width * part // _EVEN_PROBES for part in range(_EVEN_PROBES + 1)}
    probes |= {span.first + 2**power for power in range(width.bit_length())}
    if here is not None:
        probes |= {here * tenths // 10 for tenths in range(5, 21)}
    for edge in sorted(_edges(start, name, goal))[:_MOST_EDGES]:
        probes |= {int(edge / span.step) + offset for offset in (-1, 0, 1)}
    return sorted(each for each in probes if span.first <= each <= span.last)


def _edges(start: Evaluation, name: str, goal: Goal) -> set[Decimal]:
    """The numbers with which the goal, or a table, compares this fact."""
    tables = [body for body in start.loan.definitions.values() if isinstance(body, Table)]
    columns = [column for table in tables for column in table.columns if column.input.name == name]
    beside = [
        part.operands
        for test in goal.tests
        for part in test.parts()
        if name in (o.name for o in part.operands)
    ]
    numbers = {each.number for operands in beside for each in operands if each.number is not None}
    return {edge for edge in numbers.union(*(column.edges for column in columns)) if edge.is_finite()}


def _choose(
    start: Evaluation, name: str, crossings: list[tuple[int, int]], here: int | None, is_met: bool
) -> tuple[int, int]:
    lower_is_worse = name == "term_months" or start.loan.declaration_of(name).higher_is_better
    if here is None:
        return crossings[0 if lower_is_worse else -1]
    worse = [(low, high) for low, high in crossings if (high <= here if lower_is_worse else low >= here)]
    return min((is_met and worse) or crossings, key=lambda pair: min(abs(end - here) for end in pair))


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
