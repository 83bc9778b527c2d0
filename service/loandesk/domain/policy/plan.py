"""A loan type's policy, compiled once into the functions that judge each application."""

from functools import cache, lru_cache

from loandesk.domain.application.borrowers import counted_scores
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.derivation import Reader, Values, built_in_readers, own_given, own_reader
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Value
from loandesk.domain.application.given import is_no_score_code
from loandesk.domain.application.ranges import Range
from loandesk.domain.policy.expressions.compiler import Compiler, Function
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.expressions.operations import within_bounds
from loandesk.domain.policy.judgement import Judge, Judgement
from loandesk.domain.policy.policy import PRICED_RATE, TIER, LoanPolicy, Policy
from loandesk.domain.policy.tables import Table, first_of


class Plan:
    def __init__(self, loan: LoanPolicy, same_currency: bool) -> None:
        self.loan = loan
        named = loan.behind([*loan.used, *loan.used_in_decisions, *loan.definitions])
        attributes = [name for name in named if name.startswith(ATTRIBUTE_PREFIX)]
        own = [*filter(loan.is_own_fact, loan.declarations), *attributes]
        exact = frozenset(FACT_KINDS.keys() - loan.definitions.keys()).union(own)
        self._is_missing = cache(self._test_for_missing)
        self.compiler = Compiler(same_currency, self._is_missing, exact)
        self._functions: dict[Expression, Function] = {}
        priced_rate = (lambda values: values[PRICED_RATE]) if loan.prices_rate else None
        self.readers: dict[str, Reader] = {
            **built_in_readers(loan.score_rule, loan.assumed_rate, priced_rate),
            TIER: self._tier,
            **{name: own_reader(name, loan.declaration_of(name)) for name in own},
            **{name: self._definition(body) for name, body in loan.definitions.items()},
        }
        tests: dict[Expression, int] = {}  # one that several tiers share is run once
        self._places = [tests.setdefault(condition.test, len(tests)) for condition in loan.conditions]
        self.tests = tuple(tests)
        self._judge = Judge(loan)
        # A policy's conditions can come out in only so many ways, and each way is worked through once.
        self.judgement_for = lru_cache(maxsize=4096)(self._judgement_for)

    def judge(self, values: Values) -> Judgement:
        return self.judgement_for(*[self.function_for(test)(values) for test in self.tests])

    def _judgement_for(self, *outcomes: bool | None) -> Judgement:
        return self._judge([outcomes[place] for place in self._places])

    def function_for(self, expression: Expression) -> Function:
        if (function := self._functions.get(expression)) is None:
            function = self._functions[expression] = self.compiler.compile(expression)
        return function

    def candidate_rows(self, table: Table, values: Values) -> set[int | None]:
        inputs = [self.function_for(column.input)(values) for column in table.columns]
        missing = [
            self._is_missing(column.subject.name)(values) if column.missing else False
            for column in table.columns
        ]
        return table.candidates(inputs, missing)

    def _definition(self, body: Expression | Table) -> Reader:
        compute = self._look_up(body) if isinstance(body, Table) else self.function_for(body)
        return lambda values: within_bounds(compute(values))

    def _look_up(self, table: Table) -> Function:
        columns = [(self.function_for(column.input), column) for column in table.columns]
        results = [self.function_for(row.value) for row in table.rows]

        def look_up(values: Values) -> Value:
            rows = -1
            for read, column in columns:
                rows &= column.matching(read(values))
            candidates = [first_of(rows)] if rows else self.candidate_rows(table, values)
            found: set[Value] = {None if row is None else results[row](values) for row in candidates}
            return found.pop() if len(found) == 1 else None

        return look_up

    def _tier(self, values: Values) -> Value:
        """Unknown while a better tier is still open."""
        best = next((each for each in self.judge(values).tiers if each.outcome != "not_met"), None)
        return best.tier.name if best and best.outcome == "met" else None

    def _test_for_missing(self, name: str) -> Function:
        behind = self.loan.behind([name])

        def is_missing(values: Values) -> bool | None:
            if values[name] is not None:
                return False
            # A value that couldn't be read isn't absent. Nor is one that a narrower range might have given.
            in_doubt = (
                isinstance(values[each], Range) or self._is_unreadable(values, each) for each in behind
            )
            return None if any(in_doubt) else True

        return is_missing

    def _is_unreadable(self, values: Values, name: str) -> bool:
        if values[name] is not None:
            return False
        applicant = values.applicant
        if self.loan.is_own_fact(name) or name.startswith(ATTRIBUTE_PREFIX):
            return own_given(applicant, name) is not None
        scores = counted_scores(applicant, self.loan.score_rule) if name == "credit_score" else []
        return any(score is not None and not is_no_score_code(score) for score in scores)


@lru_cache(maxsize=256)
def plan_for(policy: Policy, loan_type: str, currency: str | None) -> Plan:
    return _compiled(policy.for_loan_type(loan_type), not currency or policy.currency in (None, currency))


_compiled = lru_cache(maxsize=32)(Plan)
