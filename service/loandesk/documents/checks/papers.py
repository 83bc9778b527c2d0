"""Whether a document can be relied on: it adds up, is recent, and bears a borrower's name."""

from collections.abc import Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from loandesk.documents.checks.holders import holder_of
from loandesk.documents.checks.report import Report, Stated, Where, in_words, money
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.domain.documents.reading import Reading
from loandesk.domain.documents.statements import Statement
from loandesk.domain.review.verifications import CheckedDocument
from loandesk.reading.documents.printed import amounts_in
from loandesk.store.documents import DocumentRow

RECENT_DAYS = 60
_ISSUED_EARLY = timedelta(days=10)  # a slip may come out before its pay day

Item = TypeVar("Item", PaySlip, Statement)


class Paper(NamedTuple):
    row: DocumentRow
    added_on: date
    reading_id: str
    reading_head: str | None
    reading: Reading
    pages: Sequence[PageText]


class Checked(NamedTuple, Generic[Item]):
    source: str
    item: Item
    borrower: int  # whose it is, counting from 0
    is_recent: bool
    doubt: str | None  # why it can neither verify nor contradict, as the end of a sentence
    is_whole: bool  # it adds up, or code has read it exactly
    is_apart: bool  # it is someone else's, undated or in another currency, so nothing in it counts
    printed: frozenset[Decimal]  # every amount on its pages


class CheckedPaper(NamedTuple):
    document: CheckedDocument
    slips: list[Checked[PaySlip]]
    statements: list[Checked[Statement]]


def check_paper(stated: Stated, paper: Paper, report: Report) -> CheckedPaper:
    row, reading = paper.row, paper.reading
    is_used = bool(reading.slips or reading.statements) and not reading.set_aside
    document = CheckedDocument(
        **{name: getattr(row, name) for name in ("id", "sha256", "name")},
        reading_id=paper.reading_id,
        reading_head=paper.reading_head,
        kind=reading.kind,
        read_by=reading.read_by,
        used=is_used,
    )
    report.warnings += _about_the_reading(row.name, reading)
    if not is_used:
        return CheckedPaper(document, [], [])
    borrower, is_named = holder_of(
        row, reading, paper.pages, [each.name for each in stated.borrowers], report
    )
    amounts = (each.size for page in paper.pages for line in page.lines for each in amounts_in(line.text))
    printed = frozenset(amounts)

    def checked(item: Item) -> Checked[Item]:
        day = item.last_day
        is_foreign = None not in (item.currency, stated.currency) and item.currency != stated.currency
        is_future = day is not None and day > paper.added_on + _ISSUED_EARLY and isinstance(item, PaySlip)
        doubts = {
            "was given figures that its text doesn't have": reading.differs_from_its_text,
            "doesn't add up": item.adds_up is False,
            "doesn't bear a borrower's name": is_named is False,
            "could be any borrower's": borrower is None and isinstance(item, PaySlip),
            f"is in {item.currency}, and the application in {stated.currency}": is_foreign,
            "is dated after the day on which it was added": is_future,
            "has no date": day is None,
            "was not read in full": reading.needs_figures is not None
            and isinstance(item, PaySlip)
            and not item.adds_up,
        }
        doubt = next((text for text, holds in doubts.items() if holds), None)
        is_recent = day is not None and (stated.day - day).days <= RECENT_DAYS and not is_future
        is_whole = bool(item.adds_up) or reading.read_by == "code"
        is_apart = is_named is False or is_foreign or day is None
        return Checked(row.id, item, borrower or 0, is_recent, doubt, is_whole, is_apart, printed)

    slips = [checked(each) for each in reading.slips]
    statements = [checked(each) for each in reading.statements]
    as_read = {"model": " as a model read it", "person": " as it was entered"}.get(reading.read_by or "", "")
    for slip in reading.slips:
        _report_slip(row.id, slip, as_read, report)
    for statement in reading.statements:
        _report_statement(row.id, statement, as_read, report)
    every: list[Checked[PaySlip] | Checked[Statement]] = [*slips, *statements]
    report.warnings += (f"“{row.name}” {each.doubt}, so it verifies nothing." for each in every if each.doubt)
    checks = {
        "last_day": max((each.item.last_day for each in every if each.item.last_day), default=None),
        "adds_up": reading.adds_up,
        "is_recent": any(each.is_recent for each in every),
        "bears_name": is_named,
    }
    return CheckedPaper(document.model_copy(update=checks), slips, statements)


def _about_the_reading(name: str, reading: Reading) -> list[str]:
    if aside := reading.set_aside:
        return [f"“{name}” was set aside by {aside.by}, and not used: {aside.note}"]
    if reading.problem:
        return [f"“{name}” could not be read. {reading.problem.detail}"]
    if reading.needs_figures:
        return [f"“{name}” needs a person to enter its figures. {reading.needs_figures}"]
    return [f"“{name}”: {warning}" for warning in reading.warnings]


def _report_slip(source: str, slip: PaySlip, as_read: str, report: Report) -> None:
    if slip.adds_up is False and slip.gross_pay and slip.total_deductions and slip.net_pay:
        gross, deductions, net = slip.gross_pay.value, slip.total_deductions.value, slip.net_pay.value
        report.finding(
            f"A pay slip doesn't add up{as_read}: gross pay of {money(gross)} less deductions of "
            f"{money(deductions)} is {money(gross - deductions)}, but its net pay is {money(net)}.",
            Where.of(source, slip.gross_pay, f"Gross pay {money(gross)}"),
        )


def _report_statement(source: str, statement: Statement, as_read: str, report: Report) -> None:
    opening = f"A bank statement doesn't add up{as_read}:"
    closing, worked_out = statement.closing_balance, statement.worked_out_balance
    if wrong := statement.first_wrong_balance:
        text = f"{opening} its balance on {in_words(wrong.day)} doesn't follow from the one before."
        report.finding(text, Where(source, wrong.page, wrong.line))
    elif statement.adds_up is False and closing and worked_out is not None:
        report.finding(
            f"{opening} its opening balance and transactions come to {money(worked_out)}, "
            f"but it closes at {money(closing.value)}.",
            Where.of(source, closing, f"Closing balance {money(closing.value)}"),
        )
