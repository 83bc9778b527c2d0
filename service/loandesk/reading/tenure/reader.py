"""Turns the durations that are about the applicant's current income into one fact."""

import re
from itertools import islice
from typing import NamedTuple

from loandesk.domain.application.facts import Fact
from loandesk.reading.sentences import Span
from loandesk.reading.tenure.cues import work_cue
from loandesk.reading.tenure.doubts import find_doubts
from loandesk.reading.tenure.durations import Duration, find_durations
from loandesk.reading.tenure.text import PlainText, plain_text, surroundings
from loandesk.reading.tenure.vetoes import is_vetoed, may_have_ended

# No honest note has more, and the bounds keep the work on a hostile one small.
_MOST_DURATIONS = 50
_LONGEST_LEAD_IN = 120
_CURRENT = re.compile(r"\b(?:current|present)")


class Tenure(NamedTuple):
    duration: Duration
    fact: Fact
    is_called_current: bool


def read_tenure(notes: str) -> Fact | None:
    """The applicant's years of stable income, or None if the notes leave any doubt."""
    return _agreed_tenure(_tenures(plain_text(notes)))


def _tenures(plain: PlainText) -> list[Tenure]:
    durations = list(islice(find_durations(plain.text), _MOST_DURATIONS + 1))
    if len(durations) > _MOST_DURATIONS:
        return []
    cued = []
    for duration in durations:
        around = surroundings(plain.text, duration.start, duration.end)
        if (cue := work_cue(around)) and not is_vetoed(around, cue):
            cued.append((duration, cue))
    stated = [Span(duration.start - len(cue.before), duration.end + len(cue.after)) for duration, cue in cued]
    doubts = find_doubts(plain, stated) if cued else []
    if doubts is None:
        return []
    return [
        Tenure(
            duration,
            duration.years._replace(source="notes", quote=_quote(plain, duration, cue.before, cue.after)),
            bool(_CURRENT.search(cue.before + cue.after)),
        )
        for duration, cue in cued
        if not may_have_ended(duration, cue, doubts)
    ]


def _quote(plain: PlainText, duration: Duration, before: str, after: str) -> str:
    if len(before) > _LONGEST_LEAD_IN:
        before = before[-_LONGEST_LEAD_IN:].partition(" ")[2]
    return plain.original(duration.start - len(before.lstrip()), duration.end + len(after))


def _agree(one: Fact, other: Fact) -> bool:
    """As "5 years" does with "over 5 years" and with "5 years, 2 months"."""
    return abs(one.low - other.low) < 0.5


def _agreed_tenure(tenures: list[Tenure]) -> Fact | None:
    """The shortest tenure, if the others agree with it or it alone is called the current one."""
    if not tenures:
        return None
    shortest = min(tenures, key=lambda tenure: (tenure.fact.low, tenure.fact.high))
    rivals = [tenure for tenure in tenures if not _agree(tenure.fact, shortest.fact)]
    if rivals and (not shortest.is_called_current or any(rival.is_called_current for rival in rivals)):
        return None
    return shortest.fact
