"""Fields such as `co_borrowers.1.annual_income`, and the words that mark a co-borrower's column."""

import re
from collections.abc import Mapping
from typing import Any

from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS, CoBorrower

CO_BORROWERS = "co_borrowers"
# Each gives the co-borrower's number, from 1, and the field as the first borrower has it.
CO_FIELDS: Mapping[str, tuple[int, str]] = {
    f"{CO_BORROWERS}.{number}.{name}": (number, name)
    for number in range(1, MAX_CO_BORROWERS + 1)
    for name in CoBorrower.model_fields
}

_WHO = "(?:applicant|borrower|app|borr|buyer)(?: ?s)?"
_PLACES = {"second": 2, "secondary": 2, "sec": 2, "2 nd": 2, "third": 3, "3 rd": 3, "fourth": 4, "fifth": 5}
# A header that is run together has no space after the mark. "Co app" must not find "co approval".
_END = r"(?:\b|(?<=applicant)|(?<=borrower))"
_MARK = re.compile(
    rf"\b(?:(?P<place>{'|'.join(_PLACES)}|first|1 st) ?)?(?P<co>co ?|joint ?)?{_WHO}{_END}"
    r"(?: (?:no )?(?P<number>[0-9]{1,2})\b)?"
)
_LAST_NUMBER = re.compile(r" ([1-9])$")
_MAY_BE_ZERO = frozenset({"annual_income", "monthly_debt"})


def personal_field(field: str) -> str:
    """`annual_income` for a co-borrower's too, since it is read in the same way."""
    return CO_FIELDS[field][1] if field in CO_FIELDS else field


def split_header(words: list[str]) -> tuple[int, str] | None:
    """If these words are about a co-borrower: which one, and the other words. Borrower 2 is the first."""
    text = " ".join(words)
    for found in _MARK.finditer(text):
        rest = f"{text[: found.start()]} {text[found.end() :]}".rstrip()
        number = int(found["number"] or _PLACES.get(found["place"], 0))
        if not found["co"]:
            if number > 1:
                return number - 1, rest
        elif not number and (last := _LAST_NUMBER.search(rest)):
            return int(last[1]), rest[: last.start()]
        else:
            return (number if found["number"] else number or 1), rest
    return None


def co_borrowers_in(values: Mapping[str, Any]) -> list[CoBorrower]:
    """Files fill an absent co-borrower's income and debt with zeros."""
    people: dict[int, dict[str, Any]] = {}
    for field, value in values.items():
        number, name = CO_FIELDS[field]
        people.setdefault(number, {})[name] = value
    return [
        CoBorrower.model_construct(**given)
        for _, given in sorted(people.items())
        if any(value != 0 or name not in _MAY_BE_ZERO for name, value in given.items())
    ]
