"""What a decision's form starts from: the policy's terms, or the nearest ones that it would accept."""

from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.describing import in_unit
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.paths.levers import LENDERS_LEVERS
from loandesk.domain.review.result import Result
from loandesk.domain.review.scenarios.changes import changed
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.review.terms import Terms
from loandesk.domain.values import to_decimal

_TO_SEND = {
    "annual_income": "Proof of your income, such as recent pay slips or a tax return",
    "monthly_debt": "A list of your monthly payments on other loans and cards",
    "stable_income_years": "Proof of how long you have had your present income",
    "credit_score": "Your consent and the details that we need to get your credit report",
    "property_value": "Proof of the price or value of what secures the loan",
    "term_months": "The number of months over which you wish to repay",
}


class Offer(NamedTuple):
    terms: Terms
    conditions: tuple[str, ...]


def as_applied_for(evaluation: Evaluation) -> Offer:
    """A policy that isn't met offers no rate or limit, though its formulas may give one."""
    applicant, outputs = evaluation.applicant, evaluation.outputs if evaluation.status == "met" else {}
    most = _number(outputs.get("max_amount"))
    rates = (_number(outputs.get("interest_rate")), _number(applicant.interest_rate))
    terms = Terms.model_construct(
        amount=min(applicant.requested_amount, most) if most and most > 0 else applicant.requested_amount,
        interest_rate=next((rate for rate in rates if rate is not None), None),
        term_months=applicant.term_months,
    )
    return Offer(terms, tuple(each.text for each in evaluation.stipulations))


def counteroffer(reviewed: Evaluation, result: Result) -> Offer | None:
    """From the first path to approval that the lender can offer alone."""
    if reviewed.status == "met":
        offer = as_applied_for(reviewed)
        return offer if offer.terms.amount != reviewed.applicant.requested_amount else None
    for path in result.path_to_approval:
        values = {change.fact: change.to for change in path.changes}
        if values.keys() <= LENDERS_LEVERS:
            try:
                terms, conditions = as_applied_for(changed(reviewed, values, {}).evaluation)
            except Impossible:
                continue
            if "down_payment" in values:
                amount = in_unit("money", to_decimal(values["down_payment"]))
                conditions = (
                    f"A down payment of {reviewed.currency or ''} {amount}".replace("  ", " "),
                    *conditions,
                )
            return Offer(terms, conditions)
    return None


def still_needed(reviewed: Evaluation, result: Result) -> list[str]:
    """What the applicant can send for each missing fact. Nobody can send a ratio, so its parts stand in."""
    names = dict.fromkeys(part for name in result.missing for part in _unknown_parts(reviewed, name))
    return [
        _TO_SEND.get(name) or f"Details of the {reviewed.loan.declaration_of(name).label}" for name in names
    ]


def _unknown_parts(reviewed: Evaluation, name: str) -> list[str]:
    formula = reviewed.loan.declaration_of(name).formula
    if formula is None:
        return [] if name == "interest_rate" else [name]  # the rate is the lender's to give
    needed = (each for each in formula.inputs if each not in formula.optional)
    unknown = (each for each in needed if not isinstance(reviewed.values[each], Decimal))
    return [part for each in unknown for part in _unknown_parts(reviewed, each)]


def _number(value: object) -> int | float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
