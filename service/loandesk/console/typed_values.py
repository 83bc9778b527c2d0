"""One value as a form shows it, and what is typed back as a value."""

import json
import re
from contextlib import suppress

from loandesk.console.filters import number
from loandesk.console.typed_money import Amounts
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.field_types import AttributeValue
from loandesk.domain.application.given import own_value
from loandesk.domain.values import Json, to_number
from loandesk.importing.numbers import read_quantity

_LINE_BREAK = re.compile(r"\r\n?")
_DIGITS = re.compile(r"-?[\d.,\s]+")
_ANSWERS = {"true": True, "false": False}
_WANTED = {
    "choice": "must be one of the policy's values",
    "yes_no": "must be yes or no",
    "date": "must be a date that exists, written as 2026-03-31",
    "percent": "must be a percentage, such as 25, or a range, such as 20%-<30%",
    "years": "must be a number of years, or text such as 10+ years or 18 months",
}


def with_plain_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def text_of(value: object) -> str:
    """As browsers hold it: a one-line field drops line breaks."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return number(value)
    return with_plain_breaks(str(value or "")).replace("\n", "")


def read_field(declared: Declaration, text: str) -> int | float | str:
    """Whatever isn't a plain number is for the record's own rules, which take `25%` and `10+ years`."""
    if declared.unit not in ("text", "choice", "date") and _DIGITS.fullmatch(text):
        with suppress(ValueError):
            return to_number(read_quantity(text, "point").number)
    return text


def read_input(amounts: Amounts, name: str, declared: Declaration, text: str) -> int | float | str:
    """As `read_field`, and an amount may have a currency sign or a word such as lakh."""
    given = read_field(declared, text)
    amount = amounts.read(name, text) if declared.unit == "money" and isinstance(given, str) else None
    return given if amount is None else amount


def read_fact(amounts: Amounts, name: str, declared: Declaration, text: str) -> AttributeValue:
    """One that the policy declares. A value that it would count as unknown is refused here."""
    given = read_input(amounts, name, declared, text)
    understood = own_value(declared, given)
    if understood is None:
        raise ValueError(_WANTED.get(declared.unit, "must be a number, such as 1,500.25"))
    return understood if isinstance(understood, bool | str) else given


def list_of(attributes: Json) -> str:
    return "\n".join(f"{name} = {_entry_of(value)}" for name, value in attributes.items())


def read_list(text: str) -> Json:
    """The reverse of `list_of`, for every value that a record can hold."""
    found: Json = {}
    for line in filter(str.strip, text.split("\n")):
        name, equals, entry = (part.strip() for part in line.partition("="))
        if not equals or name in found:
            raise ValueError("must have one fact on each line, each named once, such as late_payments = 2")
        try:
            found[name] = _read_entry(entry)
        except ValueError:
            wanted = 'a number, such as 1,500.25, or text in quotes, such as "1,5"'
            raise ValueError(f"the value of {name[:64]} must be {wanted}") from None
    return found


def _entry_of(value: AttributeValue) -> str:
    """Text is quoted where it would be read back as something else."""
    if not isinstance(value, str):
        return text_of(value)
    with suppress(ValueError):
        if value.isprintable() and _read_entry(value) == value:
            return value
    return json.dumps(value, ensure_ascii=False)


def _read_entry(text: str) -> AttributeValue:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return str(json.loads(text))
    # A leading zero marks a code, such as 02134, which a number would cut short.
    if _DIGITS.fullmatch(text) and not re.fullmatch(r"0\d+", text):
        return to_number(read_quantity(text, "point").number)
    return _ANSWERS.get(text.lower(), text)
