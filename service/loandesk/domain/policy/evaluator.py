"""Judges an application against a policy. The same facts always give the same result."""

from collections.abc import Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES, Circumstances
from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.derivation import Values, built_in_fact
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, NO_EVIDENCE, Fact, Facts, Value
from loandesk.domain.application.ranges import Quantity, Range, settled
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.judgement import Judgement, PolicyStatus, RiskCategory, TierResult
from loandesk.domain.policy.plan import plan_for
from loandesk.domain.policy.policy import OUTPUT_PREFIX, Policy, Stipulation, Tier
from loandesk.domain.values import to_decimal, to_number

# Each result names this. Once it is released, whatever would judge a stored review differently needs the next
# number, and a copy of this evaluator in `audit.recheck`. Adding a fact or a kind of condition does not.
VERSION = 2

Reported = bool | int | float | str | None
_ROUNDING = Context(prec=60, rounding=ROUND_HALF_UP)


class Evaluation:
    """One application under one policy. Each part is worked out when it is first asked for."""

    def __init__(
        self, policy: Policy, applicant: Applicant, evidence: Facts, circumstances: Circumstances
    ) -> None:
        self.policy = policy
        self.applicant = applicant
        self.currency = applicant.currency or circumstances.assumed_currency or policy.currency
        self.plan = plan_for(policy, applicant.loan_type, self.currency)
        self.loan = self.plan.loan
        self.values = Values(self.plan.readers, applicant, evidence, circumstances)
        self._judgement: Judgement | None = None

    @property
    def judgement(self) -> Judgement:
        if self._judgement is None:
            self._judgement = self.plan.judge(self.values)
        return self._judgement

    @property
    def status(self) -> PolicyStatus:
        return self.judgement.status

    @property
    def risk_category(self) -> RiskCategory:
        return self.judgement.risk_category

    @property
    def tier(self) -> Tier | None:
        return self.judgement.tier

    @property
    def tiers(self) -> tuple[TierResult, ...]:
        return self.judgement.tiers

    def of(self, applicant: Applicant) -> "Evaluation":
        """A changed application, with all else the same."""
        return Evaluation(self.policy, applicant, self.values.evidence, self.values.circumstances)

    def with_fields(self, fields: Mapping[str, object]) -> "Evaluation":
        """As `of`, with these fields set and not validated."""
        return self.of(self.applicant.model_copy(update=fields))

    def value_of(self, expression: Expression) -> Value:
        value: Value = self.plan.function_for(expression)(self.values)
        return value

    @property
    def in_policy_currency(self) -> bool:
        return self.policy.currency in (None, self.currency)

    @cached_property
    def facts(self) -> dict[str, Fact]:
        """Every number that is known, except those that rest on age. A stated ratio is used as given."""
        loan, known = self.loan, {}
        for name in FACT_KINDS:
            wanted = name not in loan.declarations and (name != "customer_exposure" or name in loan.used)
            if wanted and (fact := built_in_fact(self.values, name, loan.score_rule)):
                known[name] = fact
        for own, given in (self.applicant.attributes or {}).items():
            name = ATTRIBUTE_PREFIX + own
            if name in loan.used and isinstance(value := self.values[name], Quantity):
                known[name] = Fact.of(value)
            elif not isinstance(given, bool | str) and not loan.is_own_fact(own):
                known[name] = Fact.of(to_decimal(given))
        for name in loan.reported_names:
            if isinstance(value := self.values[name], Quantity) and loan.declaration_of(name).unit != "date":
                known[name] = (
                    Fact.of(settled(value), "derived") if name in loan.definitions else Fact.of(value)
                )
        return {name: fact for name, fact in known.items() if fact.low.is_finite()}

    @cached_property
    def other_facts(self) -> dict[str, bool | str]:
        """The choices, answers and dates that are known. No free text is among them."""
        names = [*self.loan.reported_names, *({"application_date"} & set(self.loan.used))]
        reported = ((name, self.reported(name)) for name in names)
        return {name: value for name, value in reported if isinstance(value, bool | str)}

    @cached_property
    def outputs(self) -> dict[str, Reported]:
        return {name.removeprefix(OUTPUT_PREFIX): self.reported(name) for name in self.loan.outputs}

    @cached_property
    def stipulations(self) -> list[Stipulation]:
        """One that may apply is asked for."""
        return [
            each for each in self.loan.stipulations if not each.when or self.value_of(each.when) is not False
        ]

    def reported(self, name: str) -> Reported:
        return reported(self.values[name], self.loan.declaration_of(name).unit)


def evaluate(
    policy: Policy,
    applicant: Applicant,
    evidence: Facts = NO_EVIDENCE,
    circumstances: Circumstances = NO_CIRCUMSTANCES,
) -> Evaluation:
    """`evidence` holds the facts that were read from a text. They count where the record is silent."""
    return Evaluation(policy, applicant, evidence, circumstances)


def reported(value: Value, unit: Unit) -> Reported:
    """As JSON has it. A range is unknown."""
    if not isinstance(value, Decimal):
        return None if isinstance(value, Range) else value
    if unit == "date":
        return date.fromordinal(int(value)).isoformat()
    return to_number(_ROUNDING.quantize(settled(value), Decimal("0.01" if unit == "money" else "0.000001")))
