"""Reads a header of two rows, in which the upper row says whose figures lie below it."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import CoBorrower
from loandesk.importing.co_borrowers import split_header
from loandesk.importing.grid import Cell
from loandesk.importing.headers import UNIT_WORDS, income_period, label_of, recognise, words_of

_HEADING_WORDS = frozenset({"details", "detail", "information", "info", "data", "profile", "financials", "s"})
_OTHER_PEOPLE = re.compile("(?:guarantor|spouse|partner|co ?signer|co ?maker|joint|surety)s?(?: [0-9])?")


class Joined(NamedTuple):
    text: str
    group: str = ""  # the other person that the column is about
    units: str = ""


def is_another_person(label: str) -> bool:
    """Whether this label names someone besides the applicant, and says no more."""
    words = words_of(label)
    if label.endswith(":"):  # as in a title's "Co-applicant: yes"
        return False
    if marked := split_header(words):
        return set(marked[1].split()) <= _HEADING_WORDS
    return bool(_OTHER_PEOPLE.fullmatch(" ".join(word for word in words if word not in _HEADING_WORDS)))


def _is_a_unit(label: str) -> bool:
    return bool(words := set(words_of(label))) and words <= UNIT_WORDS


def has_groups(upper: Sequence[Cell], lower: Sequence[Cell]) -> bool:
    """Whether this row changes what the headers below it mean. A lone word in the corner is a title."""
    labels = [label_of(cell) for cell in upper]
    corner = next(place for place, cell in enumerate(lower) if cell)
    return any(map(is_another_person, labels)) or (any(labels[corner + 1 :]) and any(map(_is_a_unit, labels)))


def joined(upper: Sequence[Cell], lower: Sequence[Cell], merged: dict[int, int]) -> list[Joined]:
    """`merged` gives the last place of each merged cell in the upper row, by its first."""
    headers = []
    group, last = "", 0
    for place, cells in enumerate(zip_longest(upper, lower, fillvalue="")):
        above, below = map(label_of, cells)
        if above:
            # Without merged cells, as in CSV, a group runs on to the next. A unit may be one column's alone.
            group, last = above, merged.get(place, place if merged or _is_a_unit(above) else len(lower))
        match = recognise(below)
        is_the_loans = match and match.field in RECORD_FIELDS and match.field not in CoBorrower.model_fields
        if place > last or (is_the_loans and is_another_person(group) and not (above or merged)):
            group = ""
        if not below or below == above:
            headers.append(Joined(above))
            group = ""
        elif is_another_person(group) and not split_header(words_of(below)):
            person = re.sub(rf"\W+(?:{'|'.join(_HEADING_WORDS)})\b", "", group, flags=re.IGNORECASE)
            headers.append(Joined(label_of(f"{person} {below}"), person))
        elif _is_a_unit(group):
            headers.append(Joined(below, units="" if income_period(below) else group))
        elif group and not match and (recognise(f"{group} {below}") or _is_a_unit(below)):
            headers.append(Joined(label_of(f"{group} {below}")))
        else:
            headers.append(Joined(below))
    return headers
