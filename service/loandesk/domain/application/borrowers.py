"""The facts of several borrowers, taken together. What one leaves out widens the answer to a range."""

from decimal import Decimal
from typing import Any, Literal

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.given import field_converter, is_no_score_code
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.application.ranges import UNBOUNDED, ZERO, Quantity, Range, divide, greatest, least
from loandesk.domain.values import to_decimal

ScoreRule = Literal["lowest", "highest", "average", "first"]
SHARED_FACTS = ("annual_income", "monthly_debt", "credit_score")

_ANY_AMOUNT = Range(ZERO, UNBOUNDED)
_ANY_SCORE = Range(MIN_SCORE, MAX_SCORE)
_read_score = field_converter("points")


def given_by_each(applicant: Applicant, name: str) -> list[Any]:
    """The first borrower's comes first."""
    given = [getattr(applicant, name)]
    for other in applicant.co_borrowers or ():
        given.append(getattr(other, name))
    return given


def is_shared(applicant: Applicant, name: str, rule: ScoreRule) -> bool:
    return bool(applicant.co_borrowers) and name in SHARED_FACTS and (name, rule) != ("credit_score", "first")


def counted_scores(applicant: Applicant, rule: ScoreRule) -> list[Any]:
    """As they are given."""
    return given_by_each(applicant, "credit_score")[: 1 if rule == "first" else None]


def shared_value(applicant: Applicant, name: str, rule: ScoreRule) -> Quantity | None:
    given = given_by_each(applicant, name)
    if name == "credit_score":
        return _score(given, rule)
    if None not in given and type(whole := sum(given)) is int:
        return Decimal(whole)
    total: Quantity = ZERO
    for amount in given:
        total += _ANY_AMOUNT if amount is None else to_decimal(amount)
    return None if given.count(None) == len(given) else total


def _score(given: list[Any], rule: ScoreRule) -> Quantity | None:
    scores: list[Any] = []
    any_known = False
    for each in given:
        if not is_no_score_code(each):  # someone for whom the bureau has no score is left out, as lenders do
            score = None if each is None else _read_score(each)
            scores.append(score or _ANY_SCORE)
            any_known = any_known or score is not None
    if not any_known:
        return None
    if rule == "average":
        return divide(sum(scores, ZERO), Decimal(len(scores)))
    return least(scores) if rule == "lowest" else greatest(scores)
