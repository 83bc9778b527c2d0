"""Guesses the field of a column that isn't read, from its header and the look of its values.

A guess is offered, and not read unasked, since that would change the ids of rows that have none.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from statistics import fmean, median_low

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.loans import COMMON_LOAN_TYPES, loan_type_key
from loandesk.domain.application.protected import protected_trait
from loandesk.importing.cell_parsers import Style, is_blank_number
from loandesk.importing.cells import cell_kind, read_cell
from loandesk.importing.grid import Cell
from loandesk.importing.headers import is_about_a_co_borrower, key_of, recognise, words_of
from loandesk.importing.table import Header, Table

_ABBREVIATIONS = {
    "requested_amount": "loan|loanamt|lamt|origupb|originalupb|upb|creditamount|amtcredit|sumwanted|wanted",
    "property_value": "value|price|propval(ue)?|appraisal|valuation",
    "stable_income_years": "yoj|yjob|yrsemp|empyrs|emplen|tenure|timeinjob|jobtime",
    "debt_to_income_ratio": "debtinc|debtratio|obrat|dbr|dsr|backendratio",
    "annual_income": "appinc|anninc|earnings|wages?|pay|amtincome(total)?",
    "credit_score": "bureau|cscore[b]?|crscore|vantage(score)?|experian|equifax|transunion",
    "loan_to_value": "oltv|lvr|loanprc",
    "interest_rate": "roi|noterate|origrate|interest|coupon",
    "term_months": "duration|maturity|origterm|nper",
    "purpose": "reason|intent|loanintent",
    "applicant_id": "ref|reference|(account|acct|case|file)(id|no|number)",
}
# Words that can stand around a field's name without making it another fact.
_SPARE_WORDS = frozenset(
    """person applicant borrower customer cust primary main loan orig original total current stated gross
    combined app the""".split()  # noqa: SIM905
)
_USUAL_MEDIAN = {
    "credit_score": (300, 900),
    "debt_to_income_ratio": (0, 100),
    "loan_to_value": (0, 150),
    "interest_rate": (0, 60),
    "stable_income_years": (0, 500),
    "term_months": (1, 600),
}
_TERMS = frozenset({12, 24, 36, 48, 60, 72, 84, 120, 180, 240, 300, 360, 480})
_NEAR = 0.8


def suggest(table: Table, unread: Collection[Header], taken: Collection[str]) -> dict[Header, str]:
    """The best guesses, with each field at most once and none of `taken`."""
    guesses = []
    for header in unread:
        if header.group or protected_trait(header.text) or is_about_a_co_borrower(header.text):
            continue
        column = (row[header.place] for row in table.first_rows if header.place < len(row))
        cells = [cell for cell in column if not is_blank_number(cell)]
        named = _by_name(header.text) if table.has_header else _by_look(cells)
        guesses += [(-merit, header, f) for merit, f in named if f not in taken and _fits(f, cells)]
    chosen: dict[Header, str] = {}
    for _, header, field in sorted(guesses):
        if header not in chosen and field not in chosen.values():
            chosen[header] = field
    return dict(sorted(chosen.items()))


def _by_name(text: str) -> Iterator[tuple[float, str]]:
    words = words_of(text)
    for start in range(min(len(words), 3)):
        for stop in range(len(words), max(start, len(words) - 3), -1):
            if not _SPARE_WORDS.issuperset(words[:start] + words[stop:]):
                continue
            core, merit = " ".join(words[start:stop]), 3 - (len(words) - stop + start) / 10
            if (match := recognise(core)) and not match.vague and match.field in RECORD_FIELDS:
                yield merit, match.field
            for field, short in _ABBREVIATIONS.items():
                if re.fullmatch(short, key_of(core)) and (core != "loan" or len(words) == 1):
                    yield merit - 1, field
    for field in RECORD_FIELDS:
        if cell_kind(field) not in ("text", "age", "date"):
            likeness = SequenceMatcher(None, "".join(words), key_of(field))
            if likeness.quick_ratio() >= _NEAR and likeness.ratio() >= _NEAR:
                yield likeness.ratio(), field


def _by_look(cells: list[Cell]) -> Iterator[tuple[float, str]]:
    if cells and all(loan_type_key(str(cell)[:100]) in COMMON_LOAN_TYPES for cell in cells):
        yield 1, "loan_type"
    numbers = _numbers("requested_amount", cells)
    if len(numbers) < max(len(cells) * 0.9, 1):
        return
    if _TERMS.issuperset(numbers):
        yield 1, "term_months"
    elif 500 <= median_low(numbers) <= 850:
        yield 1, "credit_score"
    elif min(numbers) >= 500 and (round_share := fmean(number % 100 == 0 for number in numbers)) > 0.5:
        yield round_share, "requested_amount"


def _values(field: str, cells: list[Cell]) -> list[object]:
    values: list[object] = []
    for cell in cells:
        for style in (Style(), Style(decimal="comma")):
            with suppress(ValueError):
                values.append(read_cell(field, cell, style))
                break
    return values


def _numbers(field: str, cells: list[Cell]) -> list[float]:
    return [value for value in _values(field, cells) if isinstance(value, int | float)]


def _fits(field: str, cells: list[Cell]) -> bool:
    if field != "applicant_id" and len(_values(field, cells)) * 2 < len(cells):
        return False
    low, high = _USUAL_MEDIAN.get(field, (0, float("inf")))
    return not (numbers := _numbers(field, cells)) or low <= median_low(numbers) <= high
