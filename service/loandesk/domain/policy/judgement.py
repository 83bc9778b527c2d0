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


class Judge:
    """For one loan type. Each way for a condition to come out is made once, and shared."""

    def __init__(self, loan: LoanPolicy) -> None:
        self._tiers = loan.tiers
        self._knock_outs = len(loan.require)
        self._checks = [
            {
                holds: Checked(condition, outcome, place < self._knock_outs)
                for holds, outcome in OUTCOMES.items()
            }
            for place, condition in enumerate(loan.conditions)
        ]

    def __call__(self, holds: Sequence[bool | None]) -> Judgement:
        """`holds` has an answer for each of `loan.conditions`, in their order."""
        checks = list(map(dict.__getitem__, self._checks, holds))
        results, end = [], self._knock_outs
        for tier in self._tiers:
            band, own = end, end + len(tier.applies_when)
            end = own + len(tier.conditions)
            if False not in holds[band:own]:
                in_doubt = [each for each in checks[band:own] if each.outcome == "unknown"]
                listed = (*checks[: self._knock_outs], *checks[own:end], *in_doubt)
                results.append(TierResult(tier, worst_of([each.outcome for each in listed]), listed))
        return _judgement(results)


def _judgement(results: Sequence[TierResult]) -> Judgement:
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
