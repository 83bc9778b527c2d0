"""A credit policy: for each loan type, tiers from best to worst."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.conditions import Condition


@dataclass(frozen=True)
class Tier:
    name: str
    risk_category: Literal["low", "medium"]
    conditions: tuple[Condition, ...]
    applies_when: tuple[Condition, ...] = ()
    next_step: str | None = None


@dataclass(frozen=True)
class LoanPolicy:
    tiers: tuple[Tier, ...]
    assumed_rate: Decimal | None = None


@dataclass(frozen=True)
class Approval:
    require_panel: bool = False
    allow_degraded: bool = True
    allow_facts_from_notes: bool = True


@dataclass(frozen=True, eq=False)  # hashed by identity, so that the evaluator can prepare it once
class Policy:
    name: str
    loan_types: Mapping[str, LoanPolicy]  # by loan_type_key
    currency: str | None = None
    approval: Approval = Approval()

    def for_loan_type(self, loan_type: str) -> LoanPolicy:
        """A loan type that the policy doesn't cover has no tiers."""
        return self.loan_types.get(loan_type_key(loan_type), _UNCOVERED)


_UNCOVERED = LoanPolicy(tiers=())
