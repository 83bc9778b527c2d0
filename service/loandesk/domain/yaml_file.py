"""Reads the YAML that people write by hand, and says on which line it goes wrong.

Every scalar stays text (or None, when empty) until a model reads it, so `NO`, `1:30` and `010` mean what
they say.
"""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from loandesk.domain.errors import FieldError, Invalid

MAX_YAML_CHARACTERS = 100_000
MAX_YAML_BYTES = 4 * MAX_YAML_CHARACTERS + 4  # the widest encoding, and its byte order mark
MAX_DEPTH = 20
MAX_VALUES = 10_000  # with every alias written out

Location = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_SPACES = dict.fromkeys(map(ord, "\t\u00a0\u2007\u2009\u202f"), " ") | dict.fromkeys(map(ord, "\ufeff\u200b"))
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CURLY_QUOTED = re.compile("[“„][^“„”]*[”“]|‘[^‘]*’")
_EXPECTED = {
    "list_type": "a list, with a - before each item",
    "tuple_type": "a list, with a - before each item",
    "dict_type": "a section of `key: value` lines",
    "model_type": "a section of `key: value` lines",
    "string_type": "text; put it in quotes if it holds a colon",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


class Problem(NamedTuple):
    line: int
    detail: str
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"line {self.line}: {self.detail}"


class UnreadableYaml(ValueError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("; ".join(map(str, problems)))
        self.problems = problems


def refusal(code: str, problems: Sequence[Problem], pointer: str = "") -> Invalid:
    """One error for a whole file: the first problem in its detail, and all of them in its list."""
    more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
    return Invalid(code, f"{problems[0]}{more}", [FieldError(pointer, str(problem)) for problem in problems])


def suggestion(written: str, choices: Iterable[str]) -> str | None:
    close = get_close_matches(re.sub(r"[ -]", "_", written[:80].lower()), list(choices), n=1)
    return f"did you mean {close[0]}?" if close else None


class YamlFile(NamedTuple):
    value: Any
    lines: dict[Location, int]

    def line_of(self, *location: str | int) -> int:
        """The line of a key or list item, or of the nearest thing that holds it."""
        while location and location not in self.lines:
            location = location[:-1]
        return self.lines.get(location, 1)

    def read_as(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.value)
        except ValidationError as error:
            keys = _keys_of(model)
            found = (
                Problem(self.line_of(*item["loc"]), _explain(item, keys)) for item in error.errors()[:50]
            )
            raise UnreadableYaml(*sorted(found)) from None


def decode_text(data: bytes) -> str:
    """UTF-8, or whatever else Notepad and PowerShell save."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def load_yaml(text: str) -> YamlFile:
    """Raises UnreadableYaml."""
    if len(text) > MAX_YAML_CHARACTERS:
        raise UnreadableYaml(Problem(1, f"the file is longer than {MAX_YAML_CHARACTERS:,} characters"))
    written = re.split("\r\n|\r|\n", text.rstrip("\x1a"))
    for number, line in enumerate(written, 1):
        content = line.lstrip(" \t")
        if content and content[0] != "#" and "\t" in line[: -len(content)]:
            raise UnreadableYaml(Problem(number, "the line is indented with a tab; YAML needs spaces"))
        if _CONTROL.search(line):
            raise UnreadableYaml(Problem(number, "the line holds a control character; is this a text file?"))
    builder = _Builder(yaml.parse("\n".join(written).translate(_SPACES), yaml.SafeLoader))
    try:
        return YamlFile(builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        raise UnreadableYaml(_syntax_problem(error, written)) from None
    except UnreadableYaml:
        raise
    except (yaml.YAMLError, ValueError, OverflowError):
        raise UnreadableYaml(Problem(builder.line, "a character here or just below can't be read")) from None


class _Builder:
    """Builds plain values from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.events = events
        self.lines: dict[Location, int] = {}
        self.line = 1
        self.size = 0
        self.anchors: dict[str, tuple[Any, int]] = {}

    def document(self) -> Any:
        value = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (found := self._value(event, ())) is not None:
                if value is not None:
                    self.line = event.start_mark.line + 1 if event.start_mark else 1
                    raise self._problem("a second document starts here; remove the --- above it")
                value = found
        if value is None:
            raise self._problem("the file is empty")
        return value

    def _value(self, event: Any, location: Location) -> Any:
        self.line = event.start_mark.line + 1
        self.lines.setdefault(location, self.line)
        if len(location) > MAX_DEPTH:
            raise self._problem(f"the file is nested more than {MAX_DEPTH} levels deep")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._problem(f"no &{event.anchor} is complete before this alias")
            value, size = self.anchors[event.anchor or ""]
            self._grow(size)
            return value
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise self._problem("YAML tags are not supported; put text that starts with ! in quotes")
        before = self.size
        self._grow(1)
        if isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, (*location, at)) for at, item in enumerate(self._children())]
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(location)
        else:
            value = self._scalar(event)
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, location: Location) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self._children():
            self.line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self._problem("a key must be plain text")
            key = self._scalar(event) or event.value
            if key in own:
                raise self._problem(
                    f"{key[:80]} is given twice; the first is on line {self.lines[*location, key]}"
                )
            self.lines[*location, key] = self.line
            own[key] = self._value(next(self.events), (*location, key))
        merged = own.pop("<<", [])
        for section in merged if isinstance(merged, list) else [merged]:
            if not isinstance(section, dict):
                raise self._problem("<< can merge only a section of `key: value` lines")
            own |= {key: value for key, value in section.items() if key not in own}
        return own

    def _scalar(self, event: yaml.ScalarEvent) -> str | None:
        text: str = event.value
        if _CONTROL.search(text):
            raise self._problem("the text holds a control character")
        if event.style:
            return text
        if _CURLY_QUOTED.fullmatch(text):
            return text[1:-1]
        return None if text in ("", "~", "null", "Null", "NULL") else text

    def _grow(self, values: int) -> None:
        self.size += values
        if self.size > MAX_VALUES:
            raise self._problem(
                f"the file holds more than {MAX_VALUES:,} values, counting what aliases repeat"
            )

    def _problem(self, detail: str) -> UnreadableYaml:
        return UnreadableYaml(Problem(self.line, detail))


def _syntax_problem(error: yaml.MarkedYAMLError, written: list[str]) -> Problem:
    # An unclosed quote or bracket is noticed far below the line that needs mending.
    unclosed = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    number = min(mark.line + 1, len(written)) if mark else 1
    hint = "check the indentation, and put text that holds a colon in quotes"
    if re.search("[“”„‘]", written[number - 1]):
        hint = 'use straight quotes (") in place of the curly ones'
    elif written[number - 1].startswith("```"):
        hint = "remove the ``` lines around it"
    elif re.search(r"[\[,] *[>!*%]", written[number - 1]):
        hint = 'inside [ ], put an item that starts with a sign in quotes, as in ">= 730"'
    elif unclosed:
        hint = "look for a missing colon, quote or bracket"
    return Problem(number, f"this is not valid YAML ({error.problem}); {hint}")


def _keys_of(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", ())}


def _explain(error: ErrorDetails, keys: set[str]) -> str:
    name = next((part[:80] for part in reversed(error["loc"]) if isinstance(part, str)), "the file")
    match error["type"]:
        case "missing":
            return f"{name} is missing"
        case "extra_forbidden" if name in keys:
            return f"{name} doesn't belong here; check its indentation"
        case "extra_forbidden" if name[:1].isdigit():
            return f"{name} is not a known key; inside {{ }}, put a number with commas in quotes"
        case "extra_forbidden":
            return (
                f"{name} is not a known key; {suggestion(name, keys) or 'remove it, or make it a # comment'}"
            )
    if error["loc"] and isinstance(error["loc"][-1], int):
        name = f"an item of {name}"
    if error["input"] is None or error["type"] in ("too_short", "string_too_short"):
        return f"{name} is empty"
    if error["type"] in _EXPECTED:
        return f"{name} must be {_EXPECTED[error['type']]}"
    return f"{name} {re.sub('^(Value error,|Input|String|List|Tuple|Dictionary) ', '', error['msg'])}"
