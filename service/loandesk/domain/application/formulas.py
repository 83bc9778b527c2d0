"""The facts that follow from others. Changing a formula needs a new `evaluator.VERSION`."""

from collections.abc import Mapping
from decimal import Decimal
from operator import add

from loandesk.domain.application.declaration import Declaration, Formula
from loandesk.domain.application.loans import monthly_payment
from loandesk.domain.application.ranges import ZERO, Quantity, divide, spanning

_HIGHEST_RATE = Decimal(100)
_PERCENT_A_YEAR = Decimal(1200)


def _percent_of(part: Quantity, whole: Quantity) -> Quantity | None:
    return divide(part * 100, whole)


def _payment(amount: Decimal, rate: Quantity, months: Decimal) -> Quantity | None:
    # A policy's own formula may give any rate.
    if isinstance(rate, Decimal):
        return monthly_payment(amount, rate, int(months)) if ZERO <= rate <= _HIGHEST_RATE else None
    if not ZERO <= rate.low <= _HIGHEST_RATE:
        return None
    return spanning(
        monthly_payment(amount, end, int(months)) for end in (rate.low, min(rate.high, _HIGHEST_RATE))
    )


def _share_of_income(monthly: Quantity, annual_income: Quantity) -> Quantity | None:
    return divide(monthly * _PERCENT_A_YEAR, annual_income)


def _debt_to_income(debt: Quantity, annual_income: Quantity, housing_payment: Quantity) -> Quantity | None:
    return divide((debt + housing_payment) * _PERCENT_A_YEAR, annual_income)


def _combined_loan_to_value(
    loan_to_value: Quantity, amount: Decimal, liens: Decimal, value: Decimal
) -> Quantity | None:
    return _percent_of(amount + liens, value) if liens else loan_to_value


# For fields that a record may also state.
DEBT_TO_INCOME = Formula(("monthly_debt", "annual_income", "housing_payment"), _debt_to_income)
LOAN_TO_VALUE = Formula(("requested_amount", "property_value"), _percent_of)

# No record holds these.
DERIVED: Mapping[str, Declaration] = {
    "down_payment_ratio": Declaration(
        "percent",
        reason="insufficient_collateral",
        higher_is_better=True,
        formula=Formula(("down_payment", "property_value"), _percent_of),
    ),
    "loan_to_income": Declaration(
        "times",
        "loan-to-income",
        reason="insufficient_income",
        formula=Formula(("requested_amount", "annual_income"), divide),
        also_called=("lti",),
    ),
    "monthly_payment": Declaration(
        "money",
        reason="insufficient_income",
        formula=Formula(("requested_amount", "interest_rate", "term_months"), _payment),
        also_called=("emi",),
    ),
    "housing_payment": Declaration(
        "money",
        reason="insufficient_income",
        formula=Formula(
            ("monthly_payment", "monthly_housing_costs"), add, optional=("monthly_housing_costs",)
        ),
        also_called=("piti",),
        adds_nothing_without="monthly_housing_costs",
    ),
    "housing_ratio": Declaration(
        "percent",
        reason="insufficient_income",
        formula=Formula(("housing_payment", "annual_income"), _share_of_income),
        adds_nothing_without="monthly_housing_costs",
    ),
    "combined_loan_to_value": Declaration(
        "percent",
        "combined loan-to-value",
        reason="insufficient_collateral",
        formula=Formula(
            ("loan_to_value", "requested_amount", "other_liens", "property_value"),
            _combined_loan_to_value,
            optional=("other_liens", "property_value"),
        ),
        also_called=("cltv",),
        adds_nothing_without="other_liens",
    ),
    # These two need more than other facts, so `derivation` has their readers.
    "borrowers": Declaration("number", "number of borrowers", adds_nothing_without="co_borrowers"),
    "customer_exposure": Declaration("money", reason="amount_above_limit", also_called=("exposure",)),
}
