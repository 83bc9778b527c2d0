"""Reads a document: a bank file by code, and a PDF or a photo with a model."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from loandesk.agents.documents.document_reader import ModelReading, read_document
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.run import NewStep
from loandesk.agents.spans import agent_span
from loandesk.documents.bank_files import read_bank_file
from loandesk.documents.entering import with_entered
from loandesk.documents.formats import Format, format_of, mislabelling
from loandesk.documents.pages import can_read_scans, read_pages
from loandesk.documents.sandbox import NoPlaceFree, run_in_turn
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.reading import (
    KIND_LABELS,
    PAGES_STEP,
    DocumentInput,
    DocumentKind,
    DocumentOutcome,
    Reading,
)
from loandesk.domain.documents.unreadable import Unreadable
from loandesk.domain.jobs import JobError
from loandesk.domain.values import now
from loandesk.jobs.claimed_job import Postponed
from loandesk.jobs.document_readings import outcome_with
from loandesk.jobs.job_run import JobRun
from loandesk.store import documents

_WHAT_IS_READ = "Send a PDF, a JPEG or PNG photo, or a bank's OFX, CAMT.053, MT940 or CSV file."
_TRY_AGAIN_AFTER_S = 1
_PAGE_READER = "page_reader"
_STOPS = {
    "no_model": "No model is set up to read it.",
    "failed_check": "The model's answers could not be used.",
    "call_limit": "It needs more model calls than one job may make.",
    "deadline": "The model took too long over it.",
}


def work(run: JobRun[DocumentInput]) -> DocumentOutcome:
    with run.services.db.read() as conn:
        content = documents.content_of(conn, run.input["document"]["id"])
    found, said = format_of(content), run.input["kind"]
    misnamed = mislabelling(run.input["document"]["name"], found)
    try:
        reading = _read(run, content, found, misnamed)
    except Unreadable as error:
        reading = Reading(kind=said, problem=JobError(code=error.code, detail=error.detail))
    else:
        warnings = [misnamed] if misnamed else []
        if said and reading.kind != said:
            warnings.append(
                f"It was added as a {KIND_LABELS[said]}, but it is a {KIND_LABELS[reading.kind]}."
            )
        reading = reading.model_copy(update={"warnings": (*warnings, *reading.warnings)})
    return outcome_with(reading)


@contextmanager
def _opening_the_file(run: JobRun[DocumentInput], agent: str) -> Iterator[None]:
    with agent_span(run, agent):
        try:
            yield
        except NoPlaceFree:
            raise Postponed("other_files_being_opened", _TRY_AGAIN_AFTER_S, is_routine=True) from None


def _read(run: JobRun[DocumentInput], content: bytes, found: Format, misnamed: str | None) -> Reading:
    said = run.input["kind"]
    if found.family in ("pdf", "image"):
        return _read_pages(run, _pages(run, content))
    if said != "other" and found.family == "text":
        with _opening_the_file(run, "bank_file_reader"):
            statements = run_in_turn(read_bank_file, content)
        if statements:
            return Reading(kind="bank_statement", read_by="code", statements=tuple(statements))
    if said != "other" and (said or misnamed):
        cause = (
            misnamed or f"It was added as a {KIND_LABELS[said]}, but it is {found.name}, which can't be read."
        )
        raise Unreadable("mislabelled_file", f"{cause} {_WHAT_IS_READ}")
    not_read = f"It is {found.name}, so it is kept but not read. {_WHAT_IS_READ}"
    return Reading(kind="other", warnings=() if said else (not_read,))


def _pages(run: JobRun[DocumentInput], content: bytes) -> list[PageText]:
    """They are a step, so that a resumed job shows the model the same text."""
    if recorded := run.recorded(PAGES_STEP):
        return [PageText.model_validate(page) for page in recorded["pages"]]
    with _opening_the_file(run, _PAGE_READER):
        started_at, pages = now(), read_pages(content)
    output = {"pages": [page.model_dump(mode="json") for page in pages], "source": "rules"}
    run.record(NewStep(PAGES_STEP, _PAGE_READER, 1, output, started_at))
    return pages


def _read_pages(run: JobRun[DocumentInput], pages: Sequence[PageText]) -> Reading:
    given = run.input
    unread = Reading(kind=given["kind"], pages=len(pages), pages_job_id=run.job.id)
    if "entered" in given:
        return with_entered(
            unread, pages, EnteredFigures.model_validate(given["entered"]), given["requested_by"]
        )
    if given["kind"] == "other":
        return unread
    if not any(page.lines for page in pages):
        why = (
            "No text could be made out on it."
            if can_read_scans()
            else "It is a scan, and Tesseract is not installed."
        )
        return unread.model_copy(update={"needs_figures": why})
    stored = Applicant.model_validate(given["applicant"]) if given["applicant"] else None
    person = KnownPerson(given["document"]["applicant_id"], stored, tuple(given["names"]))
    read = read_document(run, pages, person.hidden_in, given["currency"])
    return unread.model_copy(update=_by_model(read, pages, given["kind"]))


def _by_model(read: ModelReading, pages: Sequence[PageText], said: DocumentKind | None) -> dict[str, object]:
    kind = "pay_slip" if read.slips else "bank_statement" if read.statements else None
    stop = read.stopped_by and _STOPS.get(read.stopped_by, f"The model failed ({read.stopped_by}).")
    if kind is None:
        not_so = said and f"It was added as a {KIND_LABELS[said]}, but it doesn't read as one."
        return {"needs_figures": stop or not_so, "kind": said or (None if stop else "other")}
    warnings = [
        f"No text was read on page {page.number}." for page in pages if page.is_scan and not page.lines
    ]
    if read.slips and read.statements:
        warnings.append("It also holds a bank statement, which was left out. Add that as a file of its own.")
    statements = () if read.slips else tuple(read.statements)
    return {
        "kind": kind,
        "read_by": "model",
        "slips": tuple(read.slips),
        "statements": statements,
        "warnings": tuple(warnings),
        "needs_figures": stop or _lacking(read),
    }


def _lacking(read: ModelReading) -> str | None:
    if read.slips:
        if not all(slip.annual_pay is not None and slip.last_day for slip in read.slips):
            return "The model didn't find its gross pay, its date or how often it is paid."
        is_whole = all(slip.adds_up is not None for slip in read.slips)
        return None if is_whole else "The model didn't find its deductions or its net pay."
    if any(each.is_partial for each in read.statements):
        return "The model didn't read all of its transactions."
    return (
        None
        if all(each.closing_balance for each in read.statements)
        else "The model didn't find its closing balance."
    )
