"""The facts that follow from others. Changing a formula needs a new `evaluator.VERSION`."""

from collections.abc import Mapping
from decimal import Decimal

from loandesk.domain.application.declaration import Declaration, Formula
from loandesk.domain.application.loans import monthly_payment


def _percent_of(part: Decimal, whole: Decimal) -> Decimal | None:
    return part * 100 / whole if whole else None


def _times(part: Decimal, whole: Decimal) -> Decimal | None:
    return part / whole if whole else None


def _payment(amount: Decimal, rate: Decimal, months: Decimal) -> Decimal:
    return monthly_payment(amount, rate, int(months))


def _debt_to_income(debt: Decimal, annual_income: Decimal, payment: Decimal) -> Decimal | None:
    return (debt + payment) * 1200 / annual_income if annual_income else None


# For fields that a record may also state.
DEBT_TO_INCOME = Formula(("monthly_debt", "annual_income", "monthly_payment"), _debt_to_income)
LOAN_TO_VALUE = Formula(("requested_amount", "property_value"), _percent_of)

# No record holds these.
DERIVED: Mapping[str, Declaration] = {
    "down_payment_ratio": Declaration(
        "percent",
        reason="insufficient_collateral",
        formula=Formula(("down_payment", "property_value"), _percent_of),
    ),
    "loan_to_income": Declaration(
        "times",
        "loan-to-income",
        reason="insufficient_income",
        formula=Formula(("requested_amount", "annual_income"), _times),
        also_called=("lti",),
    ),
    "monthly_payment": Declaration(
        "money",
        reason="insufficient_income",
        formula=Formula(("requested_amount", "interest_rate", "term_months"), _payment),
        also_called=("emi",),
    ),
}
