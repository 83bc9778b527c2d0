"""Counts whom a policy approves, how those loans ended, and whom another policy would swap.

Approved means that a tier is met, which is all that the policy itself asks of a recommendation to approve.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import get_args

from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.backtest.causes import why_changed
from loandesk.domain.backtest.figures import (
    Approvals,
    Cause,
    Differences,
    Group,
    Place,
    Placed,
    RateChange,
    Side,
    Swap,
    Swapped,
    Sweep,
    TierChange,
)
from loandesk.domain.backtest.outcomes import MAX_VALUES, Ending, OutcomeRule
from loandesk.domain.backtest.sweeps import SweepTally
from loandesk.domain.backtest.undetermined import UndeterminedTally
from loandesk.domain.policy.batch import Judged
from loandesk.domain.policy.expressions.operations import NEGLIGIBLE
from loandesk.domain.policy.judgement import Judgement, PolicyStatus
from loandesk.domain.policy.policy import LoanPolicy, Policy

MAX_LISTED = 100  # of each direction's swaps, of their causes, and of the changes of tier
_MAX_CAUSES_HELD = 5000
_OTHER_CAUSES = "other causes"

_NO_TIER = (
    Place(status="not_met", risk_category="high"),
    Place(status="insufficient_data", risk_category="unknown"),
    Place(status="no_policy", risk_category="unknown"),
)
_Endings = Counter[Ending]


class ApprovalTally:
    """Give it to a `Backtest` of the same policies. Its memory stays flat too."""

    def __init__(
        self, policy: Policy, against: Policy | None, rule: OutcomeRule | None, with_sweeps: bool = False
    ) -> None:
        self._rule = rule
        self._policy = _SideTally(policy)
        self._differences = against and _DifferenceTally(self._policy, _SideTally(against))
        self._sweeps = SweepTally(policy) if with_sweeps else None
        self._everyone: _Endings = Counter()
        self.values: Counter[str] = Counter()  # of the outcome, until there are more than may be kept

    def add(
        self, tested: Judged, other: Judged | None, outcomes: Sequence[str | None], names: Sequence[int | str]
    ) -> None:
        endings = self._endings(outcomes)
        self._everyone.update(endings)
        rates = self._policy.add(tested, endings)
        if self._differences and other:
            self._differences.add(other, tested, rates, endings, names)
        if self._sweeps:
            self._sweeps.add(tested, endings)

    def report(self) -> Approvals:
        differences = self._differences.report() if self._differences else None
        return Approvals(
            everyone=Group.of(self._everyone), policy=self._policy.report(), differences=differences
        )

    def sweeps(self) -> tuple[Sweep, ...] | None:
        """None if they weren't asked for, or took too long."""
        return self._sweeps.report(self._policy.approved()) if self._sweeps else None

    def never_saw(self, value: str) -> bool:
        return value not in self.values and len(self.values) <= MAX_VALUES and not means_no_value(value)

    def _endings(self, outcomes: Sequence[str | None]) -> list[Ending]:
        if self._rule is None:
            return ["left_out"] * len(outcomes)
        values = [(outcome or "").strip() for outcome in outcomes]
        counts = Counter(values)
        if len(self.values) <= MAX_VALUES:
            self.values.update({value: count for value, count in counts.items() if not means_no_value(value)})
        endings = {value: self._rule.ending_of(value) for value in counts}
        return [endings[value] for value in values]


class _SideTally:
    def __init__(self, policy: Policy) -> None:
        tiers = [(name, tier) for name, loan in policy.loan_types.items() for tier in loan.tiers]
        self.places = [
            *(Place(status="met", risk_category=t.risk_category, loan_type=n, tier=t.name) for n, t in tiers),
            *_NO_TIER,
        ]
        keys = [*(id(tier) for _, tier in tiers), *get_args(PolicyStatus)[1:]]
        self._indexes = {key: index for index, key in enumerate(keys)}
        self._prices = any(loan.prices_rate for loan in policy.loan_types.values())
        self._endings: list[_Endings] = [Counter() for _ in self.places]
        self._priced = [0] * len(self.places)
        self._rate_sums = [Decimal()] * len(self.places)
        self._loan_types = policy.loan_types
        self._applied: set[LoanPolicy] = set()
        self._undetermined = UndeterminedTally()

    def index_of(self, judgement: Judgement) -> int:
        return self._indexes[id(judgement.tier) if judgement.tier else judgement.status]

    def add(self, judged: Judged, endings: Sequence[Ending]) -> list[Decimal | None]:
        """Gives the rate of each application that is approved and has an exact one."""
        self._undetermined.add(judged)
        self._applied.update(batch.loan for _, batch in judged.batches)
        for (judgement, ending), count in Counter(zip(judged.judgements, endings, strict=True)).items():
            self._endings[self.index_of(judgement)][ending] += count
        if not self._prices:
            return [None] * len(endings)
        rates: list[Decimal | None] = []
        for judgement, rate in zip(judged.judgements, judged.priced_rates(), strict=True):
            is_priced = judgement.tier is not None and isinstance(rate, Decimal)
            rates.append(rate if is_priced else None)
            if is_priced:
                self._priced[index := self.index_of(judgement)] += 1
                self._rate_sums[index] += rate
        return rates

    def approved(self) -> _Endings:
        return sum(self._endings[: -len(_NO_TIER)], Counter())

    def report(self) -> Side:
        used = {name for name, loan in self._loan_types.items() if loan in self._applied}
        places = tuple(
            Placed(place=place, group=Group.of(endings), mean_rate=_mean(total, priced))
            for place, endings, total, priced in zip(
                self.places, self._endings, self._rate_sums, self._priced, strict=True
            )
            if place.loan_type is None or place.loan_type in used
        )
        mean_rate = _mean(sum(self._rate_sums, Decimal()), sum(self._priced))
        return Side(
            approved=Group.of(self.approved()),
            mean_rate=mean_rate,
            places=places,
            undetermined=self._undetermined.report(),
        )


class _SwapTally:
    def __init__(self) -> None:
        self._causes: defaultdict[str, _Endings] = defaultdict(Counter)
        self._undecided = 0
        self._first: list[Swapped] = []

    def add(self, name: int | str, why: str, ending: Ending, unapproved: Judgement) -> None:
        has_room = why in self._causes or len(self._causes) < _MAX_CAUSES_HELD
        self._causes[why if has_room else _OTHER_CAUSES][ending] += 1
        self._undecided += unapproved.status != "not_met"
        if len(self._first) < MAX_LISTED:
            self._first.append(Swapped(name=name, why=why))

    def report(self) -> Swap:
        causes = sorted(self._causes.items(), key=lambda cause: -cause[1].total())
        return Swap(
            group=Group.of(sum(self._causes.values(), Counter())),
            undecided=self._undecided,
            causes=tuple(Cause(why=why, group=Group.of(endings)) for why, endings in causes[:MAX_LISTED]),
            first=tuple(self._first),
        )


class _DifferenceTally:
    def __init__(self, policy: _SideTally, against: _SideTally) -> None:
        self._policy, self._against = policy, against
        self._in, self._out = _SwapTally(), _SwapTally()
        self._tiers: defaultdict[tuple[int, int], _Endings] = defaultdict(Counter)
        self._rate_moves: Counter[int] = Counter()  # by their sign
        self._rate_sum = Decimal()

    def add(
        self,
        other: Judged,
        tested: Judged,
        rates: Sequence[Decimal | None],
        endings: Sequence[Ending],
        names: Sequence[int | str],
    ) -> None:
        why = cache(why_changed)
        rows = list(zip(other.judgements, tested.judgements, endings, strict=True))
        for name, (before, after, ending) in zip(names, rows, strict=True):
            if after.tier and not before.tier:
                self._in.add(name, why(before, after), ending, before)
            elif before.tier and not after.tier:
                self._out.add(name, why(before, after), ending, after)
        for (before, after, ending), count in Counter(rows).items():
            if before.tier and after.tier:
                self._tiers[self._against.index_of(before), self._policy.index_of(after)][ending] += count
        for old, new in zip(self._against.add(other, endings), rates, strict=True):
            if old is not None and new is not None:
                self._rate_sum += (change := new - old)
                self._rate_moves[(change > NEGLIGIBLE) - (change < -NEGLIGIBLE)] += 1

    def report(self) -> Differences:
        changes = [
            TierChange(
                before=self._against.places[old], after=self._policy.places[new], group=Group.of(endings)
            )
            for (old, new), endings in sorted(self._tiers.items(), key=lambda pair: -pair[1].total())
        ]
        moves, mean = self._rate_moves, _mean(self._rate_sum, self._rate_moves.total())
        return Differences(
            against=self._against.report(),
            swapped_in=self._in.report(),
            swapped_out=self._out.report(),
            tier_changes=tuple(each for each in changes if each.before != each.after)[:MAX_LISTED],
            rate_change=None
            if mean is None
            else RateChange(higher=moves[1], lower=moves[-1], same=moves[0], mean_change=mean),
        )


def _mean(total: Decimal, count: int) -> float | None:
    return round(float(total / count), 4) if count else None
