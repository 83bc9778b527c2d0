"""Recognises the usual spellings of a header, and the units that it names."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from loandesk.domain.application.applicant import SCORE_HEADERS
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.values import escape_unstorable
from loandesk.importing.cell_parsers import Kind, Unit
from loandesk.importing.cells import cell_kind
from loandesk.importing.co_borrowers import CO_BORROWERS, CO_FIELDS, personal_field, split_header
from loandesk.importing.numbers import CURRENCIES, MAGNITUDES, MONTHS, PERCENT, YEARS

MAX_HEADER = 100

_FIELD = re.compile("|".join(f"(?P<{name}>{declared.headers})" for name, declared in RECORD_FIELDS.items()))
_SCORE_END = re.compile(
    f"{SCORE_HEADERS}((?P<low>low|lo|lower|min|from)|high|hi|upper|max|to)|((?P<min>min)|max){SCORE_HEADERS}"
)
# These give way to a column with a more exact name.
_VAGUE = re.compile("id|type|product|applicant|borrower|desc|description|comments?|remarks?")
_MONEY_UNITS = CURRENCIES.union(MAGNITUDES)
_UNITS = {
    "annual_income": _MONEY_UNITS | MONTHS | YEARS,
    "monthly_debt": _MONEY_UNITS | MONTHS,
    "monthly_housing_costs": _MONEY_UNITS | MONTHS,
    "interest_rate": PERCENT | YEARS,
    "money": _MONEY_UNITS,
    "percent": PERCENT,
    "years": MONTHS | YEARS,
    "term": MONTHS | YEARS,
    "months": MONTHS | YEARS,
    "age": YEARS,
    "score": frozenset({"points", "pts"}),
}
_FILLERS = frozenset({"in", "per", "of", "s"})
UNIT_WORDS = _FILLERS.union(*_UNITS.values())


class Match(NamedTuple):
    field: str
    end: Literal["low", "high"] | None = None  # of a score range in two columns
    vague: bool = False


def label_of(header: object) -> str:
    """The header on one line, safe to show."""
    text = escape_unstorable(str(header)[: 2 * MAX_HEADER].replace("\x00", ""))
    words = ("".join(filter(str.isprintable, word)) for word in text.split())
    return " ".join(filter(None, words))[:MAX_HEADER].rstrip()


def words_of(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header))
    text = re.sub(r"\bp\.([am])\b", r"p\1", spaced.casefold())
    return re.findall(r"[^\W\d_]+|\d+|[%$€£¥₹]", text)


def key_of(header: str) -> str:
    """The same for `Loan Amount`, `loan_amount` and `LOANAMOUNT`."""
    return "".join(words_of(header))


@lru_cache(maxsize=4096)
def recognise(header: str) -> Match | None:
    if header.lower().startswith(ATTRIBUTE_PREFIX):
        name = header[len(ATTRIBUTE_PREFIX) :]
        return Match(ATTRIBUTE_PREFIX + name) if ATTRIBUTE_NAME.fullmatch(name) else None
    words = words_of(header.replace("#", " no"))
    if not (marked := split_header(words)):
        return _recognise(words)
    number, rest = marked
    match = _recognise(rest.split())
    field = f"{CO_BORROWERS}.{number}.{match.field}" if match else ""
    return match._replace(field=field) if match and field in CO_FIELDS else None


def is_about_a_co_borrower(header: str) -> bool:
    return bool(split_header(words_of(header)))


def units_of(unit: str) -> frozenset[str]:
    """The words that may follow the name of a fact with this unit."""
    return _UNITS.get(unit, frozenset()) | _FILLERS


def _recognise(words: list[str]) -> Match | None:
    if end := _SCORE_END.fullmatch("".join(words)):
        return Match("credit_score", "low" if end["low"] or end["min"] else "high")
    # As it stands, then without more and more of the units at its end, then without those at its start.
    for start in (0, 1):
        for stop in range(len(words), start, -1):
            units = set(words[:start] + words[stop:]) - _FILLERS
            if not units <= UNIT_WORDS:
                break
            key = "".join(words[start:stop])
            if field := _field_of(key):
                allowed = _UNITS.get(field) or _UNITS.get(cell_kind(field), frozenset())
                return Match(field, vague=bool(_VAGUE.fullmatch(key))) if units <= allowed else None
    return None


def _field_of(key: str) -> str | None:
    found = _FIELD.fullmatch(key)
    return found.lastgroup if found else None


def income_period(header: str) -> Unit | None:
    words, key = set(words_of(header)), key_of(header)
    if "monthly" in key or (words & MONTHS and not words & {"12", "twelve", "months"}):
        return "months"
    return "years" if words & YEARS or "annual" in key or "yearly" in key else None


def scale_in(header: str, field: str, kind: Kind) -> Decimal:
    """What `Monthly income ($000)` says that its figures must be multiplied by."""
    if kind != "money":
        return Decimal(1)
    magnitude = next((MAGNITUDES[word] for word in words_of(header) if word in MAGNITUDES), 1)
    monthly = personal_field(field) == "annual_income" and income_period(header) == "months"
    return Decimal(magnitude * (12 if monthly else 1))


def unit_in(header: str, kind: Kind) -> Unit | None:
    if kind not in ("years", "term"):
        return None
    for word in reversed(words_of(header)):
        if word in MONTHS or "months" in word:
            return "months"
        if word in YEARS or "years" in word:
            return "years"
    return None
