"""Decides where a sentence ends, for every reader. A reader may cut a sentence further, into clauses.

A stop means different things in different kinds of text, so each kind has a rule. In an answer, the stop
of "example.org" must end nothing. In a note, people leave out the space after a stop that does.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from loandesk.reading.wording import visible

Rule = re.Pattern[str]  # matches what lies between two sentences, or else an `abbreviation` to pass over

_CLOSING_MARKS = re.compile(r"(?<=[.!?])[\"')*_]{1,3}(?=\s)")

# A model's answer or an article. Each sentence keeps its mark.
PROSE: Rule = re.compile(r"(?<=[.!?])\s|\n")
# An underwriter's question, in lower case.
QUESTION: Rule = re.compile(r"[!?;]|(?<!\brs)(?<!\bvs)\.(?: |$)")
# A chat message, in lower case. K, l and m don't count as initials, because "80 k." ends a sentence.
MESSAGE: Rule = re.compile(
    r"(?P<abbreviation>(?<![\w'])(?:rs|mr|mrs|ms|dr|st|sr|jr|pvt|govt|approx|[a-jn-z])\.)"
    r"|[!?;\n|]|\.(?![0-9]|com\b)"
)
# An applicant's notes, in lower case, once the stop of each NOTES_ABBREVIATION has been taken out.
NOTES: Rule = re.compile(r"[!?;\n]|\.(?![0-9])|(?<=[a-z])\.")
NOTES_ABBREVIATION = (
    r"(?i:mrs?|ms|dr|st|sr|pvt|govt|asst|approx|appx|aprox|rs|exp|[a-hj-z])\.(?![0-9.])"
    r"|(?i:inc|ltd|co|corp|dept|yrs?|mos?)\.(?= ?[a-z,(]| [0-9])"
)


class Span(NamedTuple):
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def sentence_ends(text: str, rule: Rule, start: int = 0, end: int = sys.maxsize) -> Iterator[Span]:
    """Where each sentence stops, and where the next one starts."""
    for found in rule.finditer(text, start, end):
        if found.lastgroup != "abbreviation":
            yield Span(*found.span())


def split_sentences(text: str, rule: Rule = PROSE) -> Iterator[str]:
    """The sentences exactly as they are written. Some may be blank."""
    start = 0
    for end in sentence_ends(text, rule):
        yield text[start : end.start]
        start = end.end
    yield text[start:]


def sentences(text: str) -> list[str]:
    """The sentences of prose as a person sees them, so that no quote or hidden character joins two."""
    parts = split_sentences(_CLOSING_MARKS.sub("", visible(text)))
    return [part.strip() for part in parts if part.strip()]
