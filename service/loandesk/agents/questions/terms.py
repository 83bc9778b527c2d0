"""The rate and the term at which the calculator works out a payment."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from loandesk.agents.questions.parts import Refusal
from loandesk.agents.review.case import Case
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.loans import loan_type_key, monthly_payment
from loandesk.domain.application.ranges import Quantity, ends, spanning
from loandesk.domain.policy.policy import PRICED_RATE
from loandesk.domain.review.scenarios.wording import shown
from loandesk.domain.values import to_decimal

USUAL_HOME_TERM = 240
USUAL_OTHER_TERM = 60

_HIGHEST_RATE = 100


class Terms(NamedTuple):
    case: Case  # with any term that was assumed, since the policy may price by it
    rate: Quantity
    months: int
    words: str  # they own up to whatever was assumed

    @property
    def amount(self) -> Decimal:
        return to_decimal(self.case.applicant.requested_amount)

    @property
    def payment(self) -> Quantity:
        return spanning(monthly_payment(self.amount, rate, self.months) for rate, _ in ends(self.rate))


def usual_term(case: Case) -> int:
    return USUAL_HOME_TERM if loan_type_key(case.applicant.loan_type) == "home" else USUAL_OTHER_TERM


def terms_of(case: Case) -> Terms:
    """Raises Refusal when there is no rate to work with."""
    months, over = case.applicant.term_months, "over"
    if months is None:
        months, over = usual_term(case), "over an assumed term of"
        case = replace(case, applicant=case.applicant.model_copy(update={"term_months": months}))
    evaluation = case.evaluation
    fact, rate = evaluation.facts.get("interest_rate"), evaluation.values[RATE_IN_FORCE]
    is_stated = fact is not None and fact.source == "record"
    is_priced = not is_stated and evaluation.loan.prices_rate
    if is_priced and case.view.withheld.value([PRICED_RATE]):
        raise Refusal("The policy's rate rests on age, so it isn't shown. Ask again with a rate.")
    if is_priced and rate is None:
        raise Refusal("The policy can't price this loan from what is known. Ask again with a rate.")
    if not isinstance(rate, Quantity):
        raise Refusal("Neither the application nor the policy gives an interest rate. Ask again with one.")
    at = shown(case.evaluation, "interest_rate", rate)
    if not all(0 <= end <= _HIGHEST_RATE for end, _ in ends(rate)):
        raise Refusal(f"The interest rate is {at}, which gives no payment. Ask again with a rate.")
    whose = "" if is_stated else "the policy's rate of " if is_priced else "the policy's assumed rate of "
    words = f"at {whose}{at} {over} {shown(case.evaluation, 'term_months', Decimal(months))}"
    return Terms(case, rate, months, words)


def money(case: Case, amount: Quantity) -> str:
    return shown(case.evaluation, "requested_amount", amount)
