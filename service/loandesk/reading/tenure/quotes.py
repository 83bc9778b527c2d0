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
    if len(quote) > _LONGEST_QUOTE:
        return []
    tokens = list(_TOKEN.finditer(text))
    words = [token[0] for token in tokens]
    parts = [_TOKEN.findall(part) for part in _PLACEHOLDER.split(plain_text(quote).text)]
    runs = [part for part in parts if part]
    if not runs or len(runs) > _MOST_PLACEHOLDERS + 1:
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
    """Knuth-Morris-Pratt, since comparing at every word is quadratic when the words repeat."""
    joined = [*run, "", *words]  # no word is empty, so no match grows past the run
    matched = [0]  # for each word, how many of the run's words end on it
    for word in joined[1:]:
        length = matched[-1]
        while length and word != joined[length]:
            length = matched[length - 1]
        matched.append(length + (word == joined[length]))
    return [at - 2 * len(run) for at, length in enumerate(matched) if length == len(run)]
