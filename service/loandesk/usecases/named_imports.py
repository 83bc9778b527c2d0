"""Reading past imports: their rows, and how far their reviews have come."""

import json
from collections import Counter
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.cases.standing import Advice
from loandesk.domain.errors import NotFound
from loandesk.domain.pages import DEFAULT_LIMIT, Page, page_of
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.store import applicants, named_imports
from loandesk.store.named_imports import ImportedRow, ImportRow
from loandesk.usecases.applicants import StoredApplicant, stored_applicant

REPORT_FORMAT = 1


class NamedImport(NamedTuple):
    stored: ImportRow
    report: Json | None  # an `ImportReport`; None while it runs, or if it broke off


class ImportedApplicant(NamedTuple):
    source: ImportedRow
    applicant: StoredApplicant
    advice: Advice | None


class Progress(NamedTuple):
    stages: Counter[str]  # how many of its applicants are in each
    reviews: Counter[str]  # and how many have a newest review with each status
    rows_standing: int  # that haven't been undone


def require_import(conn: Connection, import_id: str) -> ImportRow:
    if row := named_imports.get(conn, import_id):
        return row
    raise NotFound("import_not_found", "There is no import with that id.")


def get_import(services: Services, import_id: str) -> NamedImport:
    with services.db.read() as conn:
        return _opened(require_import(conn, import_id))


def list_imports(services: Services, cursor: str | None, limit: int) -> Page[NamedImport]:
    with services.db.read() as conn:
        found = named_imports.newest(conn, cursor, limit + 1)
    return page_of([_opened(row) for row in found], limit, lambda item: item.stored.id)


def progress_of(services: Services, import_id: str) -> Progress:
    with services.db.read() as conn:
        progress = Progress(Counter(), Counter(), named_imports.standing_count(conn, import_id))
        for stage, review_status, count in named_imports.stages(conn, import_id):
            progress.stages[stage] += count
            if review_status and stage != "removed":
                progress.reviews[review_status] += count
    return progress


def applicants_of(services: Services, import_id: str, after_row: int) -> Page[ImportedApplicant]:
    with services.db.read() as conn:
        rows = named_imports.rows_after(conn, import_id, after_row, DEFAULT_LIMIT + 1)
        stored = applicants.by_ids(conn, [row.applicant_id for row in rows])
    found = [
        ImportedApplicant(row, stored_applicant(each), each.standing.present_advice)
        for row in rows
        if (each := stored[row.applicant_id]).status != "erased"
    ]
    return page_of(found, DEFAULT_LIMIT, lambda item: str(item.source.source_row))


def _opened(row: ImportRow) -> NamedImport:
    return NamedImport(row, json.loads(row.report)["report"] if row.report else None)
