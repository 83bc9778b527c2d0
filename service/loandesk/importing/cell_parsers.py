"""A parser for each kind of cell: money, a percentage, a score, a duration, a date and text."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.quantities import means_no_value, read_percent_range, read_score, read_years
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.values import to_number
from loandesk.importing.dates import Order, iso_date
from loandesk.importing.grid import SPREADSHEET_DIGITS, Cell, Typed
from loandesk.importing.numbers import (
    CURRENCIES,
    MAGNITUDES,
    MAX_LENGTH,
    MONTHS,
    PERCENT,
    YEARS,
    Mark,
    Quantity,
    read_quantity,
    tidy,
)
from loandesk.reading.normal_forms import normalized

Value = bool | int | float | str | None
Kind = Literal["money", "percent", "score", "years", "term", "age", "number", "date", "text"]
Unit = Literal["months", "years"]


_NO_NUMBER = frozenset({"nan", "none", "#n/a", "n.a.", "--", "unknown", "\\n"})
# As US mortgage disclosures have it. In one of the lender's own facts, the word is a value.
_NOT_REPORTED = frozenset({"Exempt", "exempt", "EXEMPT"})
_UNDECODED = re.compile("[\udc80-\udcff]")
_DIGITS_AS_TEXT = re.compile(r'="([0-9]+)"')  # how exports keep a spreadsheet from dropping leading zeros
_ALL_NINES = re.compile(r"9{4,}(?:[.,][0-9]+)?")
_SPACES = str.maketrans("\xa0\u202f\r", "  \n", "\ufeff\u200b")


class Style(NamedTuple):
    """How a column writes its values."""

    scale: Decimal = Decimal(1)
    unit: Unit | None = None
    decimal: Mark = "point"
    order: Order | None = None
    fact: Declaration | None = None  # the type of one of the lender's own facts, if a policy gives it
    takes_any_number: bool = False  # even one that is not of that type, as the first release did
    for_ids: bool = False  # read one of the lender's own facts as the first release did
    replace_with: str | None = None  # stands in for the characters that an id can't hold
    has_whole_ids: bool = False  # some long id ends in digits that a spreadsheet would have lost


def is_blank_number(cell: Cell) -> bool:
    return isinstance(cell, str) and (means_no_value(text := tidy(cell[:200])) or text in _NO_NUMBER)


def is_term_code(cell: Cell) -> bool:
    """9999 and the like stand for "no value"."""
    return bool(_ALL_NINES.fullmatch(str(cell).strip()))


def parse_as(kind: Kind, field: str, cell: str | Typed, style: Style) -> Value:
    if kind == "text":
        return plain_text(str(cell))
    if isinstance(cell, str) and not cell[-1:].isdigit() and is_blank_number(cell):
        return None
    if field and isinstance(cell, str) and cell in _NOT_REPORTED:
        return None
    return _PARSERS[kind](field, cell, style)


def plain_text(text: str) -> str | None:
    if not text.isascii() or "\r" in text:
        if _UNDECODED.search(text):
            raise ValueError("holds bytes that are not in the file's encoding")
        text = normalized("NFC", text.replace("\r\n", "\n").translate(_SPACES))
    text = text.strip().rstrip("\x00")
    if text.startswith("=") and (digits := _DIGITS_AS_TEXT.fullmatch(text)):
        return digits[1]
    return None if text == "#N/A" or (means_no_value(text) and text != "Na") else text  # Na is a name


def _canonical(number: Decimal) -> int | float:
    return to_number(SPREADSHEET_DIGITS.plus(number))


def _quantity(cell: str | Typed, style: Style, allowed: frozenset[str], example: str) -> Quantity:
    quantity = read_quantity(cell, style.decimal)
    if not quantity.words <= allowed:
        raise ValueError(f"must be {example}")
    return quantity


_MONEY_WORDS = CURRENCIES.union(MAGNITUDES)
_PERIOD_WORDS = {
    "annual_income": _MONEY_WORDS | MONTHS | YEARS,
    **dict.fromkeys(("monthly_debt", "monthly_housing_costs"), _MONEY_WORDS | MONTHS),
}
_RATE_WORDS = PERCENT | {"pa", "annum"}
_DURATION_WORDS = MONTHS | YEARS
_UNIT_WORDS = {"percent": _RATE_WORDS, "years": _DURATION_WORDS, "term": _DURATION_WORDS, "age": YEARS}


def unit_words(kind: Kind, field: str) -> frozenset[str]:
    """The words that may stand beside a number of this kind."""
    if kind in ("money", "number"):
        return _PERIOD_WORDS.get(field, _MONEY_WORDS)
    return _UNIT_WORDS.get(kind, frozenset())


def _money(field: str, cell: str | Typed, style: Style) -> Value:
    allowed = _PERIOD_WORDS.get(field, _MONEY_WORDS)
    number, words = _quantity(cell, style, allowed, "an amount, such as 12000, $12,000 or 45 lakh")
    scale = style.scale
    if words:
        # What a cell says of itself replaces what was said of its column, so nothing is applied twice.
        per_year = 12 if field == "annual_income" and scale % 12 == 0 else 1
        magnitude = scale / per_year
        if stated := [MAGNITUDES[word] for word in words if word in MAGNITUDES]:
            if len(stated) > 1:
                raise ValueError("must have only one word such as lakh or thousand")
            magnitude = stated[0] * (Decimal(1) if magnitude in MAGNITUDES.values() else magnitude)
        if field == "annual_income" and words & _DURATION_WORDS:
            per_year = 12 if words & MONTHS else 1
        scale = magnitude * per_year
    return _canonical(number * scale)


def _percent(_: str, cell: str | Typed, style: Style) -> Value:
    try:
        return _one_percent(cell, style)
    except ValueError:
        if not re.search(r"[<>≤≥]|[0-9%] ?(?:[-+]|to)", _phrase(cell, style)):
            raise
    return _percent_range(_phrase(cell, style), style.scale)


def _one_percent(cell: str | Typed, style: Style) -> Value:
    number, words = _quantity(cell, style, _RATE_WORDS, "a percentage, such as 25 or 25%")
    return _canonical(number if words & PERCENT and style.scale == 100 else number * style.scale)


def _percent_range(text: str, scale: Decimal) -> Value:
    band = read_percent_range(text)
    if "%" in text:
        scale = Decimal(1) if scale == 100 else scale
    elif scale == 1 and (band.low if band.high == UNBOUNDED else band.high) <= 1:
        raise ValueError("could be a range of fractions; write it with percent signs")
    low = _canonical(band.low * scale)
    if band.high == UNBOUNDED:
        return f">{'' if band.low_exclusive else '='}{low}%"
    high = _canonical(band.high * scale)
    if band.is_exact:
        return low
    if text.startswith(("<", "≤")):
        return f"<{'' if band.high_exclusive else '='}{high}%"
    return f"{'>' * band.low_exclusive}{low}%-{'<' * band.high_exclusive}{high}%"


def _number(_: str, cell: str | Typed, style: Style) -> Value:
    if isinstance(cell, str) and cell.strip().lower() in ("true", "false"):
        return int(cell.strip().lower() == "true")
    if read_quantity(cell, style.decimal).words & PERCENT:
        return _one_percent(cell, style)
    return _money("", cell, style)


def _age(_: str, cell: str | Typed, style: Style) -> Value:
    return _canonical(_quantity(cell, style, YEARS, "a number of years").number * style.scale)


def _term(_: str, cell: str | Typed, style: Style) -> Value:
    if is_term_code(cell):
        return None
    number, words = _quantity(cell, style, _DURATION_WORDS, "a term, such as 36, 36 months or 3 years")
    if words:
        return _canonical(number * (12 if words & YEARS else 1))
    return _canonical(number * style.scale * (12 if style.unit == "years" else 1))


def _bare_number(cell: str | Typed, style: Style) -> Decimal | None:
    try:
        number, words = read_quantity(cell, style.decimal)
    except ValueError:
        return None
    return None if words else number * style.scale


def _phrase(cell: str | Typed, style: Style) -> str:
    text = tidy(str(cell)[: MAX_LENGTH + 1])
    return re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text) if style.decimal == "comma" else text


def _score(_: str, cell: str | Typed, style: Style) -> Value:
    if (number := _bare_number(cell, style)) is not None:
        return _canonical(number)
    text = _phrase(cell, style)
    score = read_score(text)
    if score is None:
        return "NH"
    low, high = _canonical(score.low), _canonical(score.high)
    return low if score.is_exact else f"{low}+" if text.endswith("+") else f"{low}-{high}"


def _years(_: str, cell: str | Typed, style: Style) -> Value:
    in_months = style.unit == "months"
    if (number := _bare_number(cell, style)) is not None:
        if not in_months or number < 0:
            return _canonical(number)
        text = f"{_canonical(number)} months"
    else:
        text = _phrase(cell, style).removesuffix(".")
        text += " months" if in_months and not re.search("[0-9+] ?[ym]", text) else ""
    years = read_years(text)
    ends = [years.low] if years.high in (years.low, UNBOUNDED) else [years.low, years.high]
    # Seven months has no exact number of years.
    per_year, unit = (1, "years") if all(end == round(end, 18) for end in ends) else (12, "months")
    low, high = (_canonical(end * per_year) for end in (ends[0], ends[-1]))
    if years.is_exact:
        return low if per_year == 1 else f"{low} {unit}"
    if years.high_exclusive:
        return f"< {high} {unit.removesuffix('s') if high == 1 else unit}"
    return f"{low}+ {unit}" if years.high == UNBOUNDED else f"{low}-{high} {unit}"


def _date(_: str, cell: str | Typed, style: Style) -> Value:
    return iso_date(str(cell), style.order)


_PARSERS: dict[Kind, Callable[[str, str | Typed, Style], Value]] = {
    "money": _money,
    "percent": _percent,
    "number": _number,
    "age": _age,
    "term": _term,
    "score": _score,
    "years": _years,
    "date": _date,
}
