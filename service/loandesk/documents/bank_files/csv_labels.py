"""Reads the labelled lines around a CSV export's transactions."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from loandesk.documents.bank_files.csv_columns import plain_words
from loandesk.documents.bank_files.csv_notation import is_date
from loandesk.importing.numbers import CURRENCIES

Side = Literal["opening", "closing"]

ACCOUNT = re.compile("(?:account|acct|ac)(?:no|number|num)?|iban|(?:giro)?konto(?:nummer)?")
HOLDER = re.compile("(?:account)?holder(?:s?name)?|customername|kontoinhaber")
CURRENCY = re.compile("(?:account)?currency|wa?e?hrung")

_OPENING = (
    "(?:opening|beginning|starting|previous)bal(?:ance)?|(?:balance)?(?:broughtforward|bf)|balanceforward"
    "|anfangs(?:saldo|bestand)|alter(?:saldo|kontostand)|beginsaldo|soldeinitial|saldoinicial"
)
_CLOSING = (
    "(?:closing|ending|final)bal(?:ance)?|(?:balance)?(?:carriedforward|cf)"
    "|end(?:saldo|bestand)|neuer(?:saldo|kontostand)|schlusssaldo|eindsaldo|soldefinal|saldofinal"
)
_BALANCE = re.compile(f"(?:(?P<opening>{_OPENING})|{_CLOSING})(?:as(?:of|on|at)|on|at|am|vom|per)?")
_SUMMARY = re.compile(
    r"(?:grand |sub ?|transaction |statement |page )?(?:totals?|summe|totaal|summary)\b|(?:debits|credits)$"
    r"|(?:opening|closing|available|current|ledger) bal|(?:number|no) of "
)
_PERIOD = re.compile(r"\b(?:period|from|to|between|range|zeitraum|von|bis|periode|start|end)\b", re.I)
_CARD_OR_LOAN = re.compile(
    r"credit ?card|kreditkarte|minimum (?:payment|amount)|payment due"
    r"|loan (?:account|a/c|no|number)|(?:loan|mortgage|card) statement|type\W+(?:\w+ )?(?:loan|mortgage)",
    re.I,
)
_DATE = re.compile(
    r"\b(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- /][a-z]{3,9}[- /,]+\d{2,4}|[a-z]{3,9} \d\d?,? \d{4})\b", re.I
)


def _key(label: str) -> str:
    return "".join(word for word in plain_words(_DATE.sub("", label[:200])) if word not in CURRENCIES)


def balance_named(cell: str) -> Side | None:
    found = _BALANCE.fullmatch(_key(cell.partition(":")[0]))
    if not found or cell.lower() in ("bf", "cf"):  # without the stroke of B/F, it may be a payee
        return None
    return "opening" if found["opening"] else "closing"


def is_summary(cell: str) -> bool:
    return bool(_SUMMARY.match(" ".join(plain_words(cell))))


def is_for_a_card_or_loan(cells: list[str]) -> bool:
    return bool(_CARD_OR_LOAN.search(" ".join(cells)))


def dates_in(cells: list[str]) -> list[str]:
    return [each for each in _DATE.findall(" | ".join(cells)[:2000]) if is_date(each)]


def period_in(lines: Iterable[list[str]]) -> list[str]:
    return [day for cells in lines if _PERIOD.search(" ".join(cells)) for day in dates_in(cells)]


def labelled(lines: Iterable[list[str]], label: re.Pattern[str]) -> Iterator[str]:
    """Each value follows its label, after a colon or in the next cell that has anything."""
    for cells in lines:
        pieces = [
            piece for cell in cells[:100] for each in cell.split(":", 1) if (piece := each.strip(" '_"))
        ]
        for name, value in pairwise(pieces):
            if label.fullmatch(_key(name)):
                yield value
