"""Writes one notice, and marks it as a draft while it lacks anything."""

from collections.abc import Sequence
from typing import NamedTuple

from loandesk.notices import lacks
from loandesk.notices.folder import Folder, packaged_templates
from loandesk.notices.lender import Country
from loandesk.notices.matter import Matter
from loandesk.notices.sandbox import BrokenTemplate, render
from loandesk.notices.values import country_of, values_of

DRAFT = "DRAFT: not ready to send"
_NO_LENDER = (
    "The lender's own details and wording are missing. Make a lender.yaml with `loandesk notices init`, "
    "and set LOANDESK_NOTICES_DIR to its folder."
)


class Letter(NamedTuple):
    country: Country
    lacks: tuple[str, ...]
    text: str


def write_letter(matter: Matter, folder: Folder) -> Letter:
    country = country_of(folder.lender, matter.currency)
    template = f"{country.lower()}-{matter.kind}.txt"
    values = values_of(matter, folder.lender)
    parts = list(lacks.parts_of(matter, country, values))
    lacking = [*folder.faults, *_about_lender(folder), *lacks.not_given(parts, values)]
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


def _about_lender(folder: Folder) -> list[str]:
    if not folder.has_lender:
        return [] if folder.faults else [_NO_LENDER]
    return (
        [] if folder.lender.country else ["The lender's country is missing. Give `country` in lender.yaml."]
    )
