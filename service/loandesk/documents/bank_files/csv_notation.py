"""Reads a CSV export's amounts and dates, in the notation that the file itself shows."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.values import in_cents
from loandesk.importing.dates import ORDERS, Order, iso_date
from loandesk.importing.notation import MARKS
from loandesk.importing.numbers import CURRENCIES, Mark, read_quantity, shape_of, tidy

_OUT = "dr d db dbit debit debited withdrawal out s soll af -"
_IN = "cr c crdt credit credited deposit in h haben bij +"
_DIRECTIONS = dict.fromkeys(_OUT.split(), -1) | dict.fromkeys(_IN.split(), 1)
_SUFFIXES = frozenset({"dr", "cr", "db", "d", "c", "s", "h", "od", "-", "+"})
_CURRENCY_OF = {"€": "EUR", "£": "GBP", "₹": "INR", "rs": "INR", "us$": "USD", "a$": "AUD", "c$": "CAD"}
_DAY_FIRST_CURRENCIES = frozenset(
    {"INR", "EUR", "GBP", "CHF", "AUD", "NZD", "SGD", "AED", "DKK", "NOK", "PLN"}
)
_LONGEST_YEARS = 8  # beyond it, years and days have probably been swapped


class Money(NamedTuple):
    number: Decimal  # with the sign that is written
    direction: int | None  # from a mark such as Dr

    @property
    def signed(self) -> Decimal:
        return self.number if self.direction is None else abs(self.number) * self.direction


def direction_of(word: str) -> int | None:
    return _DIRECTIONS.get(word.lower().rstrip("."))


def is_blank(cell: str) -> bool:
    return tidy(cell).strip("$€£₹ ") in ("", "-", "--", "na", "n/a", "nil")


def read_money(cell: str, mark: Mark) -> Money:
    number, words = read_quantity(re.sub(r"(?i)\((dr|cr)\)", r" \1", cell), mark)
    marks = words - CURRENCIES
    if len(marks) > 1 or not marks <= _SUFFIXES or re.search(r"\d[eE]\+", cell):
        raise ValueError("not an amount")
    if marks == {"-"}:
        return Money(in_cents(-abs(number)), None)
    return Money(in_cents(number), next((_DIRECTIONS.get(each, -1) for each in marks), None))


def is_money(cell: str) -> bool:
    for mark in MARKS:
        with suppress(ValueError, ArithmeticError):
            return read_money(cell, mark) is not None
    return False


def decimal_mark(cells: Sequence[str], currency: str) -> Mark:
    shapes = set(map(shape_of, set(cells)))
    if {"point", "comma"} <= shapes:
        raise refusals.ambiguous("Some amounts have a decimal point, and others a decimal comma.")
    if "point" in shapes or "comma" in shapes:
        return "point" if "point" in shapes else "comma"
    if "1.234" in shapes and ("1,234" in shapes or currency != "EUR"):
        raise refusals.ambiguous("The point in the amounts could mark thousands or decimals.")
    return "comma" if "1.234" in shapes else "point"


def currency_of(signs: set[str]) -> str:
    """Empty if they name none, or several. Many currencies use the dollar sign, so it names none."""
    codes = {_CURRENCY_OF.get(sign, sign.upper()) for sign in signs}
    codes = {code for code in codes if re.fullmatch("[A-Z]{3}", code)}
    return codes.pop() if len(codes) == 1 else ""


@lru_cache(maxsize=4096)
def read_day(cell: str, order: Order) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(iso_date(cell.lstrip("'"), order))
    return None


def is_date(cell: str) -> bool:
    return any(read_day(cell, order) for order in ORDERS)


def usual_order(currency: str, mark: Mark, sample: str) -> Order | None:
    """The order that goes with the file's currency and notation. `sample` is its top."""
    if re.search(r"(?i)\bdd\Wmm\Wyy", sample):
        return "day_first"
    if re.search(r"(?i)\bmm\Wdd\Wyy", sample):
        return "month_first"
    is_indian = re.search(r'\bIFSC\b|"\d\d?,\d\d,\d{3}\.\d\d', sample)
    if is_indian or mark == "comma" or currency in _DAY_FIRST_CURRENCIES:
        return "day_first"
    return "month_first" if currency == "USD" else None


def date_order(cells: Sequence[str], others: Sequence[str], usual: Order | None) -> Order:
    """`cells` are the transactions' dates, and `others` the dates elsewhere in the file."""
    readings = {order: [read_day(cell, order) for cell in cells] for order in ORDERS}
    possible = {order: list(filter(None, days)) for order, days in readings.items() if all(days)}
    if not possible:
        raise refusals.ambiguous("Some dates have the day first, and others the month.")
    orders = list(possible)
    if len(orders) > 1 and possible["day_first"] != possible["month_first"]:
        shown = [order for order in orders if all(read_day(cell, order) for cell in others)]
        in_turn = [order for order, days in possible.items() if sorted(days) in (days, days[::-1])]
        hints = {usual, in_turn[0] if len(in_turn) == 1 else None}
        orders = shown if len(shown) == 1 else [order for order in orders if order in hints]
        if len(orders) != 1:
            raise refusals.ambiguous(
                "Nothing in the file tells whether its dates have the day or the month first."
            )
    elif len(orders) > 1:
        orders.sort(key=lambda order: (not all(read_day(cell, order) for cell in others), order != usual))
    years = [day.year for day in possible[orders[0]]]
    if years and max(years) - min(years) > _LONGEST_YEARS:
        raise refusals.ambiguous(f"The dates span more than {_LONGEST_YEARS} years, so they may be misread.")
    return orders[0]
