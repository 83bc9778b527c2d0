"""Reads what a workbook's number format adds to a number: `0 "months"`, `#,##0"K"`, `[$€-407]0`."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple

from loandesk.importing.cell_parsers import Kind, unit_words
from loandesk.importing.grid import SPREADSHEET_DIGITS, Cell, Typed, number_cell
from loandesk.importing.numbers import CURRENCIES, MAGNITUDES, MONTHS, PERCENT, YEARS

_TOKEN = re.compile(r'"[^"]*"?|\[[^\[\]]*\]|[\\_*].|general|e[-+]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
_TESTS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_WORD = re.compile(r"[^\W\d_]{1,2}\$|[^\W\d_]+|[0-9]+s?|[^\s()\[\]/.,:;'’-]")
_SAYS_NOTHING = frozenset({"per", "a", "in", "of", "s", "pts", "points"})
_OTHER_MAGNITUDES = {"tsd": 10**3, "mm": 10**6, "mio": 10**6, "b": 10**9, "bn": 10**9, "billion": 10**9}
_MAGNITUDES = MAGNITUDES | _OTHER_MAGNITUDES
_MOST_CRORES = 1_000
_UNITS = MONTHS | YEARS | PERCENT | set(MAGNITUDES)


class _Section(NamedTuple):
    applies: Callable[[Decimal], bool] | None
    is_percent: bool
    words: tuple[str, ...]
    divisor: int  # each comma after the digits shows a thousandth


def number_reader(code: str) -> Callable[[str], Cell]:
    """Makes the cells of this format from their stored digits."""
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    sections = [_section(tokens) for tokens in parts[:3] if "@" not in tokens]
    if not any(section.words or section.divisor > 1 for section in sections):
        return partial(number_cell, percent=any(section.is_percent for section in sections))
    return partial(_formatted, sections)


def _section(tokens: list[str]) -> _Section:
    applies, literal, before, digits = None, "", "", ""
    for token in tokens:
        if condition := _CONDITION.fullmatch(token):
            applies = partial(_holds, _TESTS[condition[1]], Decimal(condition[2]))
        elif token.startswith("[$"):
            sign = token[2:-1].partition("-")[0].strip(" .").lower()
            literal += f" {sign} " if sign in CURRENCIES else ""  # any other is a currency too
        elif token in tuple("0#?.,") or token.lower() in ("general", "e+", "e-"):
            before = before if digits else literal
            digits += token if token in ".," else "0"
            literal += " "
        elif token[0] not in "[_*%":
            text = token.strip('"').removeprefix("\\")
            digits += "!" * (text == "." and digits.endswith("0"))
            literal += text
    # `0\.00,"L"` shows lakhs, by a point that is only text.
    scaling = re.search(r"(?:!(0+))?(?<=[0.])(,*)(?:\.0*)?!?$", digits)
    divisor = 10 ** len(scaling[1] or "") * 1000 ** len(scaling[2]) if scaling else 1
    # In front of the digits, K and L are currencies.
    words = (
        *(_as_unknown(w) if w in _MAGNITUDES else w for w in _words(before)),
        *_words(literal[len(before) :]),
    )
    if words and not digits:  # it shows words in place of the number, so they are no unit of it
        words = (" ".join(literal.split()),) if set(words) - CURRENCIES else words
    return _Section(applies, "%" in tokens, words, divisor)


def _words(literal: str) -> list[str]:
    text = re.sub(r"(?:\bp ?[./]|/|\bper ) ?([am])\b", r" p\1", literal.lower())
    return [word for word in _WORD.findall(text) if word not in _SAYS_NOTHING]


def _as_unknown(word: str) -> str:
    """Every known word is in lower case."""
    return word.upper()


def _holds(test: Callable[[Decimal, Decimal], bool], limit: Decimal, number: Decimal) -> bool:
    return test(number, limit)


def _formatted(sections: list[_Section], digits: str) -> Cell:
    cell = number_cell(digits)
    if not isinstance(cell, str | Typed):
        return cell
    number = Decimal(digits)
    if any(section.applies for section in sections):
        section = next((s for s in sections if not s.applies or s.applies(number)), sections[-1])
    else:
        place = 1 if number < 0 else 2 if number == 0 else 0
        section = sections[place if place < len(sections) else 0]
    if section.is_percent:
        return Typed(number * 100, "%", section.words)
    if len(digits) > SPREADSHEET_DIGITS.prec and isinstance(cell, str):
        return cell
    words = section.words
    if "cr" in words and number >= _MOST_CRORES * section.divisor:  # a ledger marks its credits so
        words = tuple(_as_unknown(word) if word == "cr" else word for word in words)
    return Typed(number, "", words, section.divisor)


@lru_cache(maxsize=1024)
def _meaning(words: tuple[str, ...], divisor: int, allowed: frozenset[str]) -> tuple[Decimal, str, str]:
    """What to multiply the stored number by, its unit after that, and the words that were not understood."""
    if "months" in allowed and "k" not in allowed:
        words = tuple("months" if word == "m" else word for word in words)
    sizes = [word for word in words if word in _MAGNITUDES] if "k" in allowed else []
    sizes = sizes if len(sizes) == 1 else []
    units = [word for word in words if word in allowed and word not in _MAGNITUDES and word not in CURRENCIES]
    unknown = " ".join(word for word in words if word not in (*sizes, *units) and word not in CURRENCIES)
    if sizes and sizes[0] in MAGNITUDES:
        return Decimal(1) / divisor, " ".join(["", *sizes, *units]), unknown
    if sizes or (divisor >= 1000 and "k" in allowed):
        # Said in thousands, so that a header's "(000)" is not applied on top.
        size = Decimal(_MAGNITUDES[sizes[0]]) / divisor if sizes else Decimal(1)
        return size / 1000, " ".join(["", "k", *units]), unknown
    return Decimal(1), "%" if units == ["%"] else " ".join(["", *units]), unknown


def as_shown(cell: Typed, kind: Kind, field: str) -> Typed:
    """The number with those of its format's words that a column of this kind understands."""
    return _with_unit(cell, unit_words(kind, field))


def _with_unit(cell: Typed, allowed: frozenset[str]) -> Typed:
    factor, unit, _ = _meaning(cell.words, cell.divisor, allowed)
    return Typed(cell.number * factor, cell.unit or unit)


def not_understood(words: tuple[str, ...], kind: Kind, field: str) -> str:
    return _meaning(words, 1, unit_words(kind, field))[2]


def shown(cell: Cell) -> str:
    """The cell as text that reads as the cell does."""
    if not isinstance(cell, Typed):
        return str(cell)
    if cell.is_too_long:
        return f"{cell.number.normalize(SPREADSHEET_DIGITS):E}"
    return str(_with_unit(cell, frozenset(_UNITS)))
