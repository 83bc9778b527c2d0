"""Turns the durations that are about the applicant's current income into one fact."""

import re

from loandesk.domain.facts import Fact
from loandesk.domain.tenure.durations import find_durations

_WORK = re.compile(r"\b(?:employed|job|working|earnings|income|business|employer)\b")
_VETO = re.compile(r"\b(?:not|never|wife|husband|spouse|previous|was|will|lived?|loan|pay|lost|laid)\b")


def read_tenure(notes: str) -> Fact | None:
    text = "".join(letter.lower()[0] for letter in notes)
    found = []
    for duration in find_durations(text):
        start = text.rfind(".", 0, duration.start) + 1
        before = text[start : duration.start]
        if _WORK.search(before) and " for " in before and not _VETO.search(before):
            found.append(duration.years._replace(source="notes", quote=notes[start : duration.end].strip()))
    return found[0] if len(found) == 1 else None


def confirm_quote(notes: str, quote: str) -> Fact | None:
    wanted = quote.strip(" .\"'").lower()
    fact = read_tenure(notes)
    return fact if fact and wanted in notes.lower() and any(find_durations(wanted)) else None
