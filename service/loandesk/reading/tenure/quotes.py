"""Finds a model's quote in the notes, though the model saw them scrubbed and on one line."""

import re

from loandesk.reading.tenure.text import plain_text

_PLACEHOLDER = re.compile(r"\[[a-z][a-z -]{1,14}\]")
_TOKEN = re.compile(r"[0-9]+(?:[./][0-9]+)?|[½¼¾]|[^\W\d_]+")
_MOST_HIDDEN_WORDS = 12
# Within these bounds, no quote makes the search quadratic.
_MOST_PLACEHOLDERS = 8
_LONGEST_QUOTE = 2000


def places_of(quote: str, text: str) -> list[tuple[int, int]]:
    """The spans of plain text that have the quote's words in order. A placeholder stands for a few words."""
    tokens = list(_TOKEN.finditer(text))
    words = [token[0] for token in tokens]
    parts = [_TOKEN.findall(part) for part in _PLACEHOLDER.split(plain_text(quote).text)]
    runs = [part for part in parts if part]
    if not runs or len(runs) > _MOST_PLACEHOLDERS + 1 or len(quote) > _LONGEST_QUOTE:
        return []
    # Each match so far, as the index after its last word and the stretches that it quotes.
    matches = {start + len(runs[0]): [(start, len(runs[0]))] for start in _starts(runs[0], words)}
    for run in runs[1:]:
        matches = {
            start + len(run): [*matches[end], (start, len(run))]
            for start in _starts(run, words)
            for end in range(start - _MOST_HIDDEN_WORDS, start)
            if end in matches
        }
    return [
        (tokens[start].start(), tokens[start + length - 1].end())
        for stretches in matches.values()
        for start, length in stretches
    ]


def _starts(run: list[str], words: list[str]) -> list[int]:
    return [at for at, word in enumerate(words) if word == run[0] and words[at : at + len(run)] == run]
