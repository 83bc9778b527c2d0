"""What a decision's form starts from: the policy's terms, or the nearest ones that it would accept."""

from typing import NamedTuple

from loandesk.domain.application.describing import in_unit
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.paths.levers import LENDERS_LEVERS
from loandesk.domain.review.result import Result
from loandesk.domain.review.scenarios.changes import changed
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.review.terms import Terms
from loandesk.domain.values import to_decimal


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
    """The missing facts, in words."""
    labels = (reviewed.loan.declaration_of(name).label for name in result.missing)
    return [label[:1].upper() + label[1:] for label in labels]


def _number(value: object) -> int | float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
