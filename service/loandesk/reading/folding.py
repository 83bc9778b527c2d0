"""A text in plain characters for patterns to search, with the way back to the text as it was written."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from loandesk.reading.sentences import Span

_LOOK_ALIKES = str.maketrans("−⁃˗⁄∕⧸·•‧∙・。٫٬’‘ʼ", "---///.......,'''")
_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_ACCENTS = re.compile("[\u0300-\u036f\u20e3\ufe00-\ufe0f]")
_UNUSUAL = re.compile(r"[^ -~\n]|\s\s")
_INVISIBLE = "\u200b"


class Folded(NamedTuple):
    text: str
    origins: Sequence[int]  # where each character was written, and then where the text ended

    def original(self, span: Span) -> Span:
        return Span(self.origins[span.start], max(self.origins[span.end], self.origins[span.end - 1] + 1))


def foldings(text: str) -> list[Folded]:
    """With ASCII digits and marks, no accents, and one space or line break for each gap.

    An invisible character may split a word or stand between two, so a text that has one is given both ways.
    """
    if not _UNUSUAL.search(text):
        return [Folded(text, range(len(text) + 1))]
    plain = [_plain(character) for character in text]
    return [_joined(plain, invisible) for invisible in (("", " ") if _INVISIBLE in plain else ("",))]


def folded(text: str) -> str:
    return foldings(text)[0].text


def _joined(plain: Sequence[str], invisible: str) -> Folded:
    kept: list[str] = []
    origins: list[int] = []
    for at, piece in enumerate(plain):
        for character in invisible if piece == _INVISIBLE else piece:
            if character not in " \n" or not kept or kept[-1] not in " \n":
                kept.append(character)
                origins.append(at)
            elif character == "\n":
                kept[-1] = character
    return Folded("".join(kept), [*origins, len(plain)])


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character.isspace():
        return " " if character == "\t" or category == "Zs" else "\n"
    if category in ("Cf", "Cc") or character in _BLANK_LETTERS:
        return _INVISIBLE
    if category == "Pd":
        return "-"
    if character.isdecimal():
        return str(int(character))
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", character))
    # A ligature is its letters, but "½" is not three characters, nor is "™" a part of the word before it.
    is_same = len(bare) <= 1 or (character.isalpha() and bare.isascii())
    return (bare if is_same else character).translate(_LOOK_ALIKES)
