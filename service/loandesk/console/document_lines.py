"""Finds a quoted line in its document. An address gives only numbers, so no applicant's data is in a log."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from loandesk.console.filters import label, money
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.reading import Reading
from loandesk.domain.documents.statements import Transaction
from loandesk.domain.review.result import Result
from loandesk.usecases.documents import OpenedDocument


class Quoting(Protocol):
    """A verification, a finding, a stated fact or an account's entry."""

    @property
    def source(self) -> str | None: ...
    @property
    def page(self) -> int | None: ...
    @property
    def quote(self) -> str | None: ...


class Quoted(NamedTuple):
    source: str
    page: int | None
    quote: str | None


class LineAt(NamedTuple):
    """Both count from 1."""

    page: int
    line: int


class QuotedLines:
    """Those that a result quotes from documents. A result never changes, so neither do their numbers."""

    def __init__(self, review_id: str, result: Result) -> None:
        self._address = f"/console/reviews/{review_id}/lines"
        self.all = list(dict.fromkeys(filter(None, map(_quoted, _quoting(result)))))

    def link(self, item: Quoting) -> str | None:
        quoted = _quoted(item)
        return quoted and f"{self._address}/{self.all.index(quoted) + 1}"


def document_address(applicant_id: str, document_id: str) -> str:
    return f"/console/applicants/{applicant_id}/documents/{document_id}"


def transactions_of(reading: Reading) -> list[Transaction]:
    return [each for statement in reading.statements for each in statement.transactions]


def line_at(pages: list[PageText], page: int | None, quote: str | None) -> LineAt | None:
    lines = next((each.lines for each in pages if each.number == page), ())
    found = next((number for number, line in enumerate(lines, 1) if line.quote == quote), None)
    return LineAt(page, found) if page and found else None


def query_for(opened: OpenedDocument, quoted: Quoted) -> dict[str, int | str]:
    """What marks it on the document's page. Nothing, if the document has no such line."""
    if at := line_at(opened.pages, quoted.page, quoted.quote):
        return at._asdict()
    for row, each in enumerate(transactions_of(opened.reading), 1):
        if each.line == quoted.quote:
            return {"row": row}
    for name, figure in opened.document.figures.items():
        # A figure that has no line is quoted by its name and amount.
        made = None if isinstance(figure.value, str) else f"{label(name)} {money(figure.value)}"
        if quoted.quote and quoted.quote in (figure.quote, made):
            return {"figure": name}
    return {}


def _quoted(item: Quoting) -> Quoted | None:
    return Quoted(item.source, item.page, item.quote) if item.source and item.source != "notes" else None


def _quoting(result: Result) -> Iterator[Quoting]:
    yield from result.verifications
    yield from result.findings
    yield from result.proposed_facts
    yield from result.confirmations
    for account in result.accounts:
        for series in (*account.regular_pay, *account.loan_payments):
            yield from series.entries
        yield from (*account.returned_payments, *account.overdraft_fees, *account.large_deposits)
