"""The rate and the term at which the calculator works out a payment."""

from decimal import Decimal
from typing import NamedTuple

from loandesk.agents.questions.scenario import changed
from loandesk.agents.questions.tools import Refusal
from loandesk.agents.questions.wording import shown
from loandesk.agents.review.case import Case
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.loans import loan_type_key, monthly_payment
from loandesk.domain.application.ranges import Quantity, ends, spanning
from loandesk.domain.policy.policy import PRICED_RATE
from loandesk.domain.values import to_decimal

USUAL_HOME_TERM = Decimal(240)
USUAL_OTHER_TERM = Decimal(60)

_HIGHEST_RATE = 100


class Terms(NamedTuple):
    case: Case  # with any term that was assumed, since the policy may price by it
    rate: Quantity
    months: int
    is_priced: bool  # by the policy
    words: str  # they own up to whatever was assumed

    @property
    def amount(self) -> Decimal:
        return to_decimal(self.case.applicant.requested_amount)

    @property
    def payment(self) -> Quantity:
        return spanning(monthly_payment(self.amount, rate, self.months) for rate, _ in ends(self.rate))


def terms_of(case: Case) -> Terms:
    """Raises Refusal when there is no rate to work with."""
    months, over = case.applicant.term_months, "over"
    if months is None:
        is_home = loan_type_key(case.applicant.loan_type) == "home"
        months, over = int(USUAL_HOME_TERM if is_home else USUAL_OTHER_TERM), "over an assumed term of"
        case = changed(case, {"term_months": Decimal(months)})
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
    at = shown(case, "interest_rate", rate)
    if not all(0 <= end <= _HIGHEST_RATE for end, _ in ends(rate)):
        raise Refusal(f"The interest rate is {at}, which gives no payment. Ask again with a rate.")
    whose = "" if is_stated else "the policy's rate of " if is_priced else "the policy's assumed rate of "
    words = f"at {whose}{at} {over} {shown(case, 'term_months', Decimal(months))}"
    return Terms(case, rate, int(months), is_priced, words)


def money(case: Case, amount: Quantity) -> str:
    return shown(case, "requested_amount", amount)
