"""The figures of a loan that people ask for, some of which no policy names."""

from collections.abc import Collection
from decimal import Decimal

from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.loans import monthly_payment
from loandesk.domain.application.ranges import ZERO, Quantity, ends, spanning
from loandesk.domain.policy.evaluator import Evaluation, Reported, reported
from loandesk.domain.review.scenarios.wording import label_of, listed
from loandesk.domain.values import to_decimal

TOTAL_INTEREST = "total_interest"
MAIN_FIGURES = ("monthly_payment", "debt_to_income_ratio", "loan_to_value", "loan_to_income")


def metrics_of(evaluation: Evaluation) -> dict[str, Reported]:
    figures = {name: evaluation.reported(name) for name in MAIN_FIGURES}
    return figures | {TOTAL_INTEREST: reported(total_interest(evaluation), "money")}


def lacking(evaluation: Evaluation, names: Collection[str]) -> str:
    """The labels of the unknown facts that keep these from being worked out. Empty if there are none."""
    loan, values, found = evaluation.loan, evaluation.values, {}

    def is_unknown(name: str) -> bool:
        return (
            name in evaluation.plan.readers
            and values[RATE_IN_FORCE if name == "interest_rate" else name] is None
        )

    optional = {
        each for declared in FACT_KINDS.values() if declared.formula for each in declared.formula.optional
    }
    for name in loan.behind(names, is_unknown):
        is_needed = name in names or name == "property_value" or name not in optional
        if is_unknown(name) and is_needed and not list(loan.inputs_of(name)):
            found[name] = label_of(evaluation, name)
    return listed(list(found.values()))


def total_interest(evaluation: Evaluation) -> Quantity | None:
    applicant, payment = evaluation.applicant, evaluation.values["monthly_payment"]
    if not isinstance(payment, Quantity) or (months := applicant.term_months) is None:
        return None
    amount = to_decimal(applicant.requested_amount)
    # Without interest, the payment's rounding must not pass for some.
    free = monthly_payment(amount, ZERO, months)
    return spanning(ZERO if each <= free else round(each * months - amount, 0) for each, _ in ends(payment))


def balance_after(amount: Decimal, annual_rate_percent: Decimal, term_months: int, paid: int) -> Decimal:
    """What is still owed once `paid` payments have been made on time, to the nearest whole unit."""
    if paid >= term_months:
        return ZERO
    rate, payment = annual_rate_percent / 1200, monthly_payment(amount, annual_rate_percent, term_months)
    growth = (1 + rate) ** paid
    repaid = payment * (growth - 1) / rate if rate else payment * paid
    return max(round(amount * growth - repaid, 0), ZERO)
