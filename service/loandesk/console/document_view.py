"""Arranges one document for its page. It judges nothing: every figure is the reading's own."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pydantic import BaseModel, Field

from loandesk.console.document_lines import LineAt, line_at, transactions_of
from loandesk.console.figures_form import FREQUENCIES, TITLES
from loandesk.console.filters import day, money
from loandesk.domain.documents.figures import Figure
from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.domain.documents.statements import Statement, Transaction
from loandesk.usecases.documents import OpenedDocument

ROWS = 100


class Mark(BaseModel):
    """What an address asks to have marked."""

    page: int | None = None
    line: int | None = None
    row: int | None = None
    figure: str | None = None
    start: int | None = None  # the first row to show, when none is marked
    review: str | None = Field(None, pattern="^[0-9a-f]{32}$")  # to go back to


class FigureLine(NamedTuple):
    title: str
    value: str
    at: LineAt | None = None
    is_marked: bool = False


class Part(NamedTuple):
    """One pay slip or statement of the file."""

    figures: list[FigureLine]
    adds_up: bool | None
    sum_text: str


class DocumentView:
    def __init__(self, opened: OpenedDocument, mark: Mark) -> None:
        self._opened, self._mark = opened, mark
        reading = opened.reading
        self.pages = opened.pages
        self.parts = [*map(self._slip, reading.slips), *map(self._statement, reading.statements)]
        self.marked = self._marked_line()
        self.transactions = transactions_of(reading)
        self.marked_row = mark.row if mark.row and 0 < mark.row <= len(self.transactions) else None
        wanted = max(1, min(self.marked_row or mark.start or 1, len(self.transactions)))
        self.first_row = (wanted - 1) // ROWS * ROWS + 1

    @property
    def has_mark(self) -> bool:
        figures = (each for part in self.parts for each in part.figures)
        return bool(self.marked or self.marked_row) or any(each.is_marked for each in figures)

    @property
    def rows(self) -> list[tuple[int, Statement, Transaction]]:
        statements = self._opened.reading.statements
        owners = [statement for statement in statements for _ in statement.transactions]
        numbers = range(self.first_row, min(self.first_row + ROWS, len(owners) + 1))
        return [(number, owners[number - 1], self.transactions[number - 1]) for number in numbers]

    def lines_on(self, page: int) -> list[int]:
        """Those that a figure points at."""
        places = {each.at for part in self.parts for each in part.figures}
        return sorted(at.line for at in places if at and at.page == page)

    def line_of(self, transaction: Transaction) -> LineAt | None:
        return line_at(self.pages, transaction.page, transaction.quote)

    def _marked_line(self) -> LineAt | None:
        mark = self._mark
        if figure := self._opened.document.figures.get(mark.figure or ""):
            return line_at(self.pages, figure.page, figure.quote)
        lines = next((each.lines for each in self.pages if each.number == mark.page), ())
        is_there = mark.line is not None and 0 < mark.line <= len(lines)
        return LineAt(mark.page, mark.line) if mark.page and mark.line and is_there else None

    def _figures(self, part: PaySlip | Statement) -> Iterator[FigureLine]:
        totals = part.totals if isinstance(part, Statement) else None
        given = dict(part) | dict(totals or ())
        asked = self._opened.document.figures.get(self._mark.figure or "")
        for name, title in TITLES.items():
            found = given.get(name)
            if isinstance(found, Figure):
                is_asked = (
                    asked and name == self._mark.figure and found.model_dump(mode="json") == dict(asked)
                )
                at = line_at(self.pages, found.page, found.quote)
                yield FigureLine(title, _in_words(name, found.value), at, bool(is_asked))
            elif found is not None:
                yield FigureLine(title, _in_words(name, found))

    def _slip(self, slip: PaySlip) -> Part:
        figures = list(self._figures(slip))
        if slip.annual_pay is not None:
            figures.append(FigureLine("Gross pay in a year", money(slip.annual_pay)))
        if not (slip.gross_pay and slip.total_deductions and slip.net_pay):
            return Part(figures, None, "That takes its gross pay, deductions and net pay.")
        gross, deductions = slip.gross_pay.value, slip.total_deductions.value
        added = slip.additions.value if slip.additions else 0
        plus = f", plus {money(added)}," if added else ""
        left = gross - deductions + added
        text = f"{money(gross)} less deductions of {money(deductions)}{plus} is {money(left)}"
        rest = "." if slip.adds_up else f", but the net pay is {money(slip.net_pay.value)}."
        return Part(figures, slip.adds_up, text + rest)

    def _statement(self, statement: Statement) -> Part:
        named = {"Account": statement.account, "Holder": statement.holder}
        figures = [FigureLine(title, text) for title, text in named.items() if text]
        figures += self._figures(statement)
        closing, worked_out = statement.closing_balance, statement.worked_out_balance
        if wrong := statement.first_wrong_balance:
            text = f"The balance on {day(wrong.day)} doesn't follow from the one before."
        elif closing and worked_out is not None:
            text = f"The opening balance and the money in and out come to {money(worked_out)}"
            text += "." if statement.adds_up else f", but it closes at {money(closing.value)}."
        else:
            text = "That takes both balances, and all the money in and out."
        return Part(figures, statement.adds_up, text)


def _in_words(name: str, value: object) -> str:
    if isinstance(value, date):
        return day(value)
    if isinstance(value, Decimal):
        return money(value)
    return FREQUENCIES[str(value)] if name == "frequency" else str(value)
