"""A column map: what the lender says about a file's columns."""

import codecs
import dataclasses
import re
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeVar

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS, CoBorrower
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.errors import FieldError, Invalid, TooLarge
from loandesk.domain.yaml_file import Problem, UnreadableYaml, YamlFile, decode_text, load_yaml
from loandesk.importing.cell_parsers import Style, Unit, Value
from loandesk.importing.cells import cell_kind, read_cell
from loandesk.importing.co_borrowers import CO_BORROWERS, CO_FIELDS, personal_field
from loandesk.importing.dates import ORDERS, Order
from loandesk.importing.headers import key_of, label_of, recognise
from loandesk.importing.limits import HEADER_SEARCH_ROWS, MAX_MAP_BYTES
from loandesk.importing.numbers import Mark, shape_of

_Word = TypeVar("_Word", bound=str)
_UNITS: tuple[Unit, ...] = ("months", "years")
_MARKS: tuple[Mark, ...] = ("point", "comma")


class Entry(NamedTuple):
    """Where a field comes from. What is left unsaid is worked out from the header and the values."""

    columns: tuple[str, ...]  # two for a score's low and high; none to leave the field out
    scale: Decimal | None = None
    unit: Unit | None = None
    decimal: Mark | None = None
    order: Order | None = None
    values: Mapping[str, str] = MappingProxyType({})  # what each code stands for; "" for no value
    no_value: tuple[str, ...] = ()
    replace_with: str | None = None  # stands in for the characters that an id can't hold


@dataclasses.dataclass(frozen=True)
class ColumnMap:
    columns: Mapping[str, Entry] = dataclasses.field(default_factory=dict)
    fixed: Mapping[str, str] = dataclasses.field(default_factory=dict)  # the `set` section, as written
    sheet: str | None = None
    encoding: str | None = None
    no_value: tuple[str, ...] = ()
    header_row: int | Literal["none"] | None = None


def load_map(path: Path | None, settings: Sequence[str] = ()) -> ColumnMap:
    if path is None:
        return parse_map(None, settings)
    try:
        with path.open("rb") as stream:
            return parse_map(stream.read(MAX_MAP_BYTES + 1), settings)
    except OSError as error:
        raise Invalid("invalid_map", f"The map {path} can't be read: {error.strerror}.") from None


def parse_map(text: str | bytes | None, settings: Sequence[str] = ()) -> ColumnMap:
    """`settings` are `FIELD=VALUE` texts, as given to `--set`. They win over the map."""
    if text and len(text) > MAX_MAP_BYTES:
        raise TooLarge("map_too_large", f"The map is larger than {MAX_MAP_BYTES // 1024} KB.")
    written = decode_text(text) if isinstance(text, bytes) else text or ""
    try:
        file = load_yaml(written) if written.strip() else YamlFile(None, {})
        given = _column_map(_Node(file.value, (), file))
    except UnreadableYaml as error:
        detail = f"The map can't be used: {error}."
        raise Invalid("invalid_map", detail, [FieldError("/map", detail)]) from None
    fixed = {**given.fixed, **dict(map(_setting, settings))}
    columns = {field: entry for field, entry in given.columns.items() if field not in fixed}
    return dataclasses.replace(given, columns=columns, fixed=fixed)


class _Node(NamedTuple):
    value: Any
    location: tuple[str, ...]
    file: YamlFile


def _column_map(root: _Node) -> ColumnMap:
    sections = _members(root, ("format", "columns", "set", "sheet", "encoding", "no_value", "header_row"))
    if "format" in sections and _scalar(sections["format"]) != "1":
        raise _fault(sections["format"], "this version of Loandesk reads only `format: 1`")
    columns = {field: _entry(field, node) for field, node in _by_field(sections.get("columns")).items()}
    fixed = {}
    for field, node in _by_field(sections.get("set")).items():
        if field in columns and columns[field].columns:
            raise _fault(node, f"{field} is under both `columns` and `set`")
        text = _scalar(node)
        try:
            fixed_value(field, text, Style())
            fixed[field] = text
        except ValueError as error:
            raise _fault(node, str(error)) from None
    return ColumnMap(
        columns,
        fixed,
        _scalar(sections["sheet"]) if "sheet" in sections else None,
        _encoding(sections["encoding"]) if "encoding" in sections else None,
        _words(sections.get("no_value")),
        _header_row(sections["header_row"]) if "header_row" in sections else None,
    )


def refusal_of_source(field: str, column: str) -> str | None:
    trait = protected_trait(column)
    if trait is None or (personal_field(field) == "age" and trait in ("age", "aged", "years old")):
        return None
    return (
        f'the column "{label_of(column)}" holds a protected trait ({trait}), so {field} can\'t come from it'
    )


def _fault(node: _Node, cause: str) -> UnreadableYaml:
    return UnreadableYaml(Problem(node.file.line_of(*node.location), cause))


def _scalar(node: _Node) -> str:
    if not isinstance(node.value, str) or not node.value.strip():
        raise _fault(node, f"{label_of(node.location[-1])} needs one value")
    return node.value.strip()


def _pairs(node: _Node) -> list[tuple[str, _Node]]:
    if not isinstance(node.value, dict | None):
        raise _fault(node, "expected entries of the form `name: value`")
    return [
        (key, _Node(value, (*node.location, key), node.file)) for key, value in (node.value or {}).items()
    ]


def _members(node: _Node, known: Collection[str]) -> dict[str, _Node]:
    members = {}
    for key, value in _pairs(node):
        if key.lower() not in known:
            raise _fault(value, f'"{label_of(key)}" is not known here; use {", ".join(known)}')
        if key.lower() in members:
            raise _fault(value, f"{key} is given twice")
        members[key.lower()] = value
    return members


def _by_field(section: _Node | None) -> dict[str, _Node]:
    found = {}
    for key, value in _pairs(section) if section else ():
        nested = key == "attributes"
        for name, node in _pairs(value) if nested else [(key, value)]:
            try:
                field = _field(ATTRIBUTE_PREFIX * nested + name)
            except ValueError as error:
                raise _fault(node, str(error)) from None
            if field in found:
                raise _fault(node, f"{field} is given twice")
            found[field] = node
    return found


def _field(name: str) -> str:
    if name.startswith(ATTRIBUTE_PREFIX):
        if not ATTRIBUTE_NAME.fullmatch(name.removeprefix(ATTRIBUTE_PREFIX)):
            raise ValueError(
                "an attribute's name must start with a letter and hold only letters, digits and _"
            )
    elif field := next((f for f in (*RECORD_FIELDS, *CO_FIELDS) if key_of(f) == key_of(name)), None):
        return field
    elif key_of(name).startswith(key_of(CO_BORROWERS)):
        raise ValueError(
            f"write a co-borrower's field as {CO_BORROWERS}.1.annual_income, with a number from 1 to "
            f"{MAX_CO_BORROWERS} and one of {', '.join(CoBorrower.model_fields)}"
        )
    if trait := protected_trait(name):
        raise ValueError(f'"{label_of(name)}" is a protected trait ({trait}), which can\'t be imported')
    if name.startswith(ATTRIBUTE_PREFIX):
        return name
    match = recognise(label_of(name))
    close = [match.field] if match else get_close_matches(name, RECORD_FIELDS, 1)
    advice = f"did you mean {close[0]}" if close else "a fact of your own goes under attributes.NAME"
    raise ValueError(f'"{label_of(name)}" is not an applicant\'s field ({advice})')


def _entry(field: str, node: _Node) -> Entry:
    if node.value is None:
        return Entry(())
    known = (*_options_of(field), "values", "no_value")
    options = _members(node, known) if isinstance(node.value, dict) else {"column": node}
    sources = [name for name in ("column", "low", "high") if name in options]
    if sources not in (["column"], ["low", "high"]):
        pair = ", or both `low` and `high`" if cell_kind(field) == "score" else ""
        raise _fault(node, f"{field} needs `column`{pair}")
    for name in sources:
        if refusal := refusal_of_source(field, _scalar(options[name])):
            raise _fault(options[name], refusal)
    return Entry(
        tuple(label_of(_scalar(options[name])) for name in sources),
        _scale(options["scale"]) if "scale" in options else None,
        _one_of(options["unit"], _UNITS) if "unit" in options else None,
        _one_of(options["decimal"], _MARKS) if "decimal" in options else None,
        _one_of(options["order"], ORDERS) if "order" in options else None,
        _values(options.get("values")),
        _words(options.get("no_value")),
        _replacement(options["replace_with"]) if "replace_with" in options else None,
    )


def _options_of(field: str) -> tuple[str, ...]:
    kind = cell_kind(field)
    if field == "applicant_id":
        return ("column", "replace_with")
    if kind == "date":
        return ("column", "order")
    own = {"score": ("low", "high"), "years": ("unit",), "term": ("unit",), "number": ("unit", "order")}.get(
        kind, ()
    )
    return ("column",) if kind == "text" else ("column", "scale", "decimal", *own)


def _one_of(node: _Node, words: Sequence[_Word]) -> _Word:
    for word in words:
        if word == _scalar(node).lower():
            return word
    raise _fault(node, f"expected {' or '.join(words)}")


def _scale(node: _Node) -> Decimal:
    try:
        if Decimal("1e-9") <= (scale := Decimal(_scalar(node))) <= 10**9:
            return scale
    except ArithmeticError:
        pass
    raise _fault(node, "scale must be a positive number up to 1000000000, such as 12 or 1000")


def _values(section: _Node | None) -> dict[str, str]:
    pairs = _pairs(section) if section else []
    return {code.strip(): "" if node.value is None else _scalar(node) for code, node in pairs}


def _words(node: _Node | None) -> tuple[str, ...]:
    if node is None:
        return ()
    listed = node.value if isinstance(node.value, list) else [node.value]
    if not all(isinstance(word, str | None) for word in listed):
        raise _fault(node, 'no_value needs a list of words, such as [Exempt, "1111"]')
    return tuple(word.strip() for word in listed if word and word.strip())


def _replacement(node: _Node) -> str:
    if not re.fullmatch("[._:-]", _scalar(node)):
        raise _fault(node, 'replace_with must be "-", "_", "." or ":"')
    return _scalar(node)


def _header_row(node: _Node) -> int | Literal["none"]:
    text = _scalar(node).lower()
    if text == "none":
        return "none"
    if not (re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= HEADER_SEARCH_ROWS):
        raise _fault(node, f"header_row must be none, or a row's number up to {HEADER_SEARCH_ROWS}")
    return int(text)


def _encoding(node: _Node) -> str:
    try:
        "a".encode(_scalar(node))
        return codecs.lookup(_scalar(node)).name
    except (LookupError, ValueError):
        raise _fault(node, "expected a text encoding, such as utf-8 or cp1252") from None


def fixed_value(field: str, text: str, style: Style) -> Value:
    if field == "applicant_id":
        raise ValueError("applicant_id can't be set, because each row needs its own")
    try:
        value = read_cell(
            field, text, style._replace(decimal="comma" if shape_of(text) == "comma" else "point")
        )
    except ValueError as error:
        raise ValueError(f"{field} {error}") from None
    if value is None:
        raise ValueError(f"{field} needs a value")
    return value


def _setting(setting: str) -> tuple[str, str]:
    name, equals, text = setting.partition("=")
    try:
        if not equals:
            raise ValueError("write it as FIELD=VALUE, such as loan_type=personal")
        field = _field(name.strip()[:200])
        fixed_value(field, text, Style())
    except ValueError as error:
        raise unusable_setting(error) from None
    return field, text


def unusable_setting(error: ValueError) -> Invalid:
    detail = f"A value to set can't be used: {error}."
    return Invalid("invalid_map", detail, [FieldError("/set", detail)])
