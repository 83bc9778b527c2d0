"""Makes the amounts, texts and statements that every format gives."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

from loandesk.documents.bank_files.refusals import damaged
from loandesk.domain.documents.figures import LARGEST_AMOUNT, AmountFigure
from loandesk.domain.documents.statements import Statement, Transaction

_LONGEST_TEXT = 200
_CENT = Decimal("0.01")
_FLOAT_NOISE = Decimal("1e-6")  # a spreadsheet may save 0.3 as 0.30000000000000004
_PLAIN_AMOUNT = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)")


@contextmanager
def expecting(what: str, place: str) -> Iterator[None]:
    """Turns a failure to read a value into a refusal that says where it is."""
    try:
        yield
    except (ValueError, ArithmeticError):
        raise damaged(f"{place} has no {what} that can be read.") from None


def in_cents(number: Decimal) -> Decimal:
    cents = number.quantize(_CENT) + 0  # adding zero turns -0.00 into 0.00
    if abs(cents) >= LARGEST_AMOUNT or abs(cents - number) > _FLOAT_NOISE:
        raise ValueError("not an amount in whole cents")
    return cents


def plain_amount(text: str) -> Decimal:
    """One with either decimal mark, and no grouping."""
    if not _PLAIN_AMOUNT.fullmatch(text):
        raise ValueError("not an amount")
    return in_cents(Decimal(text.replace(",", ".")))


def one_line(*texts: str) -> str:
    """Leaves out a text that another repeats, as a memo often repeats the payee."""
    lines = dict.fromkeys(_printable(text[: 10 * _LONGEST_TEXT]) for text in texts[:20])
    kept = (line for line in lines if not any(other != line and other.startswith(line) for other in lines))
    return " ".join(kept)[:_LONGEST_TEXT].strip()


def _printable(text: str) -> str:
    return " ".join(
        (text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split()
    )


def statement_of(
    transactions: Iterable[Transaction],
    *,
    account: str,
    holder: str = "",
    currency: str,
    days: Iterable[date | None],
    opening: Decimal | None,
    closing: Decimal | None,
) -> Statement:
    """`days` are the start and end of the period as stated. It is widened to hold every transaction."""
    kept = tuple(transactions)
    start, end = days
    dated = [each.day for each in kept]
    return Statement(
        account=one_line(account) or None,
        holder=one_line(holder) or None,
        currency=currency.upper() if re.fullmatch("[A-Za-z]{3}", currency) else None,
        period_start=start and min([start, *dated]),
        period_end=end and max([end, *dated]),
        opening_balance=_balance("Opening", opening),
        closing_balance=_balance("Closing", closing),
        transactions=kept,
    )


def _balance(name: str, value: Decimal | None) -> AmountFigure | None:
    return None if value is None else AmountFigure(value=value, quote=f"{name} balance {value:,.2f}")


def oldest_first(transactions: list[Transaction]) -> list[Transaction]:
    is_newest_first = bool(transactions) and transactions[0].day > transactions[-1].day
    return sorted(transactions[::-1] if is_newest_first else transactions, key=lambda each: each.day)
