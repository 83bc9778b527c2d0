"""Writes one notice, and marks it as a draft while it lacks anything."""

from collections.abc import Sequence
from typing import NamedTuple

from loandesk.notices import lacks
from loandesk.notices.folder import Folder, packaged_templates
from loandesk.notices.lender import Country
from loandesk.notices.matter import Matter
from loandesk.notices.sandbox import BrokenTemplate, render
from loandesk.notices.values import values_of

DRAFT = "DRAFT: not ready to send"
_COUNTRIES: dict[str, Country] = {"USD": "US", "INR": "IN"}
_NO_LENDER = (
    "The lender's own details and wording are missing. Make a lender.yaml with `loandesk notices init`, "
    "and set LOANDESK_NOTICES_DIR to its folder."
)


class Letter(NamedTuple):
    country: Country
    lacks: tuple[str, ...]
    text: str


def write_letter(matter: Matter, folder: Folder) -> Letter:
    country, doubts = _country(matter, folder.lender.country)
    template = f"{country.lower()}-{matter.kind}.txt"
    values = values_of(matter, folder.lender, country)
    parts = list(lacks.parts_of(matter, country, values))
    no_lender = [] if folder.has_lender or folder.faults else [_NO_LENDER]
    lacking = [*folder.faults, *no_lender, *doubts, *lacks.not_given(parts, values)]
    lacking += lacks.of_decision(matter)
    marked = lacks.with_gaps_marked(parts, values)
    try:
        rendered = render(template, packaged_templates() | dict(folder.own_templates), marked)
        lacking += lacks.left_out(parts, marked, template, rendered)
    except BrokenTemplate as error:
        rendered = render(template, packaged_templates(), marked)
        lacking.append(f"{error} The packaged wording stands in.")
    return Letter(country, tuple(lacking), draft_heading(lacking) + rendered.text)


def draft_heading(lacking: Sequence[str]) -> str:
    """It is part of the text, so that a program that ignores `draft` can't send one unmarked."""
    listed = "".join(f"- {lack}\n" for lack in lacking)
    return f"{DRAFT}\n{listed}{'-' * 60}\n\n" if lacking else ""


def _country(matter: Matter, of_lender: Country | None) -> tuple[Country, list[str]]:
    """With a sentence, if a person has to confirm it."""
    of_currency = _COUNTRIES.get(matter.currency or "")
    if matter.details.country:
        return matter.details.country, []
    if of_lender and of_currency and of_lender != of_currency:
        clash = f"The loan is in {matter.currency}, but lender.yaml gives the country as {of_lender}."
        return of_lender, [f"{clash} Choose the country in the notice's details."]
    if known := of_lender or of_currency:
        return known, []
    return "US", ["The country is missing. Give `country` in lender.yaml, or in the notice's details."]
