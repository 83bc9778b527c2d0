"""Turns a record into facts, and works out the facts that follow from them."""

from decimal import Decimal

from loandesk.domain.applicant import Applicant
from loandesk.domain.facts import ATTRIBUTE_PREFIX, Fact, exactly, kind_of
from loandesk.domain.loans import monthly_payment
from loandesk.domain.quantities import MAX_SCORE, read_percent, read_score, read_years
from loandesk.domain.values import to_decimal

MIN_SCORE = Decimal(250)
NO_VALUE_RATIO = Decimal(999)
_PLAIN_NUMBERS = (
    "requested_amount",
    "annual_income",
    "monthly_debt",
    "property_value",
    "down_payment",
    "term_months",
)
_PERCENTAGES = ("debt_to_income_ratio", "loan_to_value", "interest_rate")


def facts_of(applicant: Applicant, assumed_rate: Decimal | None = None) -> dict[str, Fact]:
    """Every known fact except those in the notes. A given ratio is used as given."""
    facts = _recorded(applicant)
    for name, value in _derived(facts, assumed_rate).items():
        facts.setdefault(name, exactly(value, "derived"))
    return facts


def warnings_of(applicant: Applicant) -> list[str]:
    """Names the fields that hold a code for "no value"."""
    known = _recorded(applicant)
    return [
        f"The {kind_of(name).label} is a code for no value, or out of range, so it counts as unknown."
        for name in ("credit_score", *_PERCENTAGES)
        if getattr(applicant, name) is not None and name not in known
    ]


def _recorded(applicant: Applicant) -> dict[str, Fact]:
    facts: dict[str, Fact] = {}
    if (score := applicant.credit_score) is not None:
        fact = read_score(score) if isinstance(score, str) else exactly(to_decimal(score))
        if fact and fact.low >= MIN_SCORE and fact.high <= MAX_SCORE:
            facts["credit_score"] = fact
    if (years := applicant.stable_income_years) is not None:
        facts["stable_income_years"] = (
            read_years(years) if isinstance(years, str) else exactly(to_decimal(years))
        )
    for name in _PERCENTAGES:
        if (given := getattr(applicant, name)) is not None:
            percent = read_percent(given) if isinstance(given, str) else to_decimal(given)
            if 0 <= percent < NO_VALUE_RATIO:
                facts[name] = exactly(percent)
    for name in _PLAIN_NUMBERS:
        if (given := getattr(applicant, name)) is not None:
            facts[name] = exactly(to_decimal(given))
    for name, value in (applicant.attributes or {}).items():
        facts[ATTRIBUTE_PREFIX + name] = exactly(to_decimal(value))
    return facts


def _derived(facts: dict[str, Fact], assumed_rate: Decimal | None) -> dict[str, Decimal]:
    known = {name: fact.low for name, fact in facts.items()}
    amount = known["requested_amount"]
    income, value = known.get("annual_income"), known.get("property_value")
    rate, term = known.get("interest_rate", assumed_rate), known.get("term_months")
    derived = {}
    if value:
        derived["loan_to_value"] = amount * 100 / value
        if "down_payment" in known:
            derived["down_payment_ratio"] = known["down_payment"] * 100 / value
    if income:
        derived["loan_to_income"] = amount / income
    if rate is not None and term:
        payment = derived["monthly_payment"] = monthly_payment(amount, rate, int(term))
        if income and "monthly_debt" in known:
            derived["debt_to_income_ratio"] = (known["monthly_debt"] + payment) * 1200 / income
    return derived
