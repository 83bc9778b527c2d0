"""Judges an application against a policy. The same facts always give the same result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.derivation import FactReader, facts_of, reader_of
from loandesk.domain.application.facts import NO_EVIDENCE, Facts
from loandesk.domain.policy.conditions import Condition, Outcome
from loandesk.domain.policy.policy import Policy, Tier

# Each result names this. Once it is released, whatever would judge a stored review differently needs the next
# number, and a copy of this evaluator in `audit.recheck`. Adding a fact or a kind of condition does not.
VERSION = 2

PolicyStatus = Literal["met", "not_met", "insufficient_data", "no_policy"]
RiskCategory = Literal["low", "medium", "high", "unknown"]


class Checked(NamedTuple):
    condition: Condition
    outcome: Outcome


class TierResult(NamedTuple):
    tier: Tier
    outcome: Outcome
    checks: tuple[Checked, ...]  # its conditions, then any part of its band that is in doubt


@dataclass(frozen=True, eq=False, slots=True)
class Judgement:
    """An evaluation without its facts. Applications whose conditions come out alike share one."""

    status: PolicyStatus
    risk_category: RiskCategory
    tier: Tier | None
    tiers: tuple[TierResult, ...]


class Evaluation(NamedTuple):
    status: PolicyStatus
    risk_category: RiskCategory
    tier: Tier | None  # the best one met
    tiers: tuple[TierResult, ...]  # those that apply, or might
    facts: Facts

    @property
    def missing(self) -> list[str]:
        return missing_facts(self.tiers)


@dataclass(frozen=True, eq=False, slots=True)
class _Plan:
    """A loan type's conditions, grouped so that each fact is read once."""

    tiers: tuple[Tier, ...]
    assumed_rate: Decimal | None
    by_fact: tuple[tuple[FactReader, tuple[Condition, ...]], ...]


def evaluate(policy: Policy, applicant: Applicant, evidence: Facts = NO_EVIDENCE) -> Evaluation:
    """`evidence` holds the facts that were read from a text. They count where the record is silent."""
    judgement = judge(policy, applicant, evidence)
    facts = facts_of(applicant, policy.for_loan_type(applicant.loan_type).assumed_rate, evidence)
    return Evaluation(judgement.status, judgement.risk_category, judgement.tier, judgement.tiers, facts)


def judge(policy: Policy, applicant: Applicant, evidence: Facts = NO_EVIDENCE) -> Judgement:
    """The evaluator behind both reviews and backtests."""
    plan = _plan(policy, applicant.loan_type, applicant.currency)
    outcomes = []
    for read, conditions in plan.by_fact:
        fact = read(applicant, plan.assumed_rate, evidence)
        for condition in conditions:
            outcomes.append(condition.outcome(fact))
    return _judgement(plan, *outcomes)


def missing_facts(tiers: Iterable[TierResult]) -> list[str]:
    """Facts that are unknown, or too wide a range, and could change the result."""
    names: dict[str, None] = {}
    for result in tiers:
        if result.outcome == "met":
            break
        if result.outcome == "unknown":
            names |= {check.condition.fact: None for check in result.checks if check.outcome == "unknown"}
    return list(names)


def comparable_facts(facts: Facts, currency: str | None, rule_currency: str | None) -> Facts:
    return {name: fact for name, fact in facts.items() if _comparable(name, currency, rule_currency)}


def _comparable(name: str, currency: str | None, rule_currency: str | None) -> bool:
    """Amounts in one currency say nothing about limits in another."""
    return (
        not currency or not rule_currency or currency == rule_currency or declaration_of(name).unit != "money"
    )


@lru_cache(maxsize=256)
def _plan(policy: Policy, loan_type: str, currency: str | None) -> _Plan:
    loan_policy = policy.for_loan_type(loan_type)
    by_fact: dict[str, dict[Condition, None]] = {}
    for tier in loan_policy.tiers:
        for condition in tier.applies_when + tier.conditions:
            if _comparable(condition.fact, currency, policy.currency):
                by_fact.setdefault(condition.fact, {})[condition] = None
    grouped = tuple((reader_of(name), tuple(conditions)) for name, conditions in by_fact.items())
    return _Plan(loan_policy.tiers, loan_policy.assumed_rate, grouped)


# A policy's conditions can come out in only so many ways, and each way is worked through once.
@lru_cache(maxsize=4096)
def _judgement(plan: _Plan, *outcomes: Outcome) -> Judgement:
    conditions = (condition for _, group in plan.by_fact for condition in group)
    outcome_of = dict(zip(conditions, outcomes, strict=True))
    results = tuple(result for tier in plan.tiers if (result := _judge_tier(tier, outcome_of)))
    for result in results:
        if result.outcome == "met":
            return Judgement("met", result.tier.risk_category, result.tier, results)
    if not results:
        return Judgement("no_policy", "unknown", None, results)
    if all(result.outcome == "not_met" for result in results):
        return Judgement("not_met", "high", None, results)
    return Judgement("insufficient_data", "unknown", None, results)


def _judge_tier(tier: Tier, outcome_of: Mapping[Condition, Outcome]) -> TierResult | None:
    band = _check(tier.applies_when, outcome_of)
    if any(check.outcome == "not_met" for check in band):
        return None
    checks = _check(tier.conditions, outcome_of) + tuple(
        check for check in band if check.outcome == "unknown"
    )
    outcomes = {check.outcome for check in checks}
    outcome: Outcome = "not_met" if "not_met" in outcomes else "unknown" if "unknown" in outcomes else "met"
    return TierResult(tier, outcome, checks)


def _check(conditions: Iterable[Condition], outcome_of: Mapping[Condition, Outcome]) -> tuple[Checked, ...]:
    """A condition that the plan left out is on an amount in another currency."""
    return tuple(Checked(condition, outcome_of.get(condition, "unknown")) for condition in conditions)
