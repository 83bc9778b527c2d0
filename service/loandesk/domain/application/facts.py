"""A numeric fact is a range with a source. An unknown fact is simply absent."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.reasons import ReasonCode
from loandesk.domain.values import to_number

Source = Literal["record", "derived", "notes"]
Unit = Literal["points", "percent", "years", "months", "money", "times", "number"]

UNBOUNDED = Decimal("Infinity")
ATTRIBUTE_PREFIX = "attributes."


class Fact(NamedTuple):
    low: Decimal
    high: Decimal  # UNBOUNDED for "10+ years"
    high_exclusive: bool = False
    source: Source = "record"
    quote: str | None = None

    @property
    def is_exact(self) -> bool:
        return self.low == self.high


Facts = Mapping[str, Fact]


def exactly(value: Decimal, source: Source = "record") -> Fact:
    return Fact(value, value, False, source)


class FactKind(NamedTuple):
    label: str
    unit: Unit
    reason: ReasonCode  # for a failed condition that names no reason of its own


# Age is missing on purpose: no policy may rest on it.
FACT_KINDS: Mapping[str, FactKind] = {
    "credit_score": FactKind("credit score", "points", "credit_score_below_minimum"),
    "debt_to_income_ratio": FactKind("debt-to-income ratio", "percent", "excessive_obligations"),
    "stable_income_years": FactKind("stable income", "years", "length_of_employment"),
    "requested_amount": FactKind("requested amount", "money", "amount_above_limit"),
    "annual_income": FactKind("annual income", "money", "insufficient_income"),
    "monthly_debt": FactKind("monthly debt", "money", "excessive_obligations"),
    "property_value": FactKind("property value", "money", "insufficient_collateral"),
    "down_payment": FactKind("down payment", "money", "insufficient_collateral"),
    "loan_to_value": FactKind("loan-to-value", "percent", "insufficient_collateral"),
    "interest_rate": FactKind("interest rate", "percent", "other"),
    "term_months": FactKind("term", "months", "other"),
    "monthly_payment": FactKind("monthly payment", "money", "insufficient_income"),
    "loan_to_income": FactKind("loan-to-income", "times", "insufficient_income"),
    "down_payment_ratio": FactKind("down payment ratio", "percent", "insufficient_collateral"),
}

_SUFFIXES: Mapping[Unit, str] = {"percent": "%", "years": " years", "months": " months", "times": " times"}


def kind_of(name: str) -> FactKind:
    return FACT_KINDS.get(name) or FactKind(
        name.removeprefix(ATTRIBUTE_PREFIX).replace("_", " "), "number", "other"
    )


def _digits(value: Decimal, unit: Unit, places: int) -> str:
    number = to_number(Decimal(f"{value:.{places}f}"))
    return f"{number:,}" if unit == "money" else str(number)


def describe_value(name: str, value: Decimal, places: int = 2) -> str:
    """For people: `38%`, `2 years`, `4,500,000`."""
    unit = kind_of(name).unit
    suffix = _SUFFIXES.get(unit, "")
    return _digits(value, unit, places) + (suffix.rstrip("s") if value == 1 and unit != "times" else suffix)


def describe(name: str, fact: Fact | None) -> str:
    if fact is None:
        return "unknown"
    if fact.is_exact:
        return describe_value(name, fact.low)
    if fact.high == UNBOUNDED:
        return f"{describe_value(name, fact.low)} or more"
    if fact.high_exclusive and not fact.low:
        return f"under {describe_value(name, fact.high)}"
    return f"{_digits(fact.low, kind_of(name).unit, 2)} to {describe_value(name, fact.high)}"
