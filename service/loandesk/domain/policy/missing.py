"""Which facts an application would have to give, for an unknown condition or output to be known."""

from collections.abc import Iterable, Iterator

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import Range
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.judgement import open_conditions
from loandesk.domain.policy.policy import Condition
from loandesk.domain.policy.tables import Table


def missing_facts(evaluation: Evaluation) -> list[str]:
    """Facts that are unknown, or too wide a range, and could change the result."""
    names = _Search(evaluation).in_conditions(open_conditions(evaluation.tiers))
    return [name for name in names if name not in evaluation.loan.definitions]


def needed_first(evaluation: Evaluation) -> list[str]:
    """What the open tiers lack, whatever their order. A tier that lacks the same and more is left out."""
    search, tiers = _Search(evaluation), sorted(evaluation.tiers, key=lambda judged: judged.tier.name)
    lacking = [
        search.in_conditions(open_conditions([judged])) for judged in tiers if judged.outcome == "unknown"
    ]
    return _once(
        name for names in lacking if not any(set(other) < set(names) for other in lacking) for name in names
    )


def needed_for_name(evaluation: Evaluation, name: str) -> list[str]:
    """The name itself, if it lacks nothing and still has no value: a table with no such row, say."""
    return _Search(evaluation).for_name(name)


class _Search:
    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.loan, self.values = evaluation.loan, evaluation.values
        self.found: dict[str, list[str]] = {}

    def in_conditions(self, conditions: Iterable[Condition]) -> list[str]:
        return _once(name for condition in conditions for name in self.in_expression(condition.test))

    def in_expression(self, expression: Expression) -> list[str]:
        value_of = self.evaluation.value_of
        if expression.is_constant or not _is_uncertain(value_of(expression)):
            return []
        if expression.name:
            return self.for_name(expression.name)
        operands = expression.operands
        if expression.operation == "if" and (holds := value_of(operands[0])) is not None:
            operands = (operands[1 if holds else 2],)
        names = _once(name for operand in operands for name in self.in_expression(operand))
        if names or expression.kind != "yes_no":
            return names
        # It divides by zero, or it holds an amount in another currency.
        amounts = [name for name in expression.names if self.loan.declaration_of(name).unit == "money"]
        return [name for name in amounts if not self.evaluation.in_policy_currency] or [*expression.names[:1]]

    def for_name(self, name: str) -> list[str]:
        if name not in self.found:
            self.found[name] = _once(self._behind(name)) or [name]
        return self.found[name]

    def _behind(self, name: str) -> Iterator[str]:
        body = self.loan.definitions.get(name)
        if isinstance(body, Table):
            rows = sorted(
                row for row in self.evaluation.plan.candidate_rows(body, self.values) if row is not None
            )
            for part in (*(column.input for column in body.columns), *(body.rows[row].value for row in rows)):
                yield from self.in_expression(part)
        elif body:
            yield from self.in_expression(body)
        elif self.evaluation.policy.format > 1:  # format 1 names a derived fact, and not its inputs
            yield from self._behind_built_in(name)

    def _behind_built_in(self, name: str) -> Iterator[str]:
        fact, formula = self.evaluation.facts.get(name), self.loan.declaration_of(name).formula
        if fact and fact.source == "record":
            return
        own_inputs = [each for each in self.loan.inputs_of(name) if each in RECORD_FIELDS]
        if name in RECORD_FIELDS and any(self.values[each] is None for each in own_inputs):
            yield name  # the application could state it instead
        for each in self.loan.inputs_of(name):
            value = self.values[RATE_IN_FORCE if formula and each == "interest_rate" else each]
            if _is_uncertain(value) and not (formula and each in formula.optional):
                yield from self.for_name(each)


def _is_uncertain(value: Value) -> bool:
    return value is None or isinstance(value, Range)


def _once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
