"""Turns a record into a form's text, and what was typed back into a record."""

import re
from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from loandesk.console.filters import number
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.values import Json, to_number
from loandesk.importing.numbers import read_quantity
from loandesk.web.problems import invalid_fields

_LINE_BREAK = re.compile(r"\r\n?")


def as_typed(record: Json) -> dict[str, str]:
    return {name: _text_of(name, record.get(name)) for name in Applicant.model_fields}


def typed_in(form: Mapping[str, object]) -> dict[str, str]:
    return {name: _LINE_BREAK.sub("\n", str(form.get(name, ""))) for name in Applicant.model_fields}


def read_record(typed: Mapping[str, str], stored: Json) -> Applicant:
    """A field that wasn't touched keeps its stored value exactly, or saving would count as a change."""
    shown, record, faults = as_typed(stored), {}, []
    for name, text in typed.items():
        if name in stored and text == shown[name]:
            record[name] = stored[name]
        elif text.strip():
            try:
                record[name] = _value_of(name, text.strip())
            except ValueError as error:
                faults.append(FieldError(f"/{name}", str(error)))
    try:
        applicant = Applicant.model_validate(record)
    except ValidationError as error:
        faults += invalid_fields(error.errors()).errors
    if faults:
        raise refusal(*faults)
    return applicant


def refusal(*faults: FieldError) -> Invalid:
    return Invalid("invalid_request", "Nothing was saved. Correct what is marked below.", faults)


def _text_of(name: str, value: object) -> str:
    if isinstance(value, dict):
        return "\n".join(f"{own} = {number(amount)}" for own, amount in value.items())
    if isinstance(value, int | float):
        return number(value)
    # As browsers hold it: a one-line field drops line breaks.
    text = _LINE_BREAK.sub("\n", str(value or ""))
    return text if name == "notes" else text.replace("\n", "")


def _value_of(name: str, text: str) -> object:
    if name == "attributes":
        return _attributes(text)
    return text if RECORD_FIELDS[name].unit == "text" else _number_if_plain(text)


def _attributes(text: str) -> Json:
    found: Json = {}
    for line in filter(str.strip, text.splitlines()):
        name, equals, value = (part.strip() for part in line.partition("="))
        if not equals or name in found:
            raise ValueError("must have one fact on each line, each named once, such as late_payments = 2")
        found[name] = _number_if_plain(value)
    return found


def _number_if_plain(text: str) -> int | float | str:
    """Any other text is for the record's own rules, which take `25%` and `10+ years`."""
    if re.fullmatch(r"-?[\d.,\s]+", text):
        with suppress(ValueError):
            return to_number(read_quantity(text, "point").number)
    return text
