"""Cuts a text into plain and marked pieces. Templates add the markup, so the text stays text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from loandesk.reading.quotes import Quotable
from loandesk.reading.sentences import Span
from loandesk.reading.tracing import untraced_figures

_ROOM_FOR_A_UNIT = 24


class Piece(NamedTuple):
    text: str
    is_marked: bool = False
    holds: tuple[str, ...] = ()  # what was looked for, and lies within this mark


def with_quotes_marked(notes: str, quotes: Iterable[str]) -> list[Piece]:
    quotable = Quotable(notes)
    places = ((_place_of(quote, quotable), quote) for quote in dict.fromkeys(quotes) if quote)
    return _pieces(notes, [(span, quote) for span, quote in places if span])


def with_figures_marked(prose: str, figures: Iterable[str]) -> list[Piece]:
    return _pieces(prose, [(span, figure) for figure in figures for span in _whole(figure, prose)])


def with_sentences_marked(prose: str, sentences: Iterable[str]) -> list[Piece]:
    found = (match for sentence in sentences for match in re.finditer(re.escape(sentence), prose))
    return _pieces(prose, [(Span(*match.span()), match[0]) for match in found if match[0]])


def _place_of(quote: str, notes: Quotable) -> Span | None:
    """Where the review found it: a plain search would find "4 years" in an earlier "14 years"."""
    span = notes.place_of(quote)
    if (start := notes.text.find(quote, max(0, span.end - len(quote)) if span else 0)) >= 0:
        span = Span(start, start + len(quote))
    if span is None:
        return None
    end = span.end
    # A vowel sign that is parted from its letter is drawn on a dotted circle.
    while end < len(notes.text) and unicodedata.category(notes.text[end]).startswith("M"):
        end += 1
    return Span(span.start, end)


def _whole(figure: str, prose: str) -> Iterator[Span]:
    """The tracer says where a figure ends, so "30" is not marked in "300", "30.5" or "30 lakh"."""
    opening = r"(?<![0-9.])(?<![0-9],)(?<!\b[A-Za-z]-)" if figure[:1].isdigit() else r"\b"
    for found in re.finditer(opening + re.escape(figure), prose):
        onwards = prose[found.start() : found.end() + _ROOM_FOR_A_UNIT]
        if _figures_in(onwards) == [figure, *_figures_in(onwards.removeprefix(figure))]:
            yield Span(*found.span())


def _figures_in(text: str) -> list[str]:
    return untraced_figures([f"= {text}"], given="")  # an opening "3. " would pass for a list's marker


def _pieces(text: str, places: list[tuple[Span, str]]) -> list[Piece]:
    """Places that overlap become one mark."""
    pieces: list[Piece] = []
    at = 0
    for span, sought in sorted(places):
        if span.start < at:
            last = pieces.pop()
            pieces.append(Piece(last.text + text[at : span.end], True, (*last.holds, sought)))
        else:
            pieces += [Piece(text[at : span.start]), Piece(text[span.start : span.end], True, (sought,))]
        at = max(at, span.end)
    return [piece for piece in (*pieces, Piece(text[at:])) if piece.text]
