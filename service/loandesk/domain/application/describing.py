"""A fact's value in words, for people and for models."""

from collections.abc import Collection, Mapping
from datetime import date
from decimal import Decimal

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.application.facts import Fact, Value
from loandesk.domain.application.ranges import Range, settled

_SUFFIXES: Mapping[Unit, str] = {"percent": "%", "years": " years", "months": " months", "times": " times"}
_MOST_PLACES = 12


def describe_value(name: str, value: Decimal, places: int = 2) -> str:
    """For people: `38%`, `2 years`, `4,500,000`."""
    return in_unit(declaration_of(name).unit, value, places)


def describe(name: str, fact: Fact | None, limits: Collection[Decimal] = ()) -> str:
    return describe_as(declaration_of(name), fact and fact.value, limits)


def describe_as(declared: Declaration, value: Value, limits: Collection[Decimal] = ()) -> str:
    """A number is never rounded onto or past one of the `limits`: beside `< 30%`, 29.998% stays 29.998%."""
    if value is None:
        return "unknown"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    unit = declared.unit
    if declared.is_share:
        unit, value, limits = "percent", value * 100, [limit * 100 for limit in limits]
    if isinstance(value, Range):
        return _range(unit, value, limits)
    is_a_rate = unit == "percent" and value.normalize().as_tuple().exponent == -3  # such as 6.125%
    return in_unit(unit, value, 3 if is_a_rate else _places(value, limits))


def in_unit(unit: Unit, value: Decimal, places: int = 2) -> str:
    suffix = _SUFFIXES.get(unit, "")
    return _digits(value, unit, places) + (suffix.rstrip("s") if value == 1 and unit != "times" else suffix)


def _digits(value: Decimal, unit: Unit, places: int) -> str:
    if unit == "date":
        return date.fromordinal(int(value)).isoformat()
    grouped = unit == "money" or abs(value) >= 10_000  # and so not a year
    digits = f"{value:z{',' if grouped else ''}.{places}f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _places(value: Decimal, limits: Collection[Decimal]) -> int:
    others = [limit for limit in limits if settled(limit) != settled(value)]
    for places in range(2, _MOST_PLACES):
        shown = Decimal(f"{value:.{places}f}")
        if all(shown.compare(limit) == value.compare(limit) for limit in others):
            return places
    return _MOST_PLACES


def _range(unit: Unit, value: Range, limits: Collection[Decimal]) -> str:
    def end(number: Decimal) -> str:
        return in_unit(unit, number, _places(number, limits))

    if not value.high.is_finite():
        if not value.low.is_finite():
            return "unknown"
        return f"over {end(value.low)}" if value.low_exclusive else f"{end(value.low)} or more"
    high = f"under {end(value.high)}" if value.high_exclusive else end(value.high)
    if not value.low.is_finite() or (value.high_exclusive and not value.low):
        return high if value.high_exclusive else f"{high} or less"
    low = _digits(value.low, unit, _places(value.low, limits))
    return f"{'over ' if value.low_exclusive else ''}{low} to {high}"
