"""A fact's value in words, for people and for models."""

from collections.abc import Mapping
from decimal import Decimal

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.facts import UNBOUNDED, Fact
from loandesk.domain.values import to_number

_SUFFIXES: Mapping[Unit, str] = {"percent": "%", "years": " years", "months": " months", "times": " times"}


def _digits(value: Decimal, unit: Unit, places: int) -> str:
    number = to_number(Decimal(f"{value:.{places}f}"))
    return f"{number:,}" if unit == "money" else str(number)


def describe_value(name: str, value: Decimal, places: int = 2) -> str:
    """For people: `38%`, `2 years`, `4,500,000`."""
    unit = declaration_of(name).unit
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
    return f"{_digits(fact.low, declaration_of(name).unit, 2)} to {describe_value(name, fact.high)}"
