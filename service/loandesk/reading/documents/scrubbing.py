"""Takes names, addresses and account numbers out of a page, and keeps its columns in line."""

import re
from collections.abc import Callable, Sequence

from loandesk.reading.documents.labels import CELL, labelled_in
from loandesk.reading.documents.printed import amounts_in, without_dates
from loandesk.reading.wordlists import any_of

_STREET = any_of("""
    street st road rd avenue ave lane ln drive court ct boulevard blvd way place pl terrace circle cir trail
    parkway pkwy highway hwy square row close loop park marg cross main
""")
_DWELLING = any_of("apt apartment suite flat plot sector p\\.?o\\.?_box (?:house|door|h)\\.?_?no")
_DISTRICT = any_of(r"\w*nagar colony layout enclave vihar mohalla village taluk")
_POSTCODE = re.compile(
    r"\b[A-Z]{2},? \d{5}(?:-\d{4})?$|(?:,[^\d,]{1,60}|[a-z] ?-|\b(?i:pin(?: ?code)?):?) ?\d{3} ?\d{3}\b"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$"
)
_TOWN = re.compile(r"[^\d]{3,40} \d{3} ?\d{3}")  # unless it is below an address, it may be an amount
_ADDRESS = re.compile(
    rf"\b\d{{1,6}}[a-z]{{0,2}},? (?:[\w.'-]+ ){{1,4}}{_STREET}"
    rf"|{_DWELLING}[.:# ]{{0,3}}[a-z]?-?\d|{_DISTRICT}",
    re.IGNORECASE,
)
_PLACEHOLDERS = {"holder": "[name]", "other_person": "[name]", "address": "[address]", "trait": "[private]"}
_TITLED = re.compile(r"\b(?i:mr|mrs|ms|miss|shri|smt)\.? (?:[A-Z][\w.']* ?){1,4}")
_ACCOUNT = re.compile(
    r"(?<![\w.,])(?:[x*•]{2}(?:[x*•]|[- ](?=[x*•\d])){0,30}\d{2,}|0\d{5,}|\d{8,})(?![.,]?\d)"
    r"|(?:\b(?:a/c|acct|account|ending(?: in)?|routing)\b(?: no| number)?[.:# ]{1,4})"
    r"(\d[\d -]{2,}\d)(?![.,]?\d)",
    re.IGNORECASE,
)


def scrub_page(lines: Sequence[str], scrub: Callable[[str], str]) -> list[str]:
    """`scrub` is what notes get. It takes a cell at a time, since a row of amounts looks like a number."""
    done: list[str] = []
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        done.append(_scrubbed(line, done[-1] if done else "", below, scrub))
    return done


def _scrubbed(line: str, above: str, below: str, scrub: Callable[[str], str]) -> str:
    towns = [cell.start() for cell in CELL.finditer(below) if _POSTCODE.search(cell[0])]
    done, labelled = "", {each.end: each for each in labelled_in(line)}
    for cell in CELL.finditer(line):
        text = cell[0]
        is_above_a_town = (
            any(abs(cell.start() - start) <= 2 for start in towns) and without_dates(text)[0].isdigit()
        )
        is_a_town = above[cell.start() :].lstrip().startswith("[address]") and _TOWN.fullmatch(text)
        if found := labelled.get(cell.end()):
            text = line[cell.start() : found.start] + _PLACEHOLDERS[found.role]
        elif not any(each.is_money for each in amounts_in(text)) and (
            _POSTCODE.search(text) or _ADDRESS.search(without_dates(text)) or is_above_a_town or is_a_town
        ):
            text = "[address]"
        text = _ACCOUNT.sub(_without_the_number, _TITLED.sub("[name] ", text))
        done = (done + "  " * bool(done)).ljust(cell.start()) + scrub(text).rstrip()
    return done


def _without_the_number(found: re.Match[str]) -> str:
    return found[0].removesuffix(found[1] or found[0]) + "[number]"
