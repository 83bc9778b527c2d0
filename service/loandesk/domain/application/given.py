"""Turns what a record gives into the value that rules compute with."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact, Value
from loandesk.domain.application.field_types import AttributeValue
from loandesk.domain.application.quantities import (
    MAX_SCORE,
    MIN_SCORE,
    read_date,
    read_percent_range,
    read_score,
    read_years,
)
from loandesk.domain.application.ranges import Quantity
from loandesk.domain.values import to_decimal

_NO_VALUE_RATIO = 999
# What bureaus send for a person with no file, or too thin a one.
_NO_SCORE_CODES = frozenset({*range(-1, 6), 999, *range(9000, 9005), 9999})
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,9})?")
_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


@lru_cache(maxsize=4096)
def choice_key(text: str) -> str:
    """`Second home`, `second-home` and `second_home` are one value, but `A-` is not `A`."""
    return re.sub(r"(?<=[^\W_])[\s_-]+(?=[^\W_])", "_", text.strip().casefold())


def yes_or_no(given: AttributeValue) -> bool | None:
    return _YES_OR_NO.get(str(given).lower())


def _fact(given: float | str, read: Callable[[str], Fact | None]) -> Fact | None:
    return read(given) if isinstance(given, str) else Fact.of(to_decimal(given))


@lru_cache(maxsize=1024)
def is_no_score_code(given: float | str | None) -> bool:
    if given is None:
        return False
    fact = _fact(given, read_score)
    return fact is None or (fact.is_exact and fact.low in _NO_SCORE_CODES)


# Scores and tenures take a few hundred values at most, so each is converted once.
@lru_cache(maxsize=1024)
def _score(given: float | str) -> Quantity | None:
    fact = _fact(given, read_score)
    return fact.value if fact and fact.low >= MIN_SCORE and fact.high <= MAX_SCORE else None


@lru_cache(maxsize=1024)
def _years(given: float | str) -> Quantity:
    return read_years(given).value if isinstance(given, str) else to_decimal(given)


# Ratios come with two decimals, so a large file repeats them too.
@lru_cache(maxsize=8192)
def _percent(given: float | str) -> Quantity | None:
    if not isinstance(given, str):
        return to_decimal(given) if 0 <= given < _NO_VALUE_RATIO else None
    fact = read_percent_range(given)
    return fact.value if 0 <= fact.low < _NO_VALUE_RATIO else None


@lru_cache(maxsize=4096)
def day_number(text: str) -> Decimal:
    return Decimal(read_date(text).toordinal())


_FIELD_CONVERTERS: Mapping[Unit, Callable[[Any], Value]] = {
    "points": _score,
    "years": _years,
    "percent": _percent,
    "date": day_number,
    "text": choice_key,
}


def field_converter(unit: Unit) -> Callable[[Any], Value]:
    """For a built-in field, which has been validated. It gives None for a code that means "no value"."""
    return _FIELD_CONVERTERS.get(unit, to_decimal)


def own_converter(name: str, declared: Declaration) -> Callable[[AttributeValue], Value]:
    """For one of the lender's facts, where a record may hold anything. It gives None for another type."""
    if name.startswith(ATTRIBUTE_PREFIX):  # with no declaration, true and false count as 1 and 0
        return lambda given: Decimal(given) if isinstance(given, bool) else own_value(declared, given)
    return partial(own_value, declared)


def own_value(declared: Declaration, given: AttributeValue) -> Value:
    unit = declared.unit
    if unit == "yes_no":
        return given if isinstance(given, bool) else yes_or_no(given)
    if unit == "choice":
        return _choices_by_key(declared).get(choice_key(str(given)))
    if isinstance(given, str):
        return _own_text(unit, given)
    return None if isinstance(given, bool) or unit == "date" else to_decimal(given)


@lru_cache(maxsize=1024)
def _choices_by_key(declared: Declaration) -> dict[str, str]:
    return {choice_key(choice): choice for choice in declared.choices}


def _own_text(unit: Unit, text: str) -> Quantity | None:
    try:
        if unit == "date":
            return day_number(text)
        if _PLAIN_NUMBER.fullmatch(text):
            return Decimal(text)
        if unit == "percent":
            return read_percent_range(text).value
        if unit == "years":
            return read_years(text).value
    except ValueError:
        pass
    return None
