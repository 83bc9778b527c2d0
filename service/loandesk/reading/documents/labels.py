"""Finds what a page says about people, by the label in front of it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from loandesk.reading.documents.printed import amounts_in
from loandesk.reading.wordlists import any_of

CELL = re.compile(r"\S+(?: \S+)*")
Role = Literal["holder", "other_person", "address", "trait"]

_HOLDER = r"(?:employee|emp\.?|staff|customer|member|(?:account |a/c )?holder)"
_OTHER = r"(?:father|mother|husband|wife|spouse|guardian|nominee|beneficiary|contact|manager|supervisor)"
_ENDS = r" ?(?::|-|$)[: ]*"
_TRAIT = any_of(r"date_of_birth birth_?date d\.?o\.?b gender sex (?:marital|filing)_status")
_PATTERNS: dict[Role, str] = {
    "other_person": rf"\b{_OTHER}(?:['’]?s)?(?: name)?{_ENDS}|\b[sdwc]/o\b[.: ]*",
    "holder": rf"(?:^|{_HOLDER}(?:['’]s)? )name{_ENDS}|^(?:{_HOLDER}|pay to(?: the order of)?){_ENDS}",
    "address": any_of("address") + _ENDS,
    "trait": _TRAIT + _ENDS,
}
_LABELS = [(re.compile(pattern, re.IGNORECASE), role) for role, pattern in _PATTERNS.items()]


class Labelled(NamedTuple):
    role: Role
    start: int
    end: int


def labelled_in(line: str) -> Iterator[Labelled]:
    """What follows each label: the rest of its cell, or else the next cell. Money is never that."""
    waiting: Role | None = None
    for cell in CELL.finditer(line):
        if cell[0] == ":":
            continue
        own = next(((found, role) for label, role in _LABELS if (found := label.search(cell[0]))), None)
        if any(each.is_money for each in amounts_in(cell[0])):
            waiting = None
        elif own and own[0].end() == len(cell[0]):
            waiting = own[1]
        elif own:
            yield Labelled(own[1], cell.start() + own[0].end(), cell.end())
            waiting = None
        elif waiting:
            yield Labelled(waiting, *cell.span())
            waiting = None
