"""The answers as the person is asked to confirm them."""

from collections.abc import Iterator

from pydantic import ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.describing import describe_value
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intakes import Detail
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.policy import TIER, LoanPolicy, Policy
from loandesk.domain.values import Json
from loandesk.reading.intake_chat.replies import shown

_RATIO = "debt_to_income_ratio"
_NOT_THEIRS_TO_SEE = (TIER, "customer_exposure")


def details(answers: Answers, currency: str | None) -> Iterator[Detail]:
    values, listed = answers.with_down_payment, answers.listed
    for key, topic in answers.topics.items():
        if key in listed or (key in values and key != "currency"):
            text = shown(key, answers, currency) if key in values else None
            yield Detail(
                field=key,
                label=topic.label + " (worked out)" * (key in values and key not in answers.values),
                text=text or ("Not given" if key in answers.unknown else None),
                editable=True,
                hint=topic.hint,
            )


def debt_ratio(record: Json, policy: Policy, circumstances: Circumstances) -> Iterator[Detail]:
    """As a review would work it out, with a label that says what it counts. Or not at all."""
    try:
        applicant = Applicant.model_validate(record | {_RATIO: None})
    except ValidationError:  # it isn't an application yet
        return
    evaluation = evaluate(policy, applicant, circumstances=circumstances)
    loan, ratio = evaluation.loan, evaluation.facts.get(_RATIO)
    is_priced = applicant.interest_rate is None and loan.prices_rate
    if not ratio or not ratio.is_exact or _rests_on_the_lenders(loan, is_priced):
        return
    rate = "an estimated" if is_priced else "an assumed" if applicant.interest_rate is None else "the loan's"
    counts = [
        *(["all borrowers"] if applicant.co_borrowers else []),
        *(["with housing costs"] if applicant.monthly_housing_costs else []),
        f"at {rate} rate",
    ]
    text = describe_value(_RATIO, ratio.low, places=1)
    yield Detail(field=_RATIO, label=f"Debt-to-income ({', '.join(counts)})", text=text)


def _rests_on_the_lenders(loan: LoanPolicy, is_priced: bool) -> bool:
    """The ratio gives the rate away, and the rate would give away the tier or the fact that set it."""
    behind = loan.behind([_RATIO], lambda name: name != "interest_rate" or is_priced)
    return _RATIO in loan.declarations or any(
        name in _NOT_THEIRS_TO_SEE or loan.is_own_fact(name) or name.startswith(ATTRIBUTE_PREFIX)
        for name in behind
    )
