"""The values that decided each condition, and the row that each table matched, in words."""

from decimal import Decimal
from functools import cached_property

from pydantic import Field

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.describing import describe_as
from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import Quantity, ends
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.expressions.expression import COMPARISONS, Expression
from loandesk.domain.policy.limits import OUTCOMES, Outcome
from loandesk.domain.policy.policy import Condition
from loandesk.domain.policy.tables import Table
from loandesk.domain.values import Frozen


class ShownValue(Frozen):
    name: str = Field(description="A fact's name, or the part of the condition that was worked out.")
    label: str
    value: str = Field(description="In words, for people.")


class CheckedPart(Frozen):
    condition: str
    outcome: Outcome
    values: tuple[ShownValue, ...]


class Check(Frozen):
    tier: str
    condition: str
    fact: str = Field(description="The first that it names.")
    outcome: Outcome
    required: bool = Field(False, description="It is a knock-out, and is listed under every tier.")
    values: tuple[ShownValue, ...] = Field((), description="Those that decided it.")
    parts: tuple[CheckedPart, ...] = Field((), description="Of an `at_least`.")


class TableMatch(Frozen):
    table: str
    label: str
    inputs: tuple[ShownValue, ...]
    row: int | None = Field(description="Counted from 1. Null when no row matches, or several may.")
    cells: tuple[str, ...] = Field(description="That row's, as the policy has them.")
    possible_rows: tuple[int, ...] = Field(description="Those that may match, when an input is uncertain.")
    value: str


class Trace:
    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.loan = evaluation.loan
        self._described: dict[str, str] = {}

    def label(self, name: str) -> str:
        return self.loan.declaration_of(name).label

    def describe(self, name: str) -> str:
        if name not in self._described:
            self._described[name] = self._describe(name)
        return self._described[name]

    def _describe(self, name: str) -> str:
        evaluation, declared = self.evaluation, self.loan.declaration_of(name)
        if declared.unit == "text":
            return getattr(evaluation.applicant, name) or "unknown"
        fact = evaluation.facts.get(name)
        value = fact.value if fact else evaluation.values[name] if name in evaluation.plan.readers else None
        return describe_as(declared, value, self._limits_on(name, value))

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        conditions = {
            id(check.condition): check.condition for each in self.evaluation.tiers for check in each.checks
        }
        details = {key: self._details(condition) for key, condition in conditions.items()}
        return tuple(
            Check(
                tier=judged.tier.name,
                condition=condition.text,
                fact=condition.fact,
                outcome=outcome,
                required=required,
                values=details[id(condition)][0],
                parts=details[id(condition)][1],
            )
            for judged in self.evaluation.tiers
            for condition, outcome, required in judged.checks
        )

    @cached_property
    def tables(self) -> tuple[TableMatch, ...]:
        definitions = self.loan.definitions.items()
        return tuple(
            self._match(name, body)
            for name, body in definitions
            if isinstance(body, Table) and name in self.loan.used
        )

    def sides(self, test: Expression) -> list[ShownValue]:
        """What each comparison in it compared, apart from the numbers that the policy writes out."""
        shown = {}
        for comparison in test.comparisons():
            operands = (
                comparison.operands
                if comparison.operation in (*COMPARISONS, "in", "is missing")
                else [comparison]
            )
            compared = [self.evaluation.value_of(each) for each in operands]
            for side in operands:
                if side.names:
                    value = self._shown(side, compared)
                    shown[value.name] = value
        return list(shown.values())

    def _details(self, condition: Condition) -> tuple[tuple[ShownValue, ...], tuple[CheckedPart, ...]]:
        parts = tuple(
            CheckedPart(condition=part.text, outcome=self._outcome(part.test), values=self._values(part.test))
            for part in condition.parts
        )
        return self._values(condition.test), parts

    def _outcome(self, test: Expression) -> Outcome:
        holds = self.evaluation.value_of(test)
        return OUTCOMES[holds if isinstance(holds, bool) else None]

    def _values(self, test: Expression) -> tuple[ShownValue, ...]:
        shown = {side.name: side for side in self.sides(test)}
        return (*shown.values(), *(self._named(name) for name in test.names if name not in shown))

    def _named(self, name: str) -> ShownValue:
        return ShownValue(name=name, label=self.label(name), value=self.describe(name))

    def _shown(self, side: Expression, neighbours: list[Value]) -> ShownValue:
        if side.name or (side.text,) == side.names:  # the second is a name in another unit
            return self._named(side.names[0])
        value = describe_as(Declaration(side.unit), self.evaluation.value_of(side), _ends_of(neighbours))
        return ShownValue(name=side.text, label=side.text, value=value)

    def _match(self, name: str, table: Table) -> TableMatch:
        candidates = self.evaluation.plan.candidate_rows(table, self.evaluation.values)
        rows = [table.rows[index] for index in sorted(each for each in candidates if each is not None)]
        row = rows[0] if len(rows) == len(candidates) == 1 else None
        return TableMatch(
            table=name,
            label=self.label(name),
            inputs=tuple(self._shown(column.input, list(column.edges)) for column in table.columns),
            row=row.number if row else None,
            cells=row.written if row else (),
            possible_rows=() if row else tuple(dict.fromkeys(each.number for each in rows)),
            value=self.describe(name),
        )

    def _limits_on(self, name: str, value: Value) -> list[Decimal]:
        """All that the policy compares it with. A short number needs none, as it is shown in full."""
        if not isinstance(value, Quantity) or all(str(end)[::-1].find(".") <= 2 for end, _ in ends(value)):
            return []
        tables = [body for body in self.loan.definitions.values() if isinstance(body, Table)]
        edges = [
            edge
            for table in tables
            for column in table.columns
            if column.input.names == (name,)
            for edge in column.edges
        ]
        others = (
            each
            for part in self._comparisons
            if any(side.name == name for side in part.operands)
            for each in part.operands
        )
        return edges + _ends_of([self.evaluation.value_of(each) for each in others])

    @cached_property
    def _comparisons(self) -> list[Expression]:
        loan = self.loan
        roots = [
            *(each.test for each in loan.conditions),
            *(each.when for each in loan.stipulations),
            *loan.definitions.values(),
        ]
        return [
            part
            for root in roots
            if isinstance(root, Expression)
            for part in root.parts()
            if part.operation in COMPARISONS
        ]


def _ends_of(values: list[Value]) -> list[Decimal]:
    return [end for value in values if isinstance(value, Quantity) for end, _ in ends(value)]
