"""Writes a column map, or one entry of it, as YAML that reads back the same."""

import re
from collections.abc import Mapping
from decimal import Decimal

from loandesk.importing.column_map import ColumnMap, Entry

_WORD = re.compile(r"(?!null$)[a-z0-9][a-z0-9_]*", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # no map can hold these


def map_text(column_map: ColumnMap) -> str:
    lines = ["format: 1"]
    for name in ("sheet", "encoding", "header_row", "no_value"):
        if value := getattr(column_map, name):
            lines.append(f"{name}: {_written(value)}")
    if column_map.columns:
        lines += ["columns:", *(f"  {entry_line(*pair)}" for pair in column_map.columns.items())]
    if column_map.fixed:
        lines += ["set:", *(f"  {field}: {_written(text)}" for field, text in column_map.fixed.items())]
    return "\n".join(lines) + "\n"


def entry_line(field: str, entry: Entry) -> str:
    if not entry.columns:
        return f"{field}: null"
    names = ("column",) if len(entry.columns) == 1 else ("low", "high")
    parts = [f"{name}: {_in_quotes(label)}" for name, label in zip(names, entry.columns, strict=True)]
    parts += [f"{name}: {_written(v)}" for name, v in entry._asdict().items() if v and name != "columns"]
    return f"{field}: {_in_quotes(entry.columns[0]) if len(parts) == 1 else '{' + ', '.join(parts) + '}'}"


def _written(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{_written(code)}: {_written(text) if text else 'null'}" for code, text in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_written, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}"
    text = "<< " if value == "<<" else str(value)  # as a key, YAML takes << for a merge
    return text if _WORD.fullmatch(text) else _in_quotes(text)


def _in_quotes(text: str) -> str:
    """A backtick is escaped too, since messages put entries between backticks."""
    plain = _CONTROL.sub(" ", text).replace("\\", "\\\\").replace('"', '\\"').replace("`", "\\x60")
    return '"' + "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in plain) + '"'
