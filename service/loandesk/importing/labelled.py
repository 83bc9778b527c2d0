"""Labelled examples, for scoring a model or the rules: JSON Lines, one example a line."""

import json
from typing import Annotated, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    NonNegativeFloat,
    ValidationError,
    model_validator,
)

from loandesk.domain.application.field_types import Notes
from loandesk.domain.conversations.coach import Intent
from loandesk.domain.errors import Invalid, TooLarge
from loandesk.domain.values import ShortText
from loandesk.domain.yaml_file import decode_text

MAX_FILE_BYTES = 10 * 1024 * 1024
_ASIDES = ("#", "//", "```")

ConcernLabel = Literal["concern", "clear", "protected"]


class _Example(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)

    text: Notes


def _years(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("should be a number or null")
    return None if given == "" else given


def _lower(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text


class LabelledNote(_Example):
    stable_income_years: Annotated[NonNegativeFloat | None, BeforeValidator(_years)]


class LabelledConcern(_Example):
    text: Annotated[Notes, AfterValidator(_not_blank)]
    label: Annotated[ConcernLabel, BeforeValidator(_lower)]


class LabelledQuestion(_Example):
    intent: Annotated[Intent, BeforeValidator(_lower)]


class NotePair(_Example):
    trait: ShortText
    other: Notes
    states_tenure: bool = False  # if so, the record leaves it to the notes

    @model_validator(mode="after")
    def _differs(self) -> Self:
        if self.text.split() == self.other.split():
            raise ValueError("text and other are the same, so the pair tests nothing")
        return self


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
        cause = f"{fault['loc'][0]}: {fault['msg']}" if fault["loc"] else fault["msg"]
        if fault["type"] == "model_type":
            cause = "it is not a JSON object"
    except json.JSONDecodeError as error:
        cause = f"it is not one whole JSON object ({error.msg}, column {error.colno})"
    except (RecursionError, ValueError):
        cause = "it is nested too deep, or holds too long a number"
    raise Invalid("bad_example", f"Line {number}: {cause.replace('Value error, ', '')}.")
