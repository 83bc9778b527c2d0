"""The types that an application's fields may have, and what each accepts."""

import math
import re
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, PlainValidator, StringConstraints, WithJsonSchema

from loandesk.domain.application.quantities import (
    means_no_value,
    read_date,
    read_percent_range,
    read_score,
    read_years,
)
from loandesk.domain.values import Json, ShortText, Storable, storable

MAX_NUMBER = 10**15
MAX_NOTES = 20_000
MAX_ATTRIBUTES = 100
MAX_ATTRIBUTE_TEXT = 200
ID_PATTERN = r"^[A-Za-z0-9._:-]{1,64}$"
ATTRIBUTE_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,63}")

AttributeValue = bool | int | float | str  # a date is ISO text


def _number(value: object, low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> int | float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("must be a number")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("must be a finite number")
    if not low <= value <= high:
        raise ValueError(f"must be between {low:,} and {high:,}")
    if 0 < abs(value) < 1e-6:
        raise ValueError("must be zero or at least 0.000001")
    return int(value) if value == int(value) else value


def _positive(value: object) -> int | float:
    number = _number(value)
    if number <= 0:
        raise ValueError("must be more than zero")
    return number


def _whole(low: int, high: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        number = _number(value, low, high)
        if not isinstance(number, int):
            raise ValueError("must be a whole number")
        return number

    return check


def _number_or_text(
    read: Callable[[str], object], low: float = -MAX_NUMBER, high: float = MAX_NUMBER
) -> Callable[[object], int | float | str]:
    def check(value: object) -> int | float | str:
        if not isinstance(value, str):
            return _number(value, low, high)
        if len(value) > 40:
            raise ValueError("must be at most 40 characters")
        read(value)
        return value.strip()

    return check


def _read_rate(text: str) -> None:
    rate = read_percent_range(text)
    for end in (rate.low, rate.high):
        if end.is_finite():
            _number(float(end), 0, 100)


def _date(given: object) -> str:
    return read_date(given if isinstance(given, str) else "").isoformat()


def _optional(check: Callable[[object], object], *types: Json) -> tuple[PlainValidator, WithJsonSchema]:
    def check_unless_blank(value: object) -> object:
        return None if _blank_to_none(value) is None else check(value)

    return PlainValidator(check_unless_blank), WithJsonSchema({"anyOf": [*types, {"type": "null"}]})


def _blank_to_none(value: object) -> object:
    return None if isinstance(value, str) and means_no_value(value) else value


def _not_blank(text: str) -> str:
    if means_no_value(text):
        raise ValueError("must not be empty")
    return text


def _currency(code: object) -> str:
    if not isinstance(code, str) or not re.fullmatch("[A-Za-z]{3}", code):
        raise ValueError("must be a three-letter ISO 4217 code, such as USD")
    return code.upper()


def _attributes(given: object) -> dict[str, AttributeValue] | None:
    if not isinstance(given, dict) or len(given) > MAX_ATTRIBUTES:
        raise ValueError(f"must be an object of at most {MAX_ATTRIBUTES} names and values")
    known = {}
    for name, value in given.items():
        if not isinstance(name, str) or not ATTRIBUTE_NAME.fullmatch(name):
            raise ValueError("names must start with a letter and hold up to 64 letters, digits and _")
        if _blank_to_none(value) is not None:
            try:
                known[name] = _attribute(value)
            except ValueError as error:
                raise ValueError(f"{name} {error}") from None
    return known or None


def _attribute(value: object) -> AttributeValue:
    if isinstance(value, str):
        if len(value) > MAX_ATTRIBUTE_TEXT:
            raise ValueError(f"must be at most {MAX_ATTRIBUTE_TEXT} characters")
        return storable(value.strip())
    if not isinstance(value, int | float):
        raise ValueError("must be a number, text, true or false")
    return value if isinstance(value, bool) else _number(value)


def _usable_in_a_url(applicant_id: str) -> str:
    if applicant_id in (".", ".."):
        raise ValueError("must not be . or .., which no URL can hold")
    return applicant_id


_NUMBER: Json = {"type": "number"}
_TEXT: Json = {"type": "string", "maxLength": 40}
_AT_LEAST_ZERO: Json = {"type": "number", "minimum": 0, "maximum": MAX_NUMBER}

ApplicantId = Annotated[
    str, StringConstraints(strict=True, pattern=ID_PATTERN), AfterValidator(_usable_in_a_url)
]
Amount = Annotated[int | float, PlainValidator(_positive), WithJsonSchema(_NUMBER | {"exclusiveMinimum": 0})]
Money = Annotated[int | float | None, *_optional(lambda value: _number(value, 0), _AT_LEAST_ZERO)]
Score = Annotated[int | float | str | None, *_optional(_number_or_text(read_score), _NUMBER, _TEXT)]
Percent = Annotated[int | float | str | None, *_optional(_number_or_text(read_percent_range), _NUMBER, _TEXT)]
Rate = Annotated[int | float | str | None, *_optional(_number_or_text(_read_rate, 0, 100), _NUMBER, _TEXT)]
Years = Annotated[int | float | str | None, *_optional(_number_or_text(read_years, 0, 100), _NUMBER, _TEXT)]
Term = Annotated[int | None, *_optional(_whole(1, 1200), {"type": "integer", "minimum": 1, "maximum": 1200})]
Age = Annotated[int | None, *_optional(_whole(0, 150), {"type": "integer", "minimum": 0, "maximum": 150})]
Currency = Annotated[str | None, *_optional(_currency, {"type": "string", "pattern": "^[A-Za-z]{3}$"})]
Date = Annotated[str | None, *_optional(_date, {"type": "string", "format": "date"})]
_ATTRIBUTE: Json = {
    "anyOf": [_NUMBER, {"type": "string", "maxLength": MAX_ATTRIBUTE_TEXT}, {"type": "boolean"}]
}
Attributes = Annotated[
    dict[str, AttributeValue] | None,
    *_optional(_attributes, {"type": "object", "additionalProperties": _ATTRIBUTE}),
]
LoanType = Annotated[ShortText, AfterValidator(_not_blank)]
Description = Annotated[ShortText | None, BeforeValidator(_blank_to_none)]
Notes = Annotated[str, StringConstraints(strict=True, max_length=MAX_NOTES), Storable]
