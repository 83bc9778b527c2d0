"""Finds a model's quote in a text of any language, though the model saw it scrubbed and on one line."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from loandesk.reading.sentences import Span

LONGEST_QUOTE = 2000
_MARKUP = r"(?:[<‹]|&lt;)/?[A-Za-z]{1,8} ?/?(?:>|&gt;)|&(?:amp;)?#?\w{2,6};"
# What scrubbing put in, or a model left out.
_GAP = re.compile(r"\[[a-z][a-z -]{1,14}\]|\.{3,}|…")
_LONGEST_GAP = 120
# Within these bounds, no quote makes the search quadratic.
_MOST_PARTS = 9
_MOST_PLACES = 200
_FIRST_SCRIPT_WITHOUT_SPACES = "\u0e00"


class Quotable:
    """Only letters and digits are compared, so case, spacing, punctuation and markup may differ."""

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, quote: str) -> str | None:
        """The quote as the text has it."""
        span = self.place_of(quote)
        return span and self.text[span.start : span.end]

    def place_of(self, quote: str) -> Span | None:
        """The first that has the quote's words, whole and in order."""
        parts = [letters for part in _GAP.split(quote) if (letters := _folded(part)[0])]
        if len(quote) > LONGEST_QUOTE or not 0 < len(parts) <= _MOST_PARTS:
            return None
        letters, origins = self._letters
        for start in islice(_places(parts[0], letters), _MOST_PLACES):
            end = start + len(parts[0])
            for part in parts[1:]:
                at = letters.find(part, end, end + _LONGEST_GAP + len(part)) if end else -1
                end = at + len(part) if at >= 0 else 0
            span = Span(origins[start], origins[end - 1] + 1)
            if end and not (self._is_inside_a_word(span.start) or self._is_inside_a_word(span.end)):
                return self._with_signs(span)
        return None

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        return _folded(self.text)

    def _is_inside_a_word(self, at: int) -> bool:
        """So that "4 years" is not found in "14 years" or "1.4 years", nor "employed" in "unemployed"."""
        before, after = self.text[max(0, at - 2) : at], self.text[at : at + 2]
        if re.search(r"\d[.,]?\Z", before) and re.match(r"[.,]?\d", after):
            return True
        pair = before[-1:] + after[:1]
        is_letters = all(unicodedata.category(each)[0] == "L" or _is_vowel_sign(each) for each in pair)
        return len(pair) == 2 and is_letters and max(pair) < _FIRST_SCRIPT_WITHOUT_SPACES

    def _with_signs(self, span: Span) -> Span:
        start, end = span
        start -= bool(start and unicodedata.category(self.text[start - 1]) == "Sc")
        while end < len(self.text) and (self.text[end] in "%+" or _is_accent(self.text[end])):
            end += 1
        return Span(start, end)


def _folded(text: str) -> tuple[str, list[int]]:
    """The letters and digits alone, and where in the text each came from."""
    blanked = re.sub(_MARKUP, lambda found: " " * len(found[0]), text)
    kept = [
        (part, at)
        for at, character in enumerate(blanked)
        for part in unicodedata.normalize("NFKD", character).casefold()
        if part.isalnum() or _is_vowel_sign(part)
    ]
    return "".join(part for part, _ in kept), [at for _, at in kept]


def _is_vowel_sign(character: str) -> bool:
    """In India's scripts, a mark makes another word."""
    return unicodedata.category(character)[0] == "M" and "\u0900" <= character < _FIRST_SCRIPT_WITHOUT_SPACES


def _is_accent(character: str) -> bool:
    return unicodedata.category(character) == "Mn"


def _places(part: str, letters: str) -> Iterator[int]:
    at = letters.find(part)
    while at >= 0:
        yield at
        at = letters.find(part, at + 1)
