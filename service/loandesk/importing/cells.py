"""Reads one cell as a field's value, in one canonical form whatever way it was written."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import yes_or_no
from loandesk.importing.cell_parsers import Kind, Style, Value, is_blank_number, parse_as, plain_text
from loandesk.importing.co_borrowers import personal_field
from loandesk.importing.grid import Broken, Cell, Typed
from loandesk.importing.numbers import (
    MAX_LENGTH,
    tidy,
)

_KIND_OF_UNIT: dict[str, Kind] = {
    "money": "money", "percent": "percent", "points": "score", "years": "years",
    "months": "term", "date": "date", "text": "text",
}  # fmt: skip
_KINDS: dict[str, Kind] = {
    name: "age" if name == "age" else _KIND_OF_UNIT.get(declared.unit, "number")
    for name, declared in RECORD_FIELDS.items()
}
ID_FIELDS = ("applicant_id", "customer_id")
NOT_IN_AN_ID = re.compile("[^A-Za-z0-9._:-]+")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+E\+?|E\+)[0-9]{2,3}", re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|###+)")
# A grade or a code, such as A1, M3, 2a or 007, whose letters and zeros a number would lose.
_CODE = re.compile(r"(?:a|k|l|m|cr|mn)[ .-]?[0-9]+|[0-9]+ ?a|0[0-9]+", re.IGNORECASE)


def cell_kind(field: str) -> Kind:
    return "number" if field.startswith(ATTRIBUTE_PREFIX) else _KINDS.get(personal_field(field), "text")


def own_kind(fact: Declaration) -> Kind:
    return "text" if fact.unit in ("choice", "yes_no") else _KIND_OF_UNIT.get(fact.unit, "number")


def read_cell(field: str, cell: Cell, style: Style) -> Value:
    """The value, checked as the API would check it. Raises `ValueError` with the cause."""
    return checked(field, parse_cell(field, cell, style))


def parse_cell(field: str, cell: Cell, style: Style) -> Value:
    if isinstance(cell, Broken):
        raise ValueError(cell.detail)
    if isinstance(cell, str) and cell.startswith("#") and _SHEET_ERROR.fullmatch(cell):
        raise ValueError("holds a spreadsheet error")
    if field.startswith(ATTRIBUTE_PREFIX):
        return _own(cell, style)
    if field in ID_FIELDS:
        return _id(cell, style)
    return parse_as(cell_kind(field), personal_field(field), cell, style)


def is_rounded(cell: Cell) -> bool:
    """Whether a spreadsheet has taken this id for a number too long to keep."""
    return cell.is_too_long if isinstance(cell, Typed) else bool(_SCIENTIFIC.fullmatch(str(cell).strip()))


def _id(cell: str | Typed, style: Style) -> Value:
    if is_rounded(cell) and not (style.has_whole_ids and isinstance(cell, Typed)):
        raise ValueError(
            "was rounded by a spreadsheet, which took it for a number and lost its last digits; "
            "export the file again with this column as text"
        )
    text = plain_text(str(cell))
    return NOT_IN_AN_ID.sub(style.replace_with, text) if text and style.replace_with else text


def checked(field: str, value: Value) -> Value:
    if value is None:
        return None
    is_attribute = field.startswith(ATTRIBUTE_PREFIX)
    try:
        valid: Value = _validator("attributes" if is_attribute else personal_field(field))(
            {"value": value} if is_attribute else value
        )
    except ValidationError as error:
        raise ValueError(_cause(error)) from None
    return value if is_attribute else valid


@cache
def _validator(field: str) -> Callable[[object], Any]:
    info = Applicant.model_fields[field]
    annotation: Any = Annotated[info.annotation, *info.metadata] if info.metadata else info.annotation
    return TypeAdapter(annotation).validator.validate_python


def _cause(error: ValidationError) -> str:
    first = error.errors(include_input=False)[0]
    if first["type"] == "string_pattern_mismatch":
        return "must be 1 to 64 letters, digits and ._:-"
    if first["type"] == "string_too_long":
        return f"must be at most {first['ctx']['max_length']:,} characters"
    return first["msg"].removeprefix("Value error, ").removeprefix("value ")


def _own(cell: str | Typed, style: Style) -> Value:
    """One of the lender's own facts."""
    if style.for_ids or not style.fact or style.fact.unit == "text":
        return _undeclared(cell, style)
    try:
        return _declared(style.fact, cell, style)
    except ValueError:
        if style.takes_any_number:
            with suppress(ValueError):
                return parse_as("number", "", cell, style)
        raise


def _declared(fact: Declaration, cell: str | Typed, style: Style) -> Value:
    if fact.unit == "choice":
        return _own_text(cell)
    if fact.unit == "yes_no":
        answer = yes_or_no(tidy(str(cell)[:MAX_LENGTH]))
        if answer is None and not is_blank_number(cell):
            raise ValueError("must be yes or no, true or false, or 1 or 0")
        return answer
    return parse_as(own_kind(fact), "", cell, style)


def _undeclared(cell: str | Typed, style: Style) -> Value:
    """A number if it is written as one, and otherwise true, false or text."""
    text = str(cell).strip()
    if not style.for_ids:
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        if text.startswith("'") or _CODE.fullmatch(text):
            return _own_text(cell)
    try:
        return parse_as("number", "", cell, style)
    except ValueError:
        return _own_text(cell)


def _own_text(cell: str | Typed) -> Value:
    """An apostrophe in front is how a spreadsheet, and the export, mark text."""
    text = plain_text(str(cell))
    return text and (text.removeprefix("'") or None)


def is_own_text(cell: str) -> bool:
    """Whether an attribute's cell is text, whichever decimal mark its column has."""
    with suppress(ValueError):
        return all(isinstance(_undeclared(cell, Style(decimal=mark)), str) for mark in ("point", "comma"))
    return False
