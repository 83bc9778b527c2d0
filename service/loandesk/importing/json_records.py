"""Reads JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TextIO

from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.importing.co_borrowers import CO_BORROWERS
from loandesk.importing.encoding import TextOpener
from loandesk.importing.grid import Broken, Cell, Grid, Lines, number_cell, unreadable
from loandesk.importing.headers import key_of
from loandesk.importing.limits import (
    MAX_COLUMNS,
    MAX_ROW_CHARACTERS,
    MAX_ROWS,
    MAX_SHEETS,
    row_too_long,
    too_large,
    too_many_columns,
    too_many_rows,
)

_Found = Iterator[tuple[str, int, object]]  # the list's name, the row, the record

_PADDING = re.compile(r"(?:[\s,]+|//[^\n]*|```[a-z]*)*+")
_OPENING = re.compile(r'\{\s*["}\']|\[\s*[\[\]{]')
_LIST_OF_RECORDS = re.compile(r"\[\s*\{")
_MAX_DEPTH = 4
_TOP = ""


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    if len(members) < len(pairs):
        for key, value in pairs:
            if members[key] != value:
                members[key] = Broken("is given twice in the record")
    return members


_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=number_cell,
    parse_constant=lambda name: None if name == "NaN" else number_cell(name),
    object_pairs_hook=_object,
    strict=False,
)


def _after_padding(text: str, start: int = 0) -> int:
    found = _PADDING.match(text, start)
    return found.end() if found else start


def looks_like_json(head: str) -> bool:
    return bool(_OPENING.match(head, _after_padding(head)))


def json_grids(open_text: TextOpener, head: str) -> list[Grid]:
    """One grid for the top level, and one for each list of records in a wrapping object."""
    first, second, *_ = [*filter(None, map(str.strip, head[_after_padding(head) :].split("\n"))), ""]
    one_a_line = first[0] == "{" and first[-1] != "[" and second and (second[0] == "{" or first[-1] == "}")
    find = _in_lines if one_a_line else _in_document
    keys: dict[str, dict[str, None]] = {}
    with open_text() as text:
        for name, number, record in find(text):
            known = keys.setdefault(name, {})
            if isinstance(record, dict):
                known.update(dict.fromkeys(_flatten(record)))
            if len(known) > MAX_COLUMNS:
                raise too_many_columns()
            if len(keys) > MAX_SHEETS or number > MAX_ROWS:
                raise too_large(f"The file has more than {MAX_ROWS:,} rows or {MAX_SHEETS} lists.")
    return [
        Grid(name, partial(_lines, open_text, find, name, list(known)), list(known))
        for name, known in keys.items()
    ]


def _lines(open_text: TextOpener, find: Callable[[TextIO], _Found], wanted: str, keys: list[str]) -> Lines:
    with open_text() as text:
        for name, number, record in find(text):
            if name != wanted:
                continue
            if isinstance(record, dict):
                cells = _flatten(record)
                yield number, [cells.get(key, "") for key in keys]
            else:
                yield number, record if isinstance(record, Broken) else Broken("must be a JSON object")


def _lists_co_borrowers(key: str) -> bool:
    return key_of(key[:40]) in (key_of(CO_BORROWERS), "coapplicants")


def _flatten(record: dict[str, Any], prefix: str = "", depth: int = 1) -> dict[str, Cell]:
    """`{"loan": {"amount": 1}}` has the column `loan.amount`."""
    cells: dict[str, Cell] = {}
    for key, value in record.items():
        if isinstance(value, Cell):
            cells[prefix + key] = value
        elif isinstance(value, dict) and depth < _MAX_DEPTH:
            cells |= _flatten(value, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, list | None) and _lists_co_borrowers(key):
            # One more than a loan can have, so that the report can say that it wasn't read.
            people = {
                str(number): each for number, each in enumerate((value or [])[: MAX_CO_BORROWERS + 1], 1)
            }
            cells |= _flatten(people, f"{prefix}{key}.", depth + 1)
        elif isinstance(value, list | dict):
            cells[prefix + key] = Broken("must be one value, not a list or an object")
        else:
            cells[prefix + key] = "" if value is None else str(value).lower()
    return cells


def _in_lines(text: TextIO) -> _Found:
    for number, line in enumerate(iter(partial(text.readline, MAX_ROW_CHARACTERS + 1), ""), 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise row_too_long(number)
        if number > MAX_ROWS:
            raise too_many_rows(MAX_ROWS)
        if line == "\n" or (start := _after_padding(line)) == len(line):
            continue
        try:
            record, end = _DECODER.raw_decode(line, start)
            if _after_padding(line, end) < len(line):
                record = Broken("has more text after its JSON object")
        except json.JSONDecodeError as error:
            record = Broken(f"is not valid JSON at character {error.pos + 1} ({error.msg})")
        except RecursionError:
            record = Broken("is nested too deeply")
        yield _TOP, number, record


class _Window:
    """Moves through a document with at least one record's worth of text in view."""

    def __init__(self, text: TextIO) -> None:
        self._source = text
        self._text = ""
        self._at = self._lines_before = 0
        self._ended = False

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            self._at = _after_padding(self._text, self._at)
            if self._ended or len(self._text) - self._at > MAX_ROW_CHARACTERS:
                return self._text[self._at : self._at + 1]
            more = self._source.read(2 * MAX_ROW_CHARACTERS)
            self._lines_before += self._text.count("\n", 0, self._at)
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def at_records(self) -> bool:
        return self.peek() == "[" and bool(_LIST_OF_RECORDS.match(self._text, self._at))

    def value(self, row: int) -> object:
        self.peek()
        start = self._at
        try:
            value, self._at = _DECODER.raw_decode(self._text, start)
        except RecursionError:
            raise self.fault("nested too deeply") from None
        except json.JSONDecodeError as error:
            cut_by_window = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 10
            if cut_by_window and not self._ended:
                raise row_too_long(row) from None
            self._at = error.pos
            raise self.fault("it ends too soon" if error.pos == len(self._text) else error.msg) from None
        if self._at - start > MAX_ROW_CHARACTERS:
            raise row_too_long(row)
        return value

    def fault(self, cause: str) -> Exception:
        line = self._lines_before + self._text.count("\n", 0, self._at) + 1
        return unreadable(f"The file is not valid JSON at line {line} ({cause}).")


def _in_document(text: TextIO) -> _Found:
    window = _Window(text)
    number = 0
    while window.peek():
        if window.take("["):
            while not window.take("]"):
                number += 1
                yield _TOP, number, window.value(number)
        elif number or not window.take("{"):
            number += 1
            yield _TOP, number, window.value(number)
        else:
            number += 1
            yield from _in_object(window)


def _in_object(window: _Window) -> _Found:
    """The outermost object is a record itself, or wraps lists of them."""
    own: list[tuple[str, object]] = []
    while not window.take("}"):
        key = window.value(1)
        if not isinstance(key, str) or not window.take(":"):
            raise window.fault("expected a name and a colon")
        if not _lists_co_borrowers(key) and window.at_records() and window.take("["):
            number = 0
            while not window.take("]"):
                number += 1
                yield key or "(no name)", number, window.value(number)
        else:
            own.append((key, window.value(1)))
            if len(own) > MAX_COLUMNS:
                raise too_many_columns()
    yield _TOP, 1, _object(own)
