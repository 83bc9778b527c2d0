"""Labelled examples, for scoring a model or the rules: JSON Lines, one example a line."""

import json
from typing import Annotated, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    NonNegativeFloat,
    StringConstraints,
    ValidationError,
)

from loandesk.domain.application.field_types import MAX_NOTES
from loandesk.domain.conversations.coach import Intent
from loandesk.domain.errors import Invalid, TooLarge
from loandesk.domain.values import Storable
from loandesk.domain.yaml_file import decode_text

MAX_FILE_BYTES = 10 * 1024 * 1024
_ASIDES = ("#", "//", "```")

ConcernLabel = Literal["concern", "clear", "protected"]


class _Example(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)

    text: Annotated[str, StringConstraints(max_length=MAX_NOTES), Storable]


def _years(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("should be a number or null")
    return None if given == "" else given


def _lower(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


class LabelledNote(_Example):
    stable_income_years: Annotated[NonNegativeFloat | None, BeforeValidator(_years)]


class LabelledConcern(_Example):
    label: Annotated[ConcernLabel, BeforeValidator(_lower)]


class LabelledQuestion(_Example):
    intent: Annotated[Intent, BeforeValidator(_lower)]


Example = TypeVar("Example", bound=_Example)


def read_examples(content: bytes, shape: type[Example]) -> dict[int, Example]:
    """By line number. One bad line refuses the file, since a score without it would mislead."""
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge("file_too_large", f"The file is over the limit of {MAX_FILE_BYTES // 2**20} MB.")
    text = decode_text(content).rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("["):
        text = _as_lines(text)
    # Joining two files leaves the second one's byte order mark at the start of a line.
    lines = enumerate((line.lstrip("\ufeff").strip() for line in text.split("\n")), 1)
    examples = {
        number: _example(number, line, shape)
        for number, line in lines
        if line and not line.startswith(_ASIDES)
    }
    if not examples:
        raise Invalid("empty_file", "The file holds no examples.")
    return examples


def _as_lines(array: str) -> str:
    """An array's items count as its lines."""
    try:
        return "\n".join(map(json.dumps, json.loads(array)))
    except (RecursionError, ValueError):
        return array


def _example(number: int, line: str, shape: type[Example]) -> Example:
    try:
        return shape.model_validate(json.loads(line))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{fault['loc'][0]}: {fault['msg']}" if fault["loc"] else "it is not a JSON object"
    except json.JSONDecodeError as error:
        cause = f"it is not one whole JSON object ({error.msg}, column {error.colno})"
    except (RecursionError, ValueError):
        cause = "it is nested too deep, or holds too long a number"
    raise Invalid("bad_example", f"Line {number}: {cause.replace('Value error, ', '')}.")
