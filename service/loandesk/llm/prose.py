"""Turns a JSON answer into readable prose while it is still arriving."""

import re
from collections.abc import Collection

_ESCAPES = {"n": "\n", "t": " ", "r": "", "b": "", "f": ""}
# A run of plain text, a whole escape (a surrogate pair counts as one), or a closing quote.
_IN_STRING = re.compile(
    r'[^"\\]+|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u(?![dD][89abAB]\w\w(?:\\|\\u\w{0,3})?\Z)....|\\[^u]|"',
    re.DOTALL,
)


class ProseFilter:
    """Gives the text of the named fields, each value on a line of its own, and nothing else."""

    def __init__(self, fields: Collection[str]) -> None:
        self._fields = fields
        self._pending = ""
        self._open: list[str] = []  # the brackets that we are inside
        self._reading: str | None = None  # "key" or "value", while inside a string
        self._expects_key = False
        self._key = ""

    def feed(self, text: str) -> str:
        text, position, shown = self._pending + text, 0, []
        while position < len(text):
            if self._reading is None:
                self._structure(text[position])
                position += 1
            elif piece := _IN_STRING.match(text, position):
                shown.append(self._string(piece[0]))
                position = piece.end()
            else:
                break  # the rest of an escape is yet to come
        self._pending = text[position:]
        return "".join(shown)

    def _structure(self, character: str) -> None:
        if character == "{" or (character == "[" and self._open):
            self._open.append(character)
            self._expects_key = character == "{"
        elif not self._open:
            return
        elif character in "}]":
            self._open.pop()
        elif character in ",:":
            self._expects_key = character == "," and self._open[-1] == "{"
        elif character == '"':
            self._reading = "key" if self._expects_key else "value"
            self._key = "" if self._expects_key else self._key

    def _string(self, piece: str) -> str:
        reading = self._reading
        if piece == '"':
            self._reading = None
        elif reading == "key":
            self._key += piece
        if reading == "key" or self._key not in self._fields:
            return ""
        return "\n" if piece == '"' else _unescape(piece)


def _unescape(piece: str) -> str:
    if not piece.startswith("\\"):
        return piece
    if piece[1] != "u":
        return _ESCAPES.get(piece[1], piece[1])
    try:
        return bytes.fromhex(piece.replace("\\u", "")).decode("utf-16-be", "replace")
    except ValueError:
        return ""
