"""Approval and bad rates, as the counts behind them. Saved reports hold these, so no field may go."""

from collections import Counter
from typing import Self

from pydantic import Field

from loandesk.domain.backtest.outcomes import Ending
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.values import Frozen


class Group(Frozen):
    """Some applications. Those that are neither good nor bad have no outcome that counts."""

    count: int = 0
    good: int = 0
    bad: int = 0

    @classmethod
    def of(cls, endings: Counter[Ending]) -> Self:
        return cls(count=endings.total(), good=endings["good"], bad=endings["bad"])

    @property
    def ended(self) -> int:
        return self.good + self.bad

    @property
    def bad_rate(self) -> float | None:
        return self.bad / self.ended if self.ended else None


class Place(Frozen):
    """Where a policy puts an application: in a tier, or in none for one of three reasons."""

    status: PolicyStatus
    risk_category: RiskCategory
    loan_type: str | None = None
    tier: str | None = None

    @property
    def label(self) -> str:
        names = {"not_met": "Declined", "insufficient_data": "Undetermined", "no_policy": "No policy"}
        return names.get(self.status) or f"{self.loan_type}, {self.tier}"


class Placed(Frozen):
    place: Place
    group: Group
    mean_rate: float | None = None  # of the output `interest_rate`, where it is known


class Undetermined(Frozen):
    """Why. One application may count under several causes."""

    conditions: dict[str, int] = Field(default_factory=dict)  # those most often left open for want of a fact
    in_other_currency: int = 0


class Side(Frozen):
    """Under one policy."""

    approved: Group
    mean_rate: float | None
    places: tuple[Placed, ...]  # the tiers in the policy's order, and then the rest
    undetermined: Undetermined = Undetermined()


class Cause(Frozen):
    why: str
    group: Group


class Swapped(Frozen):
    name: int | str  # a file's row, or a stored applicant's id
    why: str


class Swap(Frozen):
    """Those whom only one of the policies approves."""

    group: Group
    undecided: int  # how many the other leaves undetermined or has no tier for, rather than declines
    causes: tuple[Cause, ...]
    first: tuple[Swapped, ...]


class TierChange(Frozen):
    before: Place
    after: Place
    group: Group


class RateChange(Frozen):
    """Among those whom both policies approve and price."""

    higher: int
    lower: int
    same: int
    mean_change: float  # in percentage points


class Differences(Frozen):
    against: Side
    swapped_in: Swap
    swapped_out: Swap
    tier_changes: tuple[TierChange, ...]  # of those whom both approve
    rate_change: RateChange | None


class Approvals(Frozen):
    everyone: Group
    policy: Side
    differences: Differences | None


class Point(Frozen):
    value: float
    label: str  # with its unit
    is_present: bool
    approved: Group  # of every loan type


class Sweep(Frozen):
    """The policy's approvals as one limit moves."""

    loan_type: str
    tier: str | None  # None for a knock-out
    condition: str
    points: tuple[Point, ...]

    @property
    def label(self) -> str:
        return f"{self.loan_type}, {self.tier or 'every tier'}: {self.condition}"

    @property
    def reach(self) -> int:
        """How many more are approved at one end than at the other."""
        return abs(self.points[0].approved.count - self.points[-1].approved.count)
