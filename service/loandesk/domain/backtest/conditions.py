"""Counts how often each of a policy's conditions is not met, or unknown."""

from collections import Counter
from collections.abc import Iterable

from loandesk.domain.policy.judgement import Judgement
from loandesk.domain.policy.policy import Policy
from loandesk.domain.values import Frozen

EVERY_TIER = "(every tier)"  # a knock-out is counted once
_MAX_PENDING = 4096


class ConditionCount(Frozen):
    loan_type: str
    tier: str
    condition: str
    not_met: int
    unknown: int


class ConditionTally:
    def __init__(self, policy: Policy) -> None:
        self._loan_types = {id(tier): name for name, loan in policy.loan_types.items() for tier in loan.tiers}
        self._pending: Counter[Judgement] = Counter()
        self._checks: Counter[tuple[tuple[str, str, str], str]] = Counter()

    def add(self, judgements: Iterable[Judgement]) -> None:
        self._pending.update(judgements)
        if len(self._pending) >= _MAX_PENDING:
            self._add_up_pending()

    def report(self) -> tuple[ConditionCount, ...]:
        """Those that fail most come first."""
        self._add_up_pending()
        conditions = [
            ConditionCount(
                loan_type=place[0],
                tier=place[1],
                condition=place[2],
                not_met=self._checks[place, "not_met"],
                unknown=self._checks[place, "unknown"],
            )
            for place in sorted({place for place, outcome in self._checks if outcome != "met"})
        ]
        return tuple(sorted(conditions, key=lambda item: (-item.not_met, -item.unknown)))

    def _add_up_pending(self) -> None:
        """Many applications share a judgement, so its checks are added up once for all of them."""
        for judgement, count in self._pending.items():
            counted = {
                ((self._loan_types[id(tier)], EVERY_TIER if required else tier.name, condition.text), outcome)
                for tier, _, checks in judgement.tiers
                for condition, outcome, required in checks
            }
            for check in counted:
                self._checks[check] += count
        self._pending.clear()
