"""Judges an application against a policy. The same facts always give the same result."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from loandesk.domain.applicant import Applicant
from loandesk.domain.conditions import Condition, Outcome
from loandesk.domain.derivation import facts_of
from loandesk.domain.facts import Fact, Facts, kind_of
from loandesk.domain.policy import Policy, Tier

PolicyStatus = Literal["met", "not_met", "insufficient_data", "no_policy"]
RiskCategory = Literal["low", "medium", "high", "unknown"]


class Checked(NamedTuple):
    condition: Condition
    outcome: Outcome


class TierResult(NamedTuple):
    tier: Tier
    outcome: Outcome
    checks: tuple[Checked, ...]  # its conditions, then any part of its band that is in doubt


class Evaluation(NamedTuple):
    status: PolicyStatus
    risk_category: RiskCategory
    tier: Tier | None  # the best one met
    tiers: tuple[TierResult, ...]  # those that apply, or might
    facts: Facts

    @property
    def missing(self) -> list[str]:
        """Facts that are unknown, or too wide a range, and could change the result."""
        names: dict[str, None] = {}
        for result in self.tiers:
            if result.outcome == "met":
                break
            if result.outcome == "unknown":
                names |= {check.condition.fact: None for check in result.checks if check.outcome == "unknown"}
        return list(names)


def evaluate(policy: Policy, applicant: Applicant, tenure_from_notes: Fact | None = None) -> Evaluation:
    loan_policy = policy.for_loan_type(applicant.loan_type)
    facts = facts_of(applicant, loan_policy.assumed_rate)
    if tenure_from_notes:
        facts.setdefault("stable_income_years", tenure_from_notes)
    usable = comparable_facts(facts, applicant.currency, policy.currency)
    results = tuple(result for tier in loan_policy.tiers if (result := _judge_tier(tier, usable)))
    for result in results:
        if result.outcome == "met":
            return Evaluation("met", result.tier.risk_category, result.tier, results, facts)
    if not results:
        return Evaluation("no_policy", "unknown", None, results, facts)
    if all(result.outcome == "not_met" for result in results):
        return Evaluation("not_met", "high", None, results, facts)
    return Evaluation("insufficient_data", "unknown", None, results, facts)


def comparable_facts(facts: Facts, currency: str | None, rule_currency: str | None) -> Facts:
    """Amounts in one currency say nothing about limits in another."""
    if currency and rule_currency and currency != rule_currency:
        return {name: fact for name, fact in facts.items() if kind_of(name).unit != "money"}
    return facts


def _judge_tier(tier: Tier, facts: Facts) -> TierResult | None:
    band = _check(tier.applies_when, facts)
    if any(check.outcome == "not_met" for check in band):
        return None
    checks = _check(tier.conditions, facts) + tuple(check for check in band if check.outcome == "unknown")
    outcomes = {check.outcome for check in checks}
    outcome: Outcome = "not_met" if "not_met" in outcomes else "unknown" if "unknown" in outcomes else "met"
    return TierResult(tier, outcome, checks)


def _check(conditions: Iterable[Condition], facts: Facts) -> tuple[Checked, ...]:
    return tuple(Checked(condition, condition.outcome(facts.get(condition.fact))) for condition in conditions)
