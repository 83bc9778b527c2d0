"""Plain lower-case text to read from, with the way back to the notes as they were written."""

import html
import re
from bisect import bisect_right
from typing import NamedTuple

from loandesk.reading.sentences import NOTES, NOTES_ABBREVIATION, sentence_ends

_SPELLINGS = {
    "been": "ben bein beeen",
    "very": "verry",
    "stable": "stabel stabil staple stabile",
    "steady": "steddy stady stedy",
    "current": "currant curent currrent currnet",
    "company": "compnay comapny compay companny compny campany",
    "employer": "employeer emplyer empolyer employor imployer",
    "employment": "emplyment employement employmet empoyment",
    "position": "postion positon posistion possition",
    "have": "hav haved ahve hve",
    "the": "teh",
    "with": "wiht wtih whith",
    "for": "fo fro forr",
}
_MISSPELT = "|".join(f"(?P<{word}>{'|'.join(slips.split())})" for word, slips in _SPELLINGS.items())
_BLANK = r"(?:[^\S\n]|&nbsp;|[\u200b\ufeff*_\"“”]|&(?:amp;)?quot;|</?(?i:b|i|u|em|strong|span)>)"
_NOISE = re.compile(
    r"(?P<stop>(?:<|&lt;)/?[A-Za-z]{1,8}(?: [a-z]{2,12}=[^<>]{0,80})? ?/?(?:>|&gt;)(?<!<.>)(?<!</.>)"
    r"(?<!em>)(?<!strong>)(?<!span>)"
    r"|\b(?i:borrower|[0-9]{3,9}) (?i:added on) [0-9/]{6,10} ?(?:>|&gt;)?|[•|])"
    # A line that goes on in lower case was only wrapped.
    rf"|(?P<space>{_BLANK}{{0,4}}\n(?=[a-z0-9])|(?! [A-Za-z0-9]){_BLANK}+)"
    r"|(?P<drop>['’‘`´]|&(?:amp;)?(?:#0?39|apos|rsquo|#8217|#x27);)"
    r"|(?P<entity>&#?\w{2,6};)"
    r"|(?P<dash>[–—])"
    rf"|\b(?P<short>{NOTES_ABBREVIATION})"
    rf"|\b(?i:{_MISSPELT})\b"
    r"|(?P<domain>\.(?=com\b))"
    r"|(?P<joined>(?<=[a-z]{3})(?=I\b|[A-Z][a-z]))"
)
_REACH = 320


class PlainText(NamedTuple):
    text: str
    notes: str
    # Where each untouched stretch starts, in the text and in the notes.
    starts: list[int]
    origins: list[int]

    def original(self, start: int, end: int) -> str:
        return self.notes[self._origin(start) : self._origin(end - 1) + 1].strip()

    def _origin(self, position: int) -> int:
        stretch = bisect_right(self.starts, position) - 1
        return self.origins[stretch] + position - self.starts[stretch]


def plain_text(notes: str) -> PlainText:
    """Without markup, boilerplate, common slips, apostrophes or abbreviation dots: "I've" becomes "ive"."""
    pieces, starts, origins = [], [0], [0]
    for noise in _NOISE.finditer(notes):
        pieces.append(notes[origins[-1] : noise.start()] + _replacement(noise))
        starts.append(starts[-1] + len(pieces[-1]))
        origins.append(noise.end())
    pieces.append(notes[origins[-1] :])
    # The dotted capital I is the one letter that grows when lowered.
    return PlainText("".join(pieces).replace("İ", "I").lower(), notes, starts, origins)


def _replacement(noise: re.Match[str]) -> str:
    match noise.lastgroup:
        case "stop":
            return "\n"
        case "drop":
            return ""
        case "entity":
            return html.unescape(noise[0])
        case "dash":
            return "-"
        case "short":
            # "U.S." closes up, but "5 yrs.and" must not.
            is_run_on = len(noise[0]) > 2 and noise.string[noise.end() : noise.end() + 1].isalpha()
            return noise[0][:-1] + " " * is_run_on
        case str(word) if word in _SPELLINGS:
            return word
        case _:
            return " "


class Surroundings(NamedTuple):
    """The words around a place in the text, cut to a fixed reach so that reading stays linear."""

    earlier: str  # the sentences before this one
    before: str
    after: str  # with the mark that ends the sentence


def surroundings(text: str, start: int, end: int) -> Surroundings:
    left, right = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    opens = max((mark.end for mark in sentence_ends(left, NOTES)), default=0)
    closes = next(sentence_ends(right, NOTES), None)
    return Surroundings(left[:opens], left[opens:], right[: closes.end] if closes else right)
