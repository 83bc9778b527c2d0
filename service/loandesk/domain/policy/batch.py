"""Judges many applications at once, a column at a time, which takes a fraction of the Python calls.

It adds no rule of its own. Whatever is out of the ordinary in a row goes to the plan that judges a review.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, partial, reduce
from itertools import compress, repeat
from operator import attrgetter
from typing import Any

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import SHARED_FACTS, is_shared, shared_value
from loandesk.domain.application.catalogue import RECORD_FIELDS, declaration_of
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.declaration import Formula
from loandesk.domain.application.derivation import RATE_IN_FORCE, Values
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Facts, Value
from loandesk.domain.application.given import field_converter, own_converter
from loandesk.domain.application.ranges import ZERO, Comparison, compare
from loandesk.domain.policy import tables
from loandesk.domain.policy.expressions.builder import is_missing
from loandesk.domain.policy.expressions.columns import (
    Column,
    at_once,
    bounded,
    converted,
    of_known,
    unknown_in,
)
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.expressions.operations import (
    NEGLIGIBLE,
    ON_KNOWN,
    TESTS,
    at_least,
    compared,
    either,
    needed_by,
    within_bounds,
)
from loandesk.domain.policy.judgement import Judgement
from loandesk.domain.policy.plan import Plan, plan_for
from loandesk.domain.policy.policy import PRICED_RATE, Policy
from loandesk.domain.policy.tables import Rows, Table, first_of

Application = tuple[Applicant, Facts, Circumstances]

# On plain numbers these do what ON_KNOWN does, only faster. Where they can't, they raise an error.
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": Decimal.min,
    "max": Decimal.max,
}


def batches_of(
    policy: Policy, applications: Sequence[Application]
) -> Iterator[tuple[Sequence[int], "Batch"]]:
    """One for each plan, with the places of its applications among those given."""
    kinds = [(each.loan_type, each.currency or known.assumed_currency) for each, _, known in applications]
    plans = {kind: plan_for(policy, *kind) for kind in set(kinds)}
    if len(plans) == 1:
        yield range(len(kinds)), Batch(plans[kinds[0]], applications)
        return
    places: dict[Plan, list[int]] = {plan: [] for plan in plans.values()}
    for place, kind in enumerate(kinds):
        places[plans[kind]].append(place)
    for plan, own in places.items():
        yield own, Batch(plan, [applications[place] for place in own])


class Judged:
    """Some applications under one policy. Each list is in the order in which they were given."""

    def __init__(self, policy: Policy, applications: Sequence[Application]) -> None:
        self.batches = list(batches_of(policy, applications))
        self._count = len(applications)
        self.judgements: list[Judgement] = self._gathered(Batch.judgements)

    def priced_rates(self) -> Column:
        """The output `interest_rate`, which is None where the policy has none."""
        return self._gathered(
            lambda batch: batch[PRICED_RATE] if batch.loan.prices_rate else [None] * len(batch.places)
        )

    def _gathered(self, column_of: Callable[["Batch"], Column]) -> Column:
        found: Column = [None] * self._count
        for places, batch in self.batches:
            for place, value in zip(places, column_of(batch), strict=True):
                found[place] = value
        return found


class Batch(dict[str, Column]):
    """Each name's column is worked out once, when it is first asked for."""

    def __init__(self, plan: Plan, applications: Sequence[Application]) -> None:
        self.plan, self.loan = plan, plan.loan
        self.applications = applications
        self.applicants = [application[0] for application in applications]
        self.places = range(len(applications))

    def judgements(self) -> list[Judgement]:
        if not self.plan.tests:
            return [self.plan.judgement_for()] * len(self.places)
        return list(map(self.plan.judgement_for, *map(self._of, self.plan.tests)))

    def __missing__(self, name: str) -> Column:
        column = self[name] = self._named(name)
        return column

    def _named(self, name: str) -> Column:
        loan = self.loan
        if (body := loan.definitions.get(name)) is not None:
            return self._looked_up(name, body) if isinstance(body, Table) else bounded(self._of(body))
        if name.startswith(ATTRIBUTE_PREFIX) or (loan.is_own_fact(name) and name not in RECORD_FIELDS):
            return self._own(name)
        if name == RATE_IN_FORCE:
            assumed = None if loan.prices_rate else loan.assumed_rate
            return [assumed if rate is None else rate for rate in self["interest_rate"]]
        if name not in loan.declarations:
            if name in RECORD_FIELDS:
                return self._field(name)
            if formula := declaration_of(name).formula:
                return self._derived(formula)
        return self._by_row([None] * len(self.places), self.places, self.plan.readers[name])

    def _field(self, name: str) -> Column:
        declared, given = RECORD_FIELDS[name], list(map(attrgetter(name), self.applicants))
        is_plain = declared.unit in ("money", "months", "number")
        column = converted(given, field_converter(declared.unit), is_plain)
        is_priced = name == "interest_rate" and self.loan.prices_rate
        if (declared.formula or is_priced) and any(value is None for value in column):
            derived = self._derived(declared.formula) if declared.formula else self[PRICED_RATE]
            column = [other if value is None else value for value, other in zip(column, derived, strict=True)]
        # These may have the fact from elsewhere: the circumstances, or the evidence.
        elsewhere = (
            unknown_in(column)
            if name == "application_date"
            else [at for at in self._with_evidence if name in self.applications[at][1]]
        )
        self._by_row(column, elsewhere, self.plan.readers[name])
        rule, joint = self.loan.score_rule, self._joint if name in SHARED_FACTS else []
        if joint and is_shared(self.applicants[joint[0]], name, rule):
            for place in joint:
                column[place] = shared_value(self.applicants[place], name, rule)
        return column

    def _own(self, name: str) -> Column:
        declared = self.loan.declaration_of(name)
        given = list(map(dict.get, self._attributes, repeat(name.removeprefix(ATTRIBUTE_PREFIX))))
        return converted(
            given, own_converter(name, declared), declared.unit not in ("yes_no", "choice", "date")
        )

    def _derived(self, formula: Formula) -> Column:
        inputs = []
        for name in formula.inputs:
            column = self[RATE_IN_FORCE if name == "interest_rate" else name]
            inputs.append(
                [ZERO if value is None else value for value in column] if name in formula.optional else column
            )
        return of_known(formula.compute, inputs)

    def _looked_up(self, name: str, table: Table) -> Column:
        matches = list(reduce(partial(map, operator.and_), map(self._matching, table.columns)))
        distinct = set(matches)
        results = {rows: table.rows[first_of(rows)].value for rows in distinct if rows}
        fixed = {rows: within_bounds(each.constant) for rows, each in results.items() if each.is_constant}
        # The other rows match none, or are uncertain, or have a value to be worked out.
        others = (
            compress(self.places, map(rest.__contains__, matches))
            if (rest := distinct - fixed.keys())
            else ()
        )
        return self._by_row(list(map(fixed.get, matches)), others, self.plan.readers[name])

    def _matching(self, column: tables.Column) -> Iterable[Rows]:
        rows = map(column.matching, self._of(column.input))
        if not column.missing:
            return rows
        absent, found = self._of(is_missing(column.subject)), list(rows)
        for place in compress(self.places, absent):
            found[place] = column.missing | column.anything
        return found

    def _of(self, expression: Expression) -> Column:
        operation, operands = expression.operation, expression.operands
        match operation:
            case "constant":
                return [expression.constant] * len(self.places)
            case "name":
                return self[expression.name]
            case "in the policy's currency":
                return (
                    self._of(operands[0]) if self.plan.compiler.same_currency else [None] * len(self.places)
                )
            case "is missing":
                lacking = unknown_in(self._of(operands[0]))
                return self._by_row([False] * len(self.places), lacking, self.plan.function_for(expression))
            case "or" | "and" | "in" | "at_least":
                needed, parts = needed_by(expression)
                return list(map(cache(partial(at_least, needed)), *map(self._of, parts)))
            case "if":
                rows = zip(*map(self._of, operands), strict=True)
                return [
                    one if holds else either(one, other) if holds is None else other
                    for holds, one, other in rows
                ]
            case ">=" | ">" | "<=" | "<" | "==" | "!=":
                return self._comparison(operation, *operands)
        columns = [self._of(each) for each in operands]
        if operation in _ON_NUMBERS and len(columns) == 2:
            with suppress(TypeError, ArithmeticError):
                return at_once(_ON_NUMBERS[operation], *columns) or of_known(_ON_NUMBERS[operation], columns)
        return of_known(ON_KNOWN[operation], columns)

    def _comparison(self, sign: Comparison, left: Expression, right: Expression) -> Column:
        one, other, test = self._of(left), self._of(right), TESTS[sign]
        if left.is_word:
            return (
                of_known(test, [one, other]) if None in one or None in other else list(map(test, one, other))
            )
        threshold = self.plan.compiler.threshold_in(right)
        is_exact = threshold is not None and left.name in self.plan.compiler.exact

        def carefully(value: Any, limit: Any) -> bool | None:
            return compare(value, sign, limit) if is_exact else compared(sign, value, limit)

        if sign in ("==", "!="):
            return of_known(carefully, [one, other])
        # Moving the limit by a negligible amount comes to the same as ignoring a gap of that size.
        margin = ZERO if is_exact else NEGLIGIBLE if sign in ("<=", ">") else -NEGLIGIBLE
        if threshold is None:
            gaps = at_once(operator.sub, one, other)
            return (gaps and at_once(test, gaps, repeat(margin))) or of_known(carefully, [one, other])
        edge = threshold + margin
        return at_once(test, one, repeat(edge)) or [
            test(value, edge) if type(value) is Decimal else value and carefully(value, threshold)
            for value in one
        ]

    def _by_row(self, column: Column, places: Iterable[int], function: Callable[[Values], Value]) -> Column:
        for place in places:
            column[place] = function(_Row(self, place))
        return column

    @cached_property
    def _with_evidence(self) -> list[int]:
        return list(compress(self.places, map(operator.itemgetter(1), self.applications)))

    @cached_property
    def _joint(self) -> list[int]:
        return list(compress(self.places, map(attrgetter("co_borrowers"), self.applicants)))

    @cached_property
    def _attributes(self) -> list[dict[str, Any]]:
        return [applicant.attributes or {} for applicant in self.applicants]


class _Row(Values):
    """One application of a batch. It takes what the batch has worked out already."""

    __slots__ = ("batch", "place")

    def __init__(self, batch: Batch, place: int) -> None:
        self.readers, self.batch, self.place = batch.plan.readers, batch, place
        self.applicant, self.evidence, self.circumstances = batch.applications[place]

    def __missing__(self, name: str) -> Value:
        value: Value = self.batch[name][self.place]
        return value
