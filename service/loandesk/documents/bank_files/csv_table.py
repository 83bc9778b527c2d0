"""Sorts the rows of a bank's CSV export into transactions and the lines around them."""

import io
import re
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.csv_columns import (
    Columns,
    columns_of,
    columns_without_headers,
)
from loandesk.documents.bank_files.csv_labels import balance_named, is_summary
from loandesk.documents.bank_files.csv_notation import is_blank, is_date, is_money
from loandesk.domain.documents.limits import MAX_TRANSACTIONS
from loandesk.domain.errors import Invalid, TooLarge
from loandesk.importing.delimited import delimited_grid
from loandesk.importing.grid import Broken, Lines
from loandesk.importing.limits import HEADER_SEARCH_ROWS, MAX_COLUMNS

_MAX_ROWS = 5 * MAX_TRANSACTIONS
_MAX_OTHER_CELLS = 50_000
_CENTS = re.compile(r"[.,]\d\d\b")
_NOT_BOOKED = re.compile(
    "pending|processing|hold|declined|failed|cancell?ed|reverted|(?:umsatz)?vorgemerkt|authori[sz]ed|scheduled"
)


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Table:
    columns: Columns
    headers: list[str]
    above: list[Row]
    rows: list[Row] = field(default_factory=list)  # the booked transactions
    others: list[Row] = field(default_factory=list)  # balances, totals and footers

    def cell(self, row: Row, role: str) -> str:
        return next(iter(self.cells(row, role)), "")

    def cells(self, row: Row, *roles: str) -> list[str]:
        places = (place for role in roles for place in self.columns.get(role, ()))
        return [row.cells[place] if place < len(row.cells) else "" for place in places]

    def amounts(self, row: Row) -> list[str]:
        roles = ("debit", "credit") if "debit" in self.columns else ("amount",)
        return [self.cell(row, role) for role in roles]


def find_table(text: str, head: str) -> Table | None:
    grid = delimited_grid(lambda: nullcontext(io.StringIO(text)), head, lambda cells: len(columns_of(cells)))
    lines, table = grid.lines(), None
    try:
        if table := _top(lines):
            _fill(table, lines)
    except (Invalid, TooLarge):
        if table:
            raise refusals.damaged("The CSV file has a row that never ends.") from None
    if table and table.rows and not text.endswith("\n"):
        _check_last_row(table, text)
    if table:
        _drop_notices(table)
    return table


def _top(lines: Lines) -> Table | None:
    above: list[Row] = []
    for number, cells in islice(lines, HEADER_SEARCH_ROWS):
        if isinstance(cells, Broken):
            continue
        row = Row(number, [str(cell).strip() for cell in cells[:MAX_COLUMNS]])
        if columns := columns_of(row.cells):
            if any(map(_has_cents, row.cells)):
                raise refusals.damaged(f"In row {number}, a transaction has run into the headers.")
            return Table(columns, row.cells, above)
        if columns := columns_without_headers(row.cells):
            return Table(columns, [""] * len(row.cells), above, [row])
        above.append(row)
    return None


def _fill(table: Table, lines: Lines) -> None:
    other_cells = 0
    for number, cells in lines:
        if number > _MAX_ROWS:
            raise refusals.too_many(f"{_MAX_ROWS:,} rows")
        if isinstance(cells, Broken):
            raise refusals.damaged(f"Row {number} {cells.detail}.")
        row = Row(number, [_unwrapped(str(cell).strip()) for cell in cells])
        if any(row.cells) and row.cells != table.headers and not _is_pending(table, row):
            _place(table, row)
            refusals.check_count(len(table.rows))
            if table.others and table.others[-1] is row:
                other_cells += len(row.cells)
            if other_cells > _MAX_OTHER_CELLS:
                raise refusals.too_many(f"{_MAX_OTHER_CELLS:,} cells outside its transactions")


def _unwrapped(cell: str) -> str:
    """Banks write ="0012" so that a spreadsheet keeps the cell as text."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _is_pending(table: Table, row: Row) -> bool:
    marks = table.cells(row, "status", "date", "balance", "direction")
    if any(_NOT_BOOKED.fullmatch(mark.lower().replace(" ", "")) for mark in marks):
        return True
    is_marked = any(cell.lower().startswith("pending") for cell in table.cells(row, "description"))
    return (is_marked and is_blank(table.cell(row, "balance"))) or "Umsatz vorgemerkt" in row.cells


def _place(table: Table, row: Row) -> None:
    day, texts = table.cell(row, "date"), table.cells(row, "description")
    last = table.rows[-1] if table.rows else None
    if any(balance_named(cell) for cell in (row.cells[0], day, *texts)) or _is_total(table, row):
        table.others.append(row)
    elif is_date(day):
        _check_width(table, row)
        table.rows.append(row)
    elif columns_of(row.cells):
        raise refusals.ambiguous(f"Row {row.number} starts a second table with other columns.")
    elif _is_around(table, row):
        is_wrapped = not day and sum(map(bool, row.cells)) == sum(map(bool, texts))
        if is_wrapped and last and last.number == row.number - 1 and len(last.cells) == len(row.cells):
            joined = [f"{one} {more}".strip() for one, more in zip(last.cells, row.cells, strict=True)]
            last.cells[:] = joined
        else:
            table.others.append(row)
    elif last and not day and any(texts) and is_money(table.cell(row, "balance")):
        row.cells[table.columns["date"][0]] = table.cell(last, "date")
        table.rows.append(row)
    else:
        raise refusals.damaged(f"Row {row.number} has an amount, but no date that can be read.")


def _is_total(table: Table, row: Row) -> bool:
    """Total is also the name of a shop, but a payment to one is not both a debit and a credit."""
    label, amounts = table.cell(row, "description").lower(), table.amounts(row)
    if label != "total":
        return label in ("totals", "grand total", "total debits", "total credits")
    if table.cell(row, "date") and len(amounts) == 1 and not table.cell(row, "balance"):
        raise refusals.ambiguous(f"Row {row.number} could be a total or a transaction.")
    return sum(bool(re.search("[1-9]", cell)) for cell in amounts) > 1


def _is_around(table: Table, row: Row) -> bool:
    """Whether a row with no date is surely no transaction."""
    day, texts = table.cell(row, "date"), table.cells(row, "description")
    first = next(filter(None, row.cells))
    before = table.others[-1] if table.others else None
    is_under_labels = before and before.number == row.number - 1 and sum(map(is_summary, before.cells)) > 1
    if is_summary(first) or is_under_labels:
        return True
    if any(map(is_money, table.amounts(row))):
        # Totals may have no label, but only they have both a debit and a credit.
        has_both = "debit" in table.columns and all(map(is_money, table.amounts(row)))
        return has_both and not day and not any(texts) and not table.cell(row, "balance")
    # A transaction whose cells have moved, or run together, still starts with figures.
    has_moved = first[0].isdigit() and any(map(_has_cents, row.cells))
    return not (has_moved or is_date(day[:10]))


def _has_cents(cell: str) -> bool:
    return bool(_CENTS.search(cell)) and is_money(cell)


def _check_width(table: Table, row: Row) -> None:
    width = len(table.headers)
    if any(row.cells[width:]):
        if width - 1 not in table.columns.get("description", ()) or row.cells[width].isdigit():
            raise refusals.damaged(f"Row {row.number} has more cells than there are headers.")
        row.cells[width - 1 :] = [", ".join(row.cells[width - 1 :])]


def _drop_notices(table: Table) -> None:
    """A row with no amount, such as a change of rate, is no transaction if the balance stays as it was."""
    rows, table.rows = table.rows, []
    balances = ["", *(table.cell(row, "balance") for row in rows), ""]
    for at, row in enumerate(rows, 1):
        is_notice = all(map(is_blank, table.amounts(row))) and is_money(balances[at])
        if not (is_notice and balances[at] in (balances[at - 1], balances[at + 1])):
            table.rows.append(row)


def _check_last_row(table: Table, text: str) -> None:
    """A file that stops inside an amount still gives a number, but a wrong one."""
    *before, last = table.rows
    if table.others and table.others[-1].number > last.number:
        return
    if len(last.cells) < min((len(row.cells) for row in before), default=len(table.headers)):
        raise refusals.cut_short()
    place = len(last.cells) - 1
    column = ["".join(row.cells[place : place + 1]) for row in before]
    figures = list(filter(None, column))
    has_cents = figures and all(map(_has_cents, figures))
    if has_cents and text[-1] != '"' and not _has_cents(last.cells[-1]) and (last.cells[-1] or all(column)):
        raise refusals.cut_short()
