"""Reading an application's documents: the list, one of them, its pages and its bytes."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.documents.pages import page_image
from loandesk.domain.access.roles import Caller
from loandesk.domain.costs import Cost
from loandesk.domain.documents.document import Document, StatementSummary, figures_in
from loandesk.domain.documents.joining import Account, join
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.reading import Reading
from loandesk.domain.documents.unreadable import Unreadable
from loandesk.domain.errors import Conflict, Forbidden, Invalid, NotFound
from loandesk.domain.pages import Page, page_of
from loandesk.jobs.document_readings import pages_of, reading_of
from loandesk.jobs.kinds import KINDS
from loandesk.services import Services
from loandesk.store import applicants, calls, documents, intakes
from loandesk.store.documents import DocumentRow
from loandesk.store.jobs import JobRow
from loandesk.usecases.access_log import log_access_in
from loandesk.usecases.applicants import require_applicant
from loandesk.usecases.jobs import JobAddress, job_as, no_such


class OpenedDocument(NamedTuple):
    document: Document
    reading: Reading
    pages: list[PageText]


def list_documents(
    services: Services, caller: Caller, applicant_id: str, cursor: str | None, limit: int
) -> Page[Document]:
    """Oldest first."""
    with services.db.read() as conn:
        rows = [row for row in visible_to(conn, caller, applicant_id) if row.id > (cursor or "")]
        return page_of(_shown(conn, caller, rows[: limit + 1]), limit, lambda document: document.id)


def get_document(services: Services, caller: Caller, applicant_id: str, document_id: str) -> Document:
    with services.db.read() as conn:
        return read_document(conn, caller, applicant_id, document_id)


def open_document(services: Services, caller: Caller, applicant_id: str, document_id: str) -> OpenedDocument:
    caller.require("read")
    with services.db.read() as conn:
        row = require_document(conn, caller, applicant_id, document_id)
        jobs = documents.jobs_of(conn, row.id)
        reading, costs = reading_of(jobs[-1]), calls.cost_by_job(conn, [job.id for job in jobs])
        document = _document(row, jobs, reading, Cost.of_all([costs[job.id] for job in jobs]))
        return OpenedDocument(document, reading, pages_of(conn, reading))


def download(
    services: Services, caller: Caller, applicant_id: str, document_id: str
) -> tuple[DocumentRow, bytes]:
    caller.require("read")
    with services.db.write() as conn:
        row = require_document(conn, caller, applicant_id, document_id)
        log_access_in(
            conn, caller, "document_downloaded", {"applicant_id": applicant_id, "document_id": row.id}
        )
        return row, documents.content_of(conn, row.id)


def picture_of_page(
    services: Services, caller: Caller, applicant_id: str, document_id: str, number: int
) -> bytes:
    """A JPEG of our own making, so that a browser never opens the stored file."""
    caller.require("read")
    with services.db.read() as conn:
        row = require_document(conn, caller, applicant_id, document_id)
        if not 1 <= number <= reading_of(documents.jobs_of(conn, row.id)[-1]).pages:
            raise NotFound("page_not_found", "The document has no page with that number.")
        content = documents.content_of(conn, row.id)
    try:
        return page_image(content, number)
    except Unreadable as error:
        raise Invalid(error.code, error.detail) from None


def job_on(
    services: Services, caller: Caller, applicant_id: str, document_id: str, reading_id: str | None
) -> JobAddress:
    """The newest, unless `reading_id` names an earlier one."""
    with services.db.read() as conn:
        require_document(conn, caller, applicant_id, document_id)
        found = [job for job in documents.jobs_of(conn, document_id) if reading_id in (None, job.id)]
    if not found:
        raise NotFound("reading_not_found", "The document has no reading with that id.")
    return JobAddress(KINDS[found[-1].kind], found[-1].id)


def read_document(conn: Connection, caller: Caller, applicant_id: str, document_id: str) -> Document:
    return _shown(conn, caller, [require_document(conn, caller, applicant_id, document_id)])[0]


def require_document(conn: Connection, caller: Caller, applicant_id: str, document_id: str) -> DocumentRow:
    row = next((row for row in visible_to(conn, caller, applicant_id) if row.id == document_id), None)
    if row is None:
        raise no_such(KINDS["document"])
    return row


def still_being_read() -> Conflict:
    return Conflict("still_being_read", "The document is still being read. Try again once it has been.")


def visible_to(conn: Connection, caller: Caller, applicant_id: str) -> list[DocumentRow]:
    """A link's token sees only its own application, and there only what the applicant added."""
    if caller.role == "applicant":
        intake = intakes.get(conn, caller.id)
        if intake is None or intake.applicant_id != applicant_id:
            raise Forbidden("forbidden", "This link opens only its own application.")
    elif (row := applicants.get(conn, applicant_id)) or not intakes.latest(conn, applicant_id):
        require_applicant(row)  # a chat may have documents before it has stored an application
    return [
        row
        for row in documents.of_applicants(conn, [applicant_id])
        if row.from_applicant or caller.may("read")
    ]


def _shown(conn: Connection, caller: Caller, rows: Sequence[DocumentRow]) -> list[Document]:
    jobs = documents.jobs_on(conn, [row.id for row in rows])
    if not caller.may("read"):
        return [_for_the_applicant(row, jobs[row.id][0]) for row in rows]
    costs = calls.cost_by_job(conn, [job.id for each in jobs.values() for job in each])
    return [
        _document(
            row,
            jobs[row.id],
            reading_of(jobs[row.id][-1]),
            Cost.of_all([costs[job.id] for job in jobs[row.id]]),
        )
        for row in rows
    ]


def _for_the_applicant(row: DocumentRow, first: JobRow) -> Document:
    """Whether the file could be opened, and no word of what it shows or of what staff made of it."""
    shown = _document(row, [first], Reading(problem=reading_of(first).problem), None)
    return shown.model_copy(update={"audit_head": None})


def _document(row: DocumentRow, jobs: Sequence[JobRow], reading: Reading, cost: Cost | None) -> Document:
    accounts = [_summary(account) for account in join([(row.id, each) for each in reading.statements])]
    of_the_reading = (
        "kind",
        "pages",
        "read_by",
        "entered_by",
        "needs_figures",
        "adds_up",
        "warnings",
        "set_aside",
    )
    return job_as(
        Document,
        jobs[-1],
        cost,
        **row._asdict(),
        **{name: getattr(reading, name) for name in of_the_reading},
        status="failed" if reading.problem else jobs[-1].status,
        error=reading.problem,
        created_at=jobs[0].created_at,
        reading_id=jobs[-1].id,
        figures=figures_in(reading),
        statement=accounts[0] if accounts else None,
        accounts=accounts,
    )


def _summary(account: Account) -> StatementSummary:
    opening, closing = account.opening_balance, account.closing_balance
    return StatementSummary(
        currency=account.currency,
        period_start=account.first_day,
        period_end=account.last_day,
        opening_balance=opening.item.value if opening else None,
        closing_balance=closing.item.value if closing else None,
        transactions=len(account.transactions),
    )
