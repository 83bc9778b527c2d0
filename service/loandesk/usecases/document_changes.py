"""Adding a document, and what staff may then do to its reading. Each is a job, so each is sealed."""

import json
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

from loandesk.documents.formats import format_of
from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.history import EntryKind, Happening
from loandesk.domain.documents.document import Document
from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.documents.limits import (
    MAX_DOCUMENT_BYTES,
    MAX_DOCUMENT_MB,
    MAX_DOCUMENTS,
    MAX_FROM_APPLICANT,
)
from loandesk.domain.documents.reading import ChangeInput, DocumentInput, DocumentKind
from loandesk.domain.errors import Conflict, FieldError, Invalid, TooLarge
from loandesk.domain.ids import new_id
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.review.decisions import refusal
from loandesk.domain.review.scrutiny import says_something
from loandesk.domain.values import Json, now
from loandesk.jobs.adding import NewJob, add_jobs
from loandesk.jobs.document_readings import reading_of
from loandesk.jobs.intake_history import history
from loandesk.jobs.kind import JobKind
from loandesk.jobs.kinds import APPLICANT_DOCUMENT, DOCUMENT, DOCUMENT_CHANGE
from loandesk.jobs.transaction import Transaction, transaction
from loandesk.services import Services
from loandesk.store import applicants, documents, intakes, policies, steps
from loandesk.store.applicants import ApplicantRow
from loandesk.store.case_changes import CaseChange
from loandesk.store.documents import DocumentRow
from loandesk.store.jobs import JobRow
from loandesk.usecases.applicants import change_case
from loandesk.usecases.documents import read_document, require_document, still_being_read, visible_to
from loandesk.usecases.idempotency import Requester, earlier_resource

_LONGEST_NAME = 120


class NewDocument(NamedTuple):
    name: str
    content: bytes
    kind: DocumentKind | None = None
    entered: EnteredFigures | None = None  # so that no model need read it


def add_document(services: Services, requester: Requester, applicant_id: str, new: NewDocument) -> Document:
    """The same bytes again give the document that is already there, and are not read twice."""
    caller, document_id, sha256 = requester.caller, new_id(), documents.hash_of(new.content)
    if not new.content:
        raise Invalid("empty_file", "The file is empty.", [FieldError("/file", "is empty")])
    if len(new.content) > MAX_DOCUMENT_BYTES:
        raise TooLarge("file_too_large", f"The file is over the limit of {MAX_DOCUMENT_MB} MB.")
    media_type, from_applicant = format_of(new.content).media_type, caller.role == "applicant"
    with transaction(services) as tx:
        stored = _lock(tx, caller, applicant_id)
        seen = visible_to(tx.conn, caller, applicant_id)
        same = next((row.id for row in seen if row.sha256 == sha256), None)
        request = [DOCUMENT.name, applicant_id, sha256, new.kind]
        if earlier := earlier_resource(tx.conn, requester, request, same or document_id) or same:
            return read_document(tx.conn, caller, applicant_id, earlier)
        _check_room(len(documents.of_applicants(tx.conn, [applicant_id])), len(seen) if from_applicant else 0)
        name, size = _plain_name(new.name), len(new.content)
        row = DocumentRow(
            document_id, applicant_id, name, size, sha256, from_applicant, media_type, caller.name
        )
        documents.add(tx.conn, row, new.content)
        given = _to_read(tx, row, stored, new.kind)
        if new.entered:
            given["entered"] = new.entered.model_dump(mode="json", exclude_none=True)
        job = NewJob(document_id, given, documents.as_parent(document_id))
        add_jobs(tx, caller, APPLICANT_DOCUMENT if from_applicant else DOCUMENT, [job])
        _tell_history(tx, caller, stored, "document_added", row, {})
        return read_document(tx.conn, caller, applicant_id, document_id)


def enter_figures(
    services: Services, caller: Caller, applicant_id: str, document_id: str, entered: EnteredFigures
) -> Document:
    def prepare(tx: Transaction, row: DocumentRow, stored: ApplicantRow | None, last: JobRow) -> ChangeInput:
        if reading_of(last).read_by == "code":
            raise Conflict(
                "read_by_code", "A bank file is read exactly, so it takes no figures. Set it aside instead."
            )
        figures = entered.model_dump(mode="json", exclude_none=True)
        return {"document": row._asdict(), "before": last.id, "entered": figures}

    return _change(
        services, caller, applicant_id, document_id, _Change(DOCUMENT_CHANGE, "figures_entered", prepare)
    )


def set_aside(services: Services, caller: Caller, applicant_id: str, document_id: str, note: str) -> Document:
    """It stays stored. Later reviews don't use it, and say that it was set aside."""

    def prepare(tx: Transaction, row: DocumentRow, stored: ApplicantRow | None, last: JobRow) -> ChangeInput:
        if not says_something(note):
            raise refusal("note_required", "/note", "Say why the document is set aside.")
        return {"document": row._asdict(), "before": last.id, "set_aside": note}

    change = _Change(DOCUMENT_CHANGE, "document_set_aside", prepare, note)
    return _change(services, caller, applicant_id, document_id, change)


def bring_back(services: Services, caller: Caller, applicant_id: str, document_id: str) -> Document:
    """One that was set aside, with the reading that it had."""

    def prepare(tx: Transaction, row: DocumentRow, stored: ApplicantRow | None, last: JobRow) -> ChangeInput:
        if not reading_of(last).set_aside:
            raise Conflict("not_set_aside", "The document has not been set aside.")
        return {"document": row._asdict(), "before": last.id, "set_aside": None}

    return _change(
        services,
        caller,
        applicant_id,
        document_id,
        _Change(DOCUMENT_CHANGE, "document_brought_back", prepare),
    )


def read_again(services: Services, caller: Caller, applicant_id: str, document_id: str) -> Document:
    """From the bytes, as after an outage of the model."""

    def prepare(
        tx: Transaction, row: DocumentRow, stored: ApplicantRow | None, last: JobRow
    ) -> DocumentInput:
        [first] = steps.of_jobs(tx.conn, [row.id], seq=1)
        said = DOCUMENT.input_in(first)["kind"]
        return _to_read(tx, row, stored, None if said == "other" else said)

    return _change(
        services, caller, applicant_id, document_id, _Change(DOCUMENT, "document_read_again", prepare)
    )


class _Change(NamedTuple):
    kind: JobKind[Any]
    entry: EntryKind
    prepare: Callable[[Transaction, DocumentRow, ApplicantRow | None, JobRow], DocumentInput | ChangeInput]
    note: str | None = None


def _change(
    services: Services, caller: Caller, applicant_id: str, document_id: str, change: _Change
) -> Document:
    caller.require("decide")
    with transaction(services) as tx:
        stored = _lock(tx, caller, applicant_id)
        row = require_document(tx.conn, caller, applicant_id, document_id)
        last = documents.jobs_of(tx.conn, row.id)[-1]
        if last.status not in ENDED_STATUSES:
            raise still_being_read()
        # The newest job is the one with the highest id, whatever this machine's clock says.
        job_id = max(new_id(), f"{int(last.id, 16) + 1:032x}")
        job = NewJob(job_id, change.prepare(tx, row, stored, last), documents.as_parent(row.id))
        add_jobs(tx, caller, change.kind, [job])
        details = {"reading_id": job_id} | ({"note": change.note} if change.note else {})
        _tell_history(tx, caller, stored, change.entry, row, details)
        return read_document(tx.conn, caller, applicant_id, row.id)


def _lock(tx: Transaction, caller: Caller, applicant_id: str) -> ApplicantRow | None:
    """An application that is still only a chat has no row, so its intake is locked instead."""
    stored = applicants.lock(tx.conn, [applicant_id]).get(applicant_id)
    if stored is None and (intake := intakes.latest(tx.conn, applicant_id)):
        intakes.get(tx.conn, intake.id, lock=True)
        return applicants.lock(tx.conn, [applicant_id]).get(applicant_id)  # it may have been stored meanwhile
    return stored


def _check_room(in_all: int, from_applicant: int) -> None:
    if in_all >= MAX_DOCUMENTS:
        raise Conflict("too_many_documents", f"An application can have at most {MAX_DOCUMENTS} documents.")
    if from_applicant >= MAX_FROM_APPLICANT:
        raise Conflict("too_many_documents", f"An applicant can add at most {MAX_FROM_APPLICANT} documents.")


def _plain_name(given: str) -> str:
    """Without its folders, or any character that could hide or reorder the others."""
    name = given.replace("\\", "/").rpartition("/")[2]
    name = " ".join("".join(each for each in name if unicodedata.category(each)[0] != "C").split())
    return (
        name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 11]}…{name[-10:]}"
    ) or "document"


def _to_read(
    tx: Transaction, row: DocumentRow, stored: ApplicantRow | None, kind: DocumentKind | None
) -> DocumentInput:
    record: Json = json.loads(stored.record) if stored else {}
    intake = intakes.latest(tx.conn, row.applicant_id)
    name = history(tx.conn, intake).settled.values.get("name") if intake else None
    policy = tx.services.policy(policies.active(tx.conn).version, tx.conn)
    return {
        "document": row._asdict(),
        "kind": kind,
        "currency": record.get("currency") or (stored and stored.assumed_currency) or policy.currency,
        "applicant": record or None,
        "names": [str(name)] if name else [],
    }


def _tell_history(
    tx: Transaction,
    caller: Caller,
    stored: ApplicantRow | None,
    kind: EntryKind,
    row: DocumentRow,
    details: Json,
) -> None:
    """The version rises, so that nobody decides from a page that was shown before this."""
    if stored:
        at, about = now(), {"document_id": row.id, "name": row.name, "sha256": row.sha256}
        change_case(
            tx,
            CaseChange(stored, Happening(kind, caller.name, at, about | details), stored.standing.next(at)),
        )
