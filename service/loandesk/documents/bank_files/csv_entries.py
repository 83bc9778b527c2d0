"""Reads the day, amount and balance in each row of a CSV export."""

from datetime import date
from decimal import Decimal

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.csv_directions import Entry
from loandesk.documents.bank_files.csv_notation import Money, direction_of, is_blank, read_day, read_money
from loandesk.documents.bank_files.csv_table import Row, Table
from loandesk.documents.bank_files.values import expecting, in_cents
from loandesk.importing.dates import Order
from loandesk.importing.numbers import Mark


def entries_of(table: Table, rows: list[Row], mark: Mark, order: Order) -> list[Entry]:
    debit_sign = _debit_sign(table, rows, mark)
    of_amount, of_balance = _direction_places(table)
    entries = []
    for row in rows:
        with expecting("amount", f"Row {row.number}"):
            money = _money(table, row, mark, debit_sign, _direction(row, of_amount))
            fee = abs(_number(table.cell(row, "fee"), mark))
            in_cents(abs(money.number) + fee)
        with expecting("balance", f"Row {row.number}"):
            balance = None if is_blank(cell := table.cell(row, "balance")) else read_money(cell, mark).signed
        if balance and _direction(row, of_balance) == -1:
            balance = -abs(balance)
        day = read_day(table.cell(row, "date"), order) or date.min  # the order was chosen to fit every row
        entries.append(Entry(row.number, day, money, fee, balance))
    return entries if "debit" in table.columns else _checked_marks(entries)


def _number(cell: str, mark: Mark) -> Decimal:
    return Decimal() if is_blank(cell) else read_money(cell, mark).number


def _debit_sign(table: Table, rows: list[Row], mark: Mark) -> int:
    """Some banks put a minus on every debit. Where only a few have one, those are reversals."""
    debits = []
    for row in rows:
        with expecting("amount", f"Row {row.number}"):
            debits.append(_number(table.cell(row, "debit"), mark))
    return 1 if sum(each < 0 for each in debits) > sum(each > 0 for each in debits) else -1


def _direction_places(table: Table) -> tuple[list[int], list[int]]:
    """The Dr/Cr columns of the amount, and any that follows the balance and belongs to it."""
    places = table.columns.get("direction", [])
    after_balance = [place for place in places if place - 1 in table.columns.get("balance", ())]
    others = [place for place in places if place not in after_balance]
    return (others, after_balance) if others else (places, [])


def _direction(row: Row, places: list[int]) -> int | None:
    return next(filter(None, (direction_of(row.cells[at]) for at in places if at < len(row.cells))), None)


def _money(table: Table, row: Row, mark: Mark, debit_sign: int, direction: int | None) -> Money:
    cells = table.amounts(row)
    if all(map(is_blank, cells)):
        raise ValueError("no amount")
    if "debit" not in table.columns:
        money = read_money(cells[0], mark)
        return money._replace(direction=money.direction or direction)
    debit, credit = (_number(cell, mark) for cell in cells)
    if debit and credit:
        raise refusals.ambiguous(f"Row {row.number} has both a debit and a credit.")
    amount = credit + debit * debit_sign
    return Money(amount, -1 if amount < 0 else 1)


def _checked_marks(entries: list[Entry]) -> list[Entry]:
    """Where amounts have signs, a column of types adds nothing, and may call a refund a debit."""
    negative = [each for each in entries if each.money.number < 0]
    if not negative:
        return entries
    unsigned = [each for each in entries if each.money.number > 0 and each.money.direction == -1]
    if len(unsigned) >= len(negative) and all(each.balance is None for each in entries):
        raise refusals.ambiguous(f"In row {unsigned[0].row}, the amount's sign and its type disagree.")
    if len(unsigned) >= len(negative):  # the minus marks a reversal
        return [
            each._replace(money=Money(each.money.number * (each.money.direction or 1), None))
            for each in entries
        ]
    return [each._replace(money=Money(each.money.number, None)) for each in entries]
