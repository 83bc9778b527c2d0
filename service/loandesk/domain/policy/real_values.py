"""The values that a fact has in real applications. Only a slip should pass these generous bounds."""

from collections.abc import Mapping
from decimal import Decimal

from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.application.ranges import UNBOUNDED, ZERO, Range
from loandesk.domain.policy.policy import LoanPolicy

_USUAL: Mapping[str, tuple[Decimal | int, Decimal | int]] = {
    "credit_score": (MIN_SCORE, MAX_SCORE),
    "term_months": (1, 720),
    "interest_rate": (0, 100),
    "stable_income_years": (0, 70),
    "age": (0, 120),
    "borrowers": (1, 5),
    "debt_to_income_ratio": (0, 200),
    "housing_ratio": (0, 200),
    "loan_to_value": (0, 300),
    "combined_loan_to_value": (0, 300),
    "down_payment_ratio": (0, 100),
    "loan_to_income": (0, 100),
}


def real_values(name: str, loan: LoanPolicy) -> Range | None:
    """None where nothing is known of them, as for the lender's own facts and formulas."""
    if name in loan.declarations:
        return None
    if name in _USUAL:
        low, high = _USUAL[name]
        return Range(Decimal(low), Decimal(high))
    return Range(ZERO, UNBOUNDED) if loan.declaration_of(name).unit == "money" else None
