"""Turns a record into facts, and works out the facts that follow from them.

Each fact has its own reader, so that a backtest pays only for the facts that its policy names.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache, partial

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact, exactly, kind_of
from loandesk.domain.application.loans import monthly_payment
from loandesk.domain.application.quantities import MAX_SCORE, read_percent, read_score, read_years
from loandesk.domain.values import to_decimal

MIN_SCORE = Decimal(250)
NO_VALUE_RATIO = Decimal(999)

# Takes the application and the policy's assumed rate. None means unknown.
FactReader = Callable[[Applicant, Decimal | None], Fact | None]


def facts_of(applicant: Applicant, assumed_rate: Decimal | None = None) -> dict[str, Fact]:
    """Every known fact except those in the notes. A given ratio is used as given."""
    facts = {name: fact for name, read in _READERS.items() if (fact := read(applicant, assumed_rate))}
    for name, value in (applicant.attributes or {}).items():
        facts[ATTRIBUTE_PREFIX + name] = exactly(to_decimal(value))
    return facts


def reader_of(name: str) -> FactReader:
    return _READERS.get(name) or partial(_attribute, name.removeprefix(ATTRIBUTE_PREFIX))


def warnings_of(applicant: Applicant) -> list[str]:
    """Names the fields that hold a code for "no value"."""
    readings = (
        ("credit_score", _score(applicant.credit_score)),
        ("debt_to_income_ratio", _percent(applicant.debt_to_income_ratio)),
        ("loan_to_value", _percent(applicant.loan_to_value)),
    )
    return [
        f"The {kind_of(name).label} is a code for no value, or out of range, so it counts as unknown."
        for name, fact in readings
        if fact is None and getattr(applicant, name) is not None
    ]


# Scores and tenures take a few hundred values at most, so each is converted once.
@lru_cache(maxsize=1024)
def _score(given: float | str | None) -> Fact | None:
    fact = read_score(given) if isinstance(given, str) else _number(given)
    return fact if fact and fact.low >= MIN_SCORE and fact.high <= MAX_SCORE else None


@lru_cache(maxsize=1024)
def _years(given: float | str | None) -> Fact | None:
    return read_years(given) if isinstance(given, str) else _number(given)


# Ratios come with two decimals, so a large file repeats them too.
@lru_cache(maxsize=8192)
def _percent(given: float | str | None) -> Fact | None:
    if given is None:
        return None
    percent = read_percent(given) if isinstance(given, str) else to_decimal(given)
    return exactly(percent) if 0 <= percent < NO_VALUE_RATIO else None


def _number(given: float | None) -> Fact | None:
    return None if given is None else exactly(to_decimal(given))


def _attribute(name: str, applicant: Applicant, _: Decimal | None) -> Fact | None:
    return _number((applicant.attributes or {}).get(name))


def _ratio(part: float | None, whole: float | None, scale: int) -> Fact | None:
    if part is None or not whole:
        return None
    return exactly(to_decimal(part) * scale / to_decimal(whole), "derived")


def _loan_to_value(applicant: Applicant, _: Decimal | None) -> Fact | None:
    return _percent(applicant.loan_to_value) or _ratio(
        applicant.requested_amount, applicant.property_value, 100
    )


def _payment(applicant: Applicant, assumed_rate: Decimal | None) -> Fact | None:
    given = _percent(applicant.interest_rate)
    rate = given.low if given else assumed_rate
    if rate is None or not applicant.term_months:
        return None
    return exactly(
        monthly_payment(to_decimal(applicant.requested_amount), rate, applicant.term_months), "derived"
    )


def _debt_to_income(applicant: Applicant, assumed_rate: Decimal | None) -> Fact | None:
    if given := _percent(applicant.debt_to_income_ratio):
        return given
    debt, income = applicant.monthly_debt, applicant.annual_income
    if debt is None or not income or not (payment := _payment(applicant, assumed_rate)):
        return None
    return exactly((to_decimal(debt) + payment.low) * 1200 / to_decimal(income), "derived")


_READERS: Mapping[str, FactReader] = {
    "credit_score": lambda applicant, _: _score(applicant.credit_score),
    "stable_income_years": lambda applicant, _: _years(applicant.stable_income_years),
    "debt_to_income_ratio": _debt_to_income,
    "loan_to_value": _loan_to_value,
    "interest_rate": lambda applicant, _: _percent(applicant.interest_rate),
    "requested_amount": lambda applicant, _: _number(applicant.requested_amount),
    "annual_income": lambda applicant, _: _number(applicant.annual_income),
    "monthly_debt": lambda applicant, _: _number(applicant.monthly_debt),
    "property_value": lambda applicant, _: _number(applicant.property_value),
    "down_payment": lambda applicant, _: _number(applicant.down_payment),
    "term_months": lambda applicant, _: _number(applicant.term_months),
    "down_payment_ratio": lambda applicant, _: _ratio(applicant.down_payment, applicant.property_value, 100),
    "loan_to_income": lambda applicant, _: _ratio(applicant.requested_amount, applicant.annual_income, 1),
    "monthly_payment": _payment,
}
