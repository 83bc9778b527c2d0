"""A copy of the case with some of its facts changed. Nothing is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from pydantic import ValidationError

from loandesk.agents.questions.tools import Refusal
from loandesk.agents.review.case import Case
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe_value
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.quantities import MAX_SCORE, MIN_SCORE
from loandesk.domain.values import to_decimal, to_number

Changes = Mapping[str, Decimal]

_BOUNDS: Mapping[str, tuple[Decimal | int, Decimal | int]] = {
    "credit_score": (MIN_SCORE, MAX_SCORE),
    "debt_to_income_ratio": (0, 998),
    "loan_to_value": (0, 998),
}


def changed(case: Case, changes: Changes) -> Case:
    """Raises Refusal for a value that no record could hold."""
    record = case.applicant.record()
    for name, value in changes.items():
        if name in _BOUNDS and not _BOUNDS[name][0] <= value <= _BOUNDS[name][1]:
            raise Refusal(
                f"The {declaration_of(name).label} must be between {_BOUNDS[name][0]} and {_BOUNDS[name][1]}."
            )
        if name.startswith(ATTRIBUTE_PREFIX):
            own = {name.removeprefix(ATTRIBUTE_PREFIX): to_number(value)}
            record["attributes"] = record.get("attributes", {}) | own
        else:
            record[name] = to_number(value)
    try:
        applicant = Applicant.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        label = declaration_of(str(fault["loc"][0])).label
        raise Refusal(f"The {label} {fault['msg'].removeprefix('Value error, ')}.") from None
    return replace(case, applicant=applicant)


def at_the_same_price(case: Case, changes: Changes) -> Changes:
    """Whoever borrows less for the same property puts more down, and the other way round."""
    applicant, moved = case.applicant, changes.keys() & {"requested_amount", "down_payment", "property_value"}
    if not applicant.property_value:
        return changes
    amount = to_decimal(applicant.requested_amount)
    down = None if applicant.down_payment is None else to_decimal(applicant.down_payment)
    if moved == {"down_payment"}:
        price = to_decimal(applicant.property_value) if down is None else amount + down
        return {**changes, "requested_amount": price - changes["down_payment"]}
    if moved == {"requested_amount"} and down is not None:
        return {**changes, "down_payment": max(Decimal(0), amount + down - changes["requested_amount"])}
    return changes


def without_stated_ratios(case: Case) -> Case:
    """So that the ratios are worked out from the amounts."""
    applicant = case.applicant.model_copy(update={"debt_to_income_ratio": None, "loan_to_value": None})
    return replace(case, applicant=applicant)


def shown(case: Case, name: str, value: Decimal) -> str:
    """`INR 4,500,000`, `8.125%`, `20 years (240 months)`."""
    if name == "term_months" and value > 12 and not value % 12:
        return f"{to_number(value / 12)} years ({describe_value(name, value)})"
    if declaration_of(name).unit != "money":
        return describe_value(name, value, places=3 if name == "interest_rate" else 2)
    amount = f"{value:,.2f}".removesuffix(".00")
    currency = case.evaluation.currency
    return f"{currency} {amount}" if currency else amount


def supposing(case: Case, changes: Changes) -> str:
    """`With the credit score at 760`."""
    parts = [
        f"the {declaration_of(name).label} at {shown(case, name, value)}" for name, value in changes.items()
    ]
    return f"With {listed(parts)}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
