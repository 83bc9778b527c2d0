"""A copy of the case with some of its facts changed. Nothing is stored."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal

from pydantic import ValidationError

from loandesk.agents.questions.tools import Changes, Refusal, numbers_in
from loandesk.agents.questions.wording import listed, shown, value_shown
from loandesk.agents.review.case import Case
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import is_shared
from loandesk.domain.application.co_borrower import CoBorrower
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.policy.paths.drafts import record_changes
from loandesk.domain.values import to_decimal

_BOUNDS: Mapping[str, tuple[Decimal | int, Decimal | int]] = {
    "credit_score": (MIN_SCORE, MAX_SCORE),
    "debt_to_income_ratio": (0, 998),
    "loan_to_value": (0, 998),
}


def changed(case: Case, changes: Changes) -> Case:
    """Raises Refusal for a value that no record could hold."""
    if not changes:
        return case
    loan = case.evaluation.loan
    for name, value in numbers_in(changes).items():
        label = case.trace.label(name)
        if name in loan.definitions:
            raise Refusal(f"The policy works out the {label} itself, so a question can't set it.")
        if name in _BOUNDS and not _BOUNDS[name][0] <= value <= _BOUNDS[name][1]:
            raise Refusal(f"The {label} must be between {_BOUNDS[name][0]} and {_BOUNDS[name][1]}.")
    try:
        applicant = Applicant.model_validate(
            case.applicant.record() | record_changes(case.applicant, loan, changes)
        )
    except ValidationError as error:
        fault = error.errors()[0]
        label = case.trace.label(str(fault["loc"][0]))
        raise Refusal(f"The {label} {fault['msg'].removeprefix('Value error, ')}.") from None
    return replace(case, applicant=applicant)


def at_the_same_price(case: Case, changes: Changes) -> Changes:
    """Whoever borrows less for the same property puts more down, and the other way round."""
    numbers = numbers_in(changes)
    moved = numbers.keys() & {"requested_amount", "down_payment", "property_value"}
    value, down = _given(case, "property_value"), _given(case, "down_payment")
    if not value:
        return changes
    amount = to_decimal(case.applicant.requested_amount)
    if moved == {"down_payment"}:
        price = value if down is None else amount + down
        return {**changes, "requested_amount": price - numbers["down_payment"]}
    if moved == {"requested_amount"} and down is not None:
        return {**changes, "down_payment": max(Decimal(0), amount + down - numbers["requested_amount"])}
    return changes


def _given(case: Case, name: str) -> Decimal | None:
    """By the record, or else by the notes."""
    if (recorded := getattr(case.applicant, name)) is not None:
        return to_decimal(recorded)
    fact = case.evidence.get(name)
    return fact.low if fact and fact.is_exact else None


def without_stated_ratios(case: Case) -> Case:
    """So that the ratios are worked out from the amounts."""
    applicant = case.applicant.model_copy(update={"debt_to_income_ratio": None, "loan_to_value": None})
    return replace(case, applicant=applicant)


def supposing(case: Case, changes: Changes) -> str:
    """`With the credit score at 760`."""
    parts = []
    for name, value in changes.items():
        at = "at" if isinstance(value, Decimal) else "set to"
        parts.append(f"the {_label(case, name)} {at} {shown(case, name, value)}")
    return f"With {listed(parts)}"


def whose_figures(case: Case, changes: Changes) -> list[str]:
    """With several borrowers, "the income" could be anyone's, or the sum. `case` has the changes."""
    personal = {name: value for name, value in changes.items() if _is_personal(case, name)}
    if not personal:
        return []
    own = [f"{case.trace.label(name)} to {shown(case, name, value)}" for name, value in personal.items()]
    said = f"This changes only the first borrower's {listed(own)}, and no other borrower's figure."
    return [" ".join([said, *_combined(case, personal)])]


def _combined(case: Case, changes: Changes) -> Iterator[str]:
    rule = case.evaluation.loan.score_rule
    for name in changes:
        if is_shared(case.applicant, name, rule):
            how = rule if name == "credit_score" else "combined"
            yield f"The borrowers' {how} {case.trace.label(name)} is then {value_shown(case, name)}."


def _is_personal(case: Case, name: str) -> bool:
    return bool(case.applicant.co_borrowers) and name in CoBorrower.model_fields


def _label(case: Case, name: str) -> str:
    return ("first borrower's " if _is_personal(case, name) else "") + case.trace.label(name)
