"""Reads a bank's CSV export."""

import re
from collections import defaultdict
from datetime import date
from decimal import Decimal

from loandesk.documents.bank_files import csv_labels as labels
from loandesk.documents.bank_files import csv_notation as notation
from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.csv_directions import Entry, settled
from loandesk.documents.bank_files.csv_entries import entries_of
from loandesk.documents.bank_files.csv_notation import read_day, read_money
from loandesk.documents.bank_files.csv_table import Row, Table, find_table
from loandesk.documents.bank_files.daily import MAX_STATEMENTS
from loandesk.documents.bank_files.values import expecting, in_cents, one_line, statement_of
from loandesk.domain.documents.statements import Statement, Transaction
from loandesk.importing.currency_signs import signs_in
from loandesk.importing.dates import Order
from loandesk.importing.numbers import Mark

_CARD_PAID = re.compile(r"payment\W+(?:received\W+)?thank you", re.I)
_NUMBER = re.compile(r"[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){2,7}(?: ?\d{1,3})?|[Xx*]*\d[\dXx* -]*\d")


def read(text: str, head: str) -> list[Statement]:
    """Empty if it has no table of transactions."""
    if not (table := find_table(text, head)):
        return []
    if _is_card_or_loan(table):
        raise refusals.not_a_bank_account()
    around = [row.cells for row in table.above + table.others]
    numbers = {
        found[0] for each in labels.labelled(around, labels.ACCOUNT) if (found := _NUMBER.search(each))
    }
    above = labels.labelled((row.cells for row in table.above), labels.ACCOUNT)
    number = next((found[0] for each in above if (found := _NUMBER.search(each))), "")
    between = [row.cells for row in table.others if table.rows and row.number < table.rows[-1].number]
    if len(numbers) > 1 and any(number not in each for each in labels.labelled(between, labels.ACCOUNT)):
        raise refusals.ambiguous("The file has a table for each of several accounts.")

    cells = [cell for row in table.rows for cell in (*table.amounts(row), table.cell(row, "balance"))]
    stated = _stated_balances(table)
    roles = ("amount", "debit", "credit", "balance")
    marked = [*table.cells(Row(0, table.headers), *roles), *cells[:300], *(cell for _, _, cell in stated)]
    marked += [
        *labels.labelled(around, labels.CURRENCY),
        *(table.cell(row, "currency") for row in table.rows[:1]),
    ]
    currency = notation.currency_of(signs_in(" ; ".join(marked)))
    mark = notation.decimal_mark(cells or [cell for _, _, cell in stated], currency)
    order = _date_order(table, notation.usual_order(currency, mark, head))

    accounts: dict[tuple[str, str], list[Row]] = defaultdict(list)
    key = number, currency
    for row in table.rows:
        own = table.cell(row, "account")
        key = own if _NUMBER.search(own) else key[0], table.cell(row, "currency") or key[1]
        accounts[key].append(row)
    if len(accounts) > MAX_STATEMENTS:
        raise refusals.too_many(f"{MAX_STATEMENTS} accounts")
    if not accounts and not stated:
        raise refusals.damaged("The CSV file has headers, but no transactions.")
    if len(accounts) > 1:
        stated = []  # nothing says whose they are
    return [
        _statement(table, rows, account, stated, mark, order)
        for account, rows in (accounts or {key: []}).items()
    ]


def _is_card_or_loan(table: Table) -> bool:
    if "loan" in table.columns or any(labels.is_for_a_card_or_loan(row.cells) for row in table.above):
        return True
    if "balance" in table.columns or not table.rows:
        return False
    has_cards = all(table.cell(row, "card") for row in table.rows)
    return has_cards or any("Sale" in table.cells(row, "direction") for row in table.rows)


def _date_order(table: Table, usual: Order | None) -> Order:
    days = [table.cell(row, "date") for row in table.rows]
    others = {day for row in table.above + table.others for day in labels.dates_in(row.cells)}
    others |= {day for row in table.rows for day in table.cells(row, "date")[1:] if notation.is_date(day)}
    is_dotted = bool(days) and all(day.count(".") == 2 for day in days)
    return notation.date_order(days, list(others), usual or ("day_first" if is_dotted else None))


def _stated_balances(table: Table) -> list[tuple[labels.Side, Row, str]]:
    """Each line that gives an opening or closing balance, and the cell that holds it."""
    found = []
    around = table.above + table.others
    for row, below in zip(around, [*around[1:], Row(0, [])], strict=False):
        for place, cell in enumerate(row.cells[:100]):
            if side := labels.balance_named(cell):
                after = [each for each in row.cells[place + 1 :] if each]
                is_in_table = bool(table.others) and row.number >= table.others[0].number
                is_alone = sum(bool(labels.balance_named(each)) for each in row.cells[:100]) == 1
                in_column = [table.cell(row, "balance")] if is_in_table and is_alone else []
                under = below.cells[place : place + 1] if below.number == row.number + 1 else []
                figures = [each for each in after if notation.is_money(each)]
                places = [
                    cell.partition(":")[2].strip(),
                    *in_column,
                    *after[:1],
                    *figures[-1:] * is_alone,
                    *under,
                ]
                if value := next(filter(notation.is_money, places), ""):
                    # The mark of an overdrawn balance may have a cell of its own.
                    mark = " Dr" if is_alone and after and after[-1].lower() == "dr" else ""
                    found.append((side, row, value + mark))
    return found


def _statement(
    table: Table,
    rows: list[Row],
    account: tuple[str, str],
    stated: list[tuple[labels.Side, Row, str]],
    mark: Mark,
    order: Order,
) -> Statement:
    entries = entries_of(table, rows, mark, order)
    is_newest_first = bool(entries) and entries[0].day > entries[-1].day
    given: dict[labels.Side, tuple[Decimal, date | None]] = {}
    # Each page or month may have its own, and only the outermost are the statement's.
    for side, row, cell in stated[::-1] if is_newest_first else stated:
        if side == "closing" or side not in given:
            with expecting("balance", f"Row {row.number}"):
                day = next((read_day(each, order) for each in labels.dates_in(row.cells)), None)
                given[side] = read_money(cell, mark).signed, day
    (opening, start), (closing, end) = given.get("opening", (None, None)), given.get("closing", (None, None))
    entries = settled(entries, opening, closing)
    with expecting("opening balance", "The file"):
        opening = _opening(entries) if opening is None else opening
    if closing is None and entries:
        closing = entries[-1].balance
    period = [read_day(each, order) for each in labels.period_in(row.cells for row in table.above)]
    by_number = {row.number: row for row in rows}
    transactions = [_transaction(table, by_number[each.row], each) for each in entries]
    if "balance" not in table.columns and any(_CARD_PAID.search(each.description) for each in transactions):
        raise refusals.not_a_bank_account()
    return statement_of(
        transactions,
        account=account[0],
        holder=next(labels.labelled((row.cells for row in table.above), labels.HOLDER), ""),
        currency=account[1],
        days=period if len(period) == 2 else (start, end),
        opening=opening,
        closing=closing,
    )


def _opening(entries: list[Entry]) -> Decimal | None:
    total = Decimal()
    for each in entries:
        total += each.amount
        if each.balance is not None:
            return in_cents(each.balance - total)
    return None


def _transaction(table: Table, row: Row, entry: Entry) -> Transaction:
    texts = [cell for cell in table.cells(row, "description") if not _is_only_a_type(cell)]
    return Transaction(
        day=entry.day,
        amount=entry.amount,
        description=one_line(*texts) or one_line(*table.cells(row, "reference", "direction")),
        reference=one_line(table.cell(row, "reference")) or None,
        balance=entry.balance,
    )


def _is_only_a_type(cell: str) -> bool:
    return notation.direction_of(cell) is not None or cell in ("CHECK", "DSLIP")
