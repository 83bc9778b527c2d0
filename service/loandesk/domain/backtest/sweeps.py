"""Works out, while the rows pass, what a policy would approve if one of its limits were moved.

An application is approved when every check of some tier is met. So moving one limit matters only to those
whom that limit alone keeps in or out, and for each of them it is enough to find where their value passes.
"""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import compress
from typing import Any

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.describing import describe_as
from loandesk.domain.application.ranges import UNBOUNDED, ZERO, Range
from loandesk.domain.backtest.figures import Group, Point, Sweep
from loandesk.domain.backtest.outcomes import Ending
from loandesk.domain.policy.batch import Batch, Judged
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.judgement import Judgement
from loandesk.domain.policy.limits import Limit
from loandesk.domain.policy.policy import Condition, LoanPolicy, Policy
from loandesk.domain.policy.real_values import real_values

MAX_SWEEPS = 40
MAX_SECONDS = 30  # of processor time, for all of a backtest's sweeps
_STEPS = 10  # on each side of the present value


class SweepTally:
    def __init__(self, policy: Policy) -> None:
        self._names = {loan: name for name, loan in policy.loan_types.items()}
        self._limits: dict[LoanPolicy, list[_MovingLimit]] = {}  # of the loan types that were met with
        self._seconds = 0.0

    def add(self, judged: Judged, endings: Sequence[Ending]) -> None:
        for places, batch in judged.batches:
            if batch.loan not in self._names or self._seconds > MAX_SECONDS:
                continue
            started = time.thread_time()
            judgements, own = [judged.judgements[at] for at in places], [endings[at] for at in places]
            deciding = {judgement: _deciding(judgement) for judgement in set(judgements)}
            for limit in self._limits_of(batch.loan):
                turning = {each for each, ids in deciding.items() if id(limit.condition) in ids}
                if turning:
                    limit.add(batch, own, list(map(turning.__contains__, judgements)))
            self._seconds += time.thread_time() - started

    def report(self, approved: Counter[Ending]) -> tuple[Sweep, ...] | None:
        if self._seconds > MAX_SECONDS:
            return None
        limits = ((name, each) for loan, name in self._names.items() for each in self._limits.get(loan, ()))
        return tuple(limit.report(name, approved) for name, limit in limits)

    def _limits_of(self, loan: LoanPolicy) -> list["_MovingLimit"]:
        if loan not in self._limits:
            room = MAX_SWEEPS - sum(map(len, self._limits.values()))
            self._limits[loan] = [_MovingLimit(loan, *found) for found in list(_movable(loan))[:room]]
        return self._limits[loan]


class _MovingLimit:
    def __init__(self, loan: LoanPolicy, tier: str | None, condition: Condition, limit: Limit) -> None:
        self.condition, self._tier, self._limit = condition, tier, limit
        self._declared = loan.declaration_of(limit.fact)
        values = _values_around(limit.threshold, self._declared, real_values(limit.fact, loan))
        self._values = sorted(values, reverse=limit.operator in (">=", ">"))  # the strictest first
        self._tests = [_with_limit(condition.test, value) for value in self._values]
        self._passing_from: Counter[tuple[int, Ending]] = Counter()  # by the first value that they meet

    def add(self, batch: Batch, endings: Sequence[Ending], turns_on_it: Sequence[bool]) -> None:
        # The policy's own compiled comparison, so that ranges and currencies are treated as in a review.
        tests, fact = list(map(batch.plan.compiler.compile, self._tests)), self._limit.fact

        @cache
        def first_met(value: object) -> int:
            known: Any = {fact: value}
            return bisect_left(tests, True, key=lambda test: test(known) is True)

        firsts = map(first_met, compress(batch[fact], turns_on_it))
        self._passing_from.update(zip(firsts, compress(endings, turns_on_it), strict=True))

    def report(self, loan_type: str, approved: Counter[Ending]) -> Sweep:
        regardless = approved - self._passing(self._values.index(self._limit.threshold))
        points = [
            Point(
                value=float(value),
                label=describe_as(self._declared, value, self._values),
                is_present=value == self._limit.threshold,
                approved=Group.of(regardless + self._passing(index)),
            )
            for index, value in enumerate(self._values)
        ]
        in_order = tuple(sorted(points, key=lambda point: point.value))
        return Sweep(loan_type=loan_type, tier=self._tier, condition=self.condition.text, points=in_order)

    def _passing(self, index: int) -> Counter[Ending]:
        found: Counter[Ending] = Counter()
        for (first, ending), count in self._passing_from.items():
            found[ending] += count if first <= index else 0
        return found


def _movable(loan: LoanPolicy) -> Iterator[tuple[str | None, Condition, Limit]]:
    """Not a tier's band, since moving one edge alone would leave a gap or an overlap."""
    for tier, conditions in [(None, loan.require), *((each.name, each.conditions) for each in loan.tiers)]:
        for condition in conditions:
            limit = condition.limit
            if limit and limit.operator != "==" and loan.declaration_of(limit.fact).unit != "date":
                yield tier, condition, limit


def _deciding(judgement: Judgement) -> set[int]:
    """The ids of the conditions with which the application is approved, and without which it is not."""
    met = [{id(each.condition) for each in tier.checks} for tier in judgement.tiers if tier.outcome == "met"]
    if met:
        return set.intersection(*met)
    unmet = ([each for each in tier.checks if each.outcome != "met"] for tier in judgement.tiers)
    return {id(checks[0].condition) for checks in unmet if len(checks) == 1}


def _with_limit(expression: Expression, value: Decimal) -> Expression:
    """The number is the last operand, and may be wrapped as an amount in the policy's currency."""
    if expression.is_constant:
        return replace(expression, constant=value)
    *others, last = expression.operands
    return replace(expression, operands=(*others, _with_limit(last, value)))


def _values_around(present: Decimal, declared: Declaration, real: Range | None) -> set[Decimal]:
    step = _step(abs(present), declared)
    real = real or Range(ZERO if present >= 0 else -UNBOUNDED, UNBOUNDED)
    # A slip such as a score of 6800 is swept from the nearest real value.
    middle = round(min(max(present, real.low), real.high) / step)
    values = (step * (middle + steps) for steps in range(-_STEPS, _STEPS + 1))
    return {present, *(value for value in values if real.low <= value <= real.high)}


def _step(size: Decimal, declared: Declaration) -> Decimal:
    """A round number, of about a tenth of the limit."""
    if declared.unit == "points":
        return Decimal(10)
    if declared.unit == "months" and size >= 24:
        return Decimal(6 if size < 120 else 12)
    if not size or (declared.unit == "number" and 1900 <= size <= 2100):  # a year, such as a model's
        return Decimal(1)
    power = Decimal(10) ** (size.adjusted() - 1)
    step = max(power * each for each in (1, 2, 5) if power * each <= size / 10)
    is_a_count = (
        declared.unit in ("number", "years", "months") and not declared.is_share and size == int(size)
    )
    return max(step, Decimal(1)) if is_a_count else step
