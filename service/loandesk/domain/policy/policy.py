"""A credit policy: for each loan type, tiers from best to worst, and what the policy works out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from loandesk.domain.application.borrowers import ScoreRule
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.limits import Limit
from loandesk.domain.policy.tables import Table
from loandesk.domain.reasons import REASON_LABELS

OUTPUT_PREFIX = "outputs."  # keeps an output apart from a fact of the same name
PRICED_RATE = OUTPUT_PREFIX + "interest_rate"
TIER = "tier"
AGAINST_ADVICE = "against_advice"  # only a rule on second approvals may name it
VerifiableFact = Literal["annual_income", "employer", "monthly_debt", "down_payment"]


@dataclass(frozen=True)
class Condition:
    text: str  # word for word, as the policy has it
    test: Expression
    own_reason: str | None = None  # the code that the policy names for it
    parts: tuple["Condition", ...] = ()  # of an `at_least`

    @property
    def fact(self) -> str:
        """What it is chiefly about: the first name in it."""
        return self.test.names[0]

    @cached_property
    def limit(self) -> Limit | None:
        """If it only compares one name with a number."""
        match self.test:
            case Expression(">=" | ">" | "<=" | "<" | "==" as sign, _, (left, right)):
                if left.name and right.number is not None:
                    return Limit(left.name, sign, right.number)
        return None


@dataclass(frozen=True)
class Tier:
    name: str
    risk_category: Literal["low", "medium"]
    conditions: tuple[Condition, ...]
    applies_when: tuple[Condition, ...] = ()
    next_step: str | None = None


class Stipulation(NamedTuple):
    id: str
    text: str
    when: Expression | None


@dataclass(frozen=True, eq=False)  # hashed by identity, so that the evaluator can prepare it once
class LoanPolicy:
    tiers: tuple[Tier, ...]
    assumed_rate: Decimal | None = None
    score_rule: ScoreRule = "lowest"
    require: tuple[Condition, ...] = ()
    stipulations: tuple[Stipulation, ...] = ()
    second_approval_when: tuple[Expression, ...] = ()
    definitions: Mapping[str, Expression | Table] = field(
        default_factory=dict
    )  # formulas, tables and outputs
    declarations: Mapping[str, Declaration] = field(default_factory=dict)  # of those, and the lender's facts

    def declaration_of(self, name: str) -> Declaration:
        """The policy's own names come first, so it keeps its meaning when a release adds a fact."""
        return self.declarations.get(name) or declaration_of(name)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return self.require + tuple(
            each for tier in self.tiers for each in tier.applies_when + tier.conditions
        )

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        return tuple(name for name in self.definitions if name.startswith(OUTPUT_PREFIX))

    @cached_property
    def used(self) -> tuple[str, ...]:
        """Every name that can bear on a result."""
        tests = [each.test for each in self.conditions] + [
            each.when for each in self.stipulations if each.when
        ]
        return self.behind([*(name for test in tests for name in test.names), *self.outputs])

    @cached_property
    def used_in_decisions(self) -> tuple[str, ...]:
        """Every name that can bear on whether a decision needs a second approval."""
        named = (name for rule in self.second_approval_when for name in rule.names)
        return self.behind(name for name in named if name != AGAINST_ADVICE)

    @cached_property
    def own_facts(self) -> dict[str, Declaration]:
        """The lender's declared facts that this loan type uses."""
        return {
            name: declared
            for name, declared in self.declarations.items()
            if self.is_own_fact(name) and name in self.used
        }

    @cached_property
    def reported_names(self) -> tuple[str, ...]:
        """The lender's facts, formulas and tables that a result lists."""
        own = (name for name in self.declarations if name in self.definitions or self.is_own_fact(name))
        return tuple(name for name in own if name not in self.outputs and not self.rests_on_age([name]))

    @property
    def prices_rate(self) -> bool:
        return PRICED_RATE in self.definitions

    def is_own_fact(self, name: str) -> bool:
        return name in self.declarations and name not in self.definitions and name != TIER

    def inputs_of(self, name: str) -> Iterable[str]:
        """The names from which this one is worked out, unless the application states it."""
        if name in self.definitions:
            return self.definitions[name].names
        if name in self.declarations:
            return (each for rule in self.conditions for each in rule.test.names) if name == TIER else ()
        if name == "interest_rate":
            return [PRICED_RATE] if self.prices_rate else []
        if name == "customer_exposure":
            return ["requested_amount"]
        formula = declaration_of(name).formula
        return formula.inputs if formula else ()

    def behind(self, names: Iterable[str], look_into: Callable[[str], bool] | None = None) -> tuple[str, ...]:
        """These names and all that they rest on, through every name or those that `look_into` picks."""
        found: dict[str, None] = {}

        def visit(name: str) -> None:
            if name not in found:
                found[name] = None
                for each in self.inputs_of(name) if look_into is None or look_into(name) else ():
                    visit(each)

        for name in names:
            visit(name)
        return tuple(found)

    def rests_on_age(self, names: Iterable[str]) -> bool:
        """Such a value could give the age away, so no prose may hold it."""
        return "age" in self.behind(names, self.definitions.__contains__)

    def conditions_and_parts(self) -> Iterator[Condition]:
        waiting = list(self.conditions)
        while waiting:
            waiting += (condition := waiting.pop(0)).parts
            yield condition


@dataclass(frozen=True)
class Approval:
    require_panel: bool = False
    allow_degraded: bool = True
    allow_facts_from_notes: bool = True
    hold_on_findings: bool = True
    trust_model_facts: bool = False
    require_verified: tuple[VerifiableFact, ...] = ()


@dataclass(frozen=True, eq=False)
class Policy:
    name: str
    loan_types: Mapping[str, LoanPolicy]  # by loan_type_key
    currency: str | None = None
    approval: Approval = Approval()
    format: int = 1
    facts: Mapping[str, Declaration] = field(default_factory=dict)  # the lender's own
    reasons: Mapping[str, str] = field(default_factory=dict)  # the lender's own codes, and their words
    age_rules_lawful_because: str | None = None

    def for_loan_type(self, loan_type: str) -> LoanPolicy:
        """A loan type that the policy doesn't cover has no tiers."""
        return self.loan_types.get(loan_type_key(loan_type), _UNCOVERED)

    @cached_property
    def needs_exposure(self) -> bool:
        loans = self.loan_types.values()
        return any("customer_exposure" in loan.used + loan.used_in_decisions for loan in loans)

    @property
    def asks_for_second_approvals(self) -> bool:
        return any(loan.second_approval_when for loan in self.loan_types.values())

    @property
    def reason_labels(self) -> dict[str, str]:
        """Every code that a decision under this policy may give."""
        return {str(code): label for code, label in REASON_LABELS.items()} | dict(self.reasons)


_UNCOVERED = LoanPolicy(tiers=())
