"""From how each condition came out to the tier that is met."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from loandesk.domain.policy.limits import OUTCOMES, Outcome
from loandesk.domain.policy.policy import Condition, LoanPolicy, Tier

PolicyStatus = Literal["met", "not_met", "insufficient_data", "no_policy"]
RiskCategory = Literal["low", "medium", "high", "unknown"]


class Checked(NamedTuple):
    condition: Condition
    outcome: Outcome
    required: bool = False  # it is one of the knock-outs that every tier needs


class TierResult(NamedTuple):
    tier: Tier
    outcome: Outcome
    checks: tuple[Checked, ...]  # the knock-outs, its conditions, then any part of its band that is in doubt


@dataclass(frozen=True, eq=False, slots=True)
class Judgement:
    """Applications whose conditions come out alike share one."""

    status: PolicyStatus
    risk_category: RiskCategory
    tier: Tier | None  # the best one met
    tiers: tuple[TierResult, ...]  # those that apply, or might


def judgement_of(loan: LoanPolicy, holds: Sequence[bool | None]) -> Judgement:
    """`holds` has an answer for each of `loan.conditions`, in their order."""
    answers = iter(holds)

    def check(conditions: Iterable[Condition], required: bool = False) -> list[Checked]:
        return [Checked(condition, OUTCOMES[next(answers)], required) for condition in conditions]

    knock_outs, results = check(loan.require, required=True), []
    for tier in loan.tiers:
        band, own = check(tier.applies_when), check(tier.conditions)
        if all(each.outcome != "not_met" for each in band):
            checks = (*knock_outs, *own, *(each for each in band if each.outcome == "unknown"))
            results.append(TierResult(tier, worst_of(each.outcome for each in checks), checks))
    if met := next((result.tier for result in results if result.outcome == "met"), None):
        return Judgement("met", met.risk_category, met, tuple(results))
    if not results:
        return Judgement("no_policy", "unknown", None, ())
    if all(result.outcome == "not_met" for result in results):
        return Judgement("not_met", "high", None, tuple(results))
    return Judgement("insufficient_data", "unknown", None, tuple(results))


def worst_of(outcomes: Iterable[Outcome]) -> Outcome:
    seen = set(outcomes)
    return "not_met" if "not_met" in seen else "unknown" if "unknown" in seen else "met"


def open_conditions(tiers: Iterable[TierResult]) -> list[Condition]:
    """Those that are unknown, and could change the result."""
    found = []
    for result in tiers:
        if result.outcome == "met":
            break
        if result.outcome == "unknown":
            found += [check.condition for check in result.checks if check.outcome == "unknown"]
    return found
