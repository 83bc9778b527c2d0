"""Importing a file of applicants. Each batch commits alone, and a second run finishes a broken one."""

import hashlib
import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from loandesk.domain.access.roles import Caller
from loandesk.domain.ids import new_id
from loandesk.domain.values import now
from loandesk.importing.applicants import ApplicantFile, Rejection, Row, open_applicants
from loandesk.importing.column_map import parse_map
from loandesk.importing.headers import label_of
from loandesk.importing.map_writer import map_text
from loandesk.importing.rejected_rows import rejected_csv
from loandesk.services import Services
from loandesk.store import named_imports
from loandesk.store.named_imports import ImportRow
from loandesk.usecases.idempotency import Requester, reported_once
from loandesk.usecases.import_batches import Batch, Rows, foresee_batch, store_batch
from loandesk.usecases.import_copies import NOT_REPLACED, UNNAMED, CopyFinder, import_to_replace, may_replace
from loandesk.usecases.import_report import ImportReport, ReportTally
from loandesk.usecases.import_undo import undo_import
from loandesk.usecases.named_imports import REPORT_FORMAT
from loandesk.usecases.policies import get_policy

_BATCH_ROWS = 1_000
_DECIDED = "would change an applicant that has been decided, withdrawn or erased; reopen it first"


class ImportOptions(NamedTuple):
    dry_run: bool = False
    review: bool = False
    name: str = ""
    keep_absent: bool = False  # an update keeps the stored values of fields that the file has no column for
    replaces: str | None = None  # the id of an import to undo afterwards


class Upload(NamedTuple):
    content: BinaryIO  # seekable
    map: str | bytes | None = None
    settings: tuple[str, ...] = ()  # each FIELD=VALUE


def import_applicants(
    services: Services,
    caller: Caller,
    file: ApplicantFile,
    options: ImportOptions,
    on_progress: Callable[[int], None] = lambda rows: None,
    on_rejection: Callable[[Rejection], None] = lambda rejection: None,
    import_id: str | None = None,
) -> ImportReport:
    """`on_rejection` hears of every rejected row, in order. The report lists only the first ones."""
    name = label_of(options.name) or UNNAMED
    replaced = import_to_replace(services, options.replaces)
    run = None if options.dry_run else _begin(services, caller, import_id or new_id(), name, file)
    tally, copies, done = ReportTally(file.report, options.dry_run), CopyFinder(services, file), 0
    for chunk, rows in _batches(file, options):
        copies.add(list(rows.by_id))
        if run:
            batch = store_batch(services, caller, run, rows, options.review)
        else:
            batch = foresee_batch(services, rows, options.review, tally.counts["queued"])
        tally.add(rows, batch, rejections := _rejections(file, chunk, batch))
        for rejection in rejections:
            on_rejection(rejection)
        on_progress(done := done + len(chunk))
    report, added = tally.report(), dict[str, object](import_id=run and run.id)
    if replaced and not may_replace(replaced, report):
        added["warnings"] = [*report.warnings, NOT_REPLACED]
    elif replaced and run:
        added["replaced"] = undo_import(services, caller, replaced.stored.id)
    if report.created and "replaced" not in added:
        added["earlier_import"] = copies.earlier_import(name, run and run.id, report)
    report = report.model_copy(update=added)
    if run:
        with services.db.write() as conn:
            named_imports.finish(
                conn, run.id, json.dumps({"format": REPORT_FORMAT, "report": report.model_dump()})
            )
    return report


def _begin(services: Services, caller: Caller, import_id: str, name: str, file: ApplicantFile) -> ImportRow:
    run = ImportRow(import_id, name, caller.name, now(), map_text(file.column_map))
    with services.db.write() as conn:
        named_imports.add(conn, run)
    return run


def import_upload(
    services: Services, requester: Requester, upload: Upload, options: ImportOptions
) -> ImportReport:
    """A repeat gets the first report and writes nothing, so it can't undo edits made since."""
    active = services.policy(get_policy(services).version)
    file = open_applicants(upload.content, parse_map(upload.map, upload.settings), policies=[active])
    if requester.key is None or options.dry_run:
        return import_applicants(services, requester.caller, file, options)
    # Options that are left out add nothing, so that a key from an earlier release still matches.
    others = [options.keep_absent, options.replaces] if options.keep_absent or options.replaces else []
    return reported_once(
        services,
        requester,
        ["import", _fingerprint(upload), options.review, *others],
        ImportReport,
        lambda import_id: import_applicants(services, requester.caller, file, options, import_id=import_id),
    )


def rejected_rows_csv(services: Services, file: ApplicantFile, options: ImportOptions) -> Iterator[bytes]:
    """The rows that an import would reject now, with their cells."""
    rejections = [
        rejection
        for chunk, rows in _batches(file, options)
        for rejection in _rejections(file, chunk, foresee_batch(services, rows, False, 0))
    ]
    return rejected_csv(file, rejections)


def _batches(file: ApplicantFile, options: ImportOptions) -> Iterator[tuple[list[Row | Rejection], Rows]]:
    items, supplied = file.rows(), file.report.fields if options.keep_absent else None
    while chunk := list(islice(items, _BATCH_ROWS)):
        yield chunk, Rows([item for item in chunk if isinstance(item, Row)], supplied)


def _fingerprint(upload: Upload) -> list[str]:
    content = hashlib.sha256()
    upload.content.seek(0)
    while block := upload.content.read(1024 * 1024):
        content.update(block)
    written = upload.map.encode() if isinstance(upload.map, str) else upload.map or b""
    return [content.hexdigest(), hashlib.sha256(written).hexdigest(), *upload.settings]


def _rejections(file: ApplicantFile, chunk: list[Row | Rejection], batch: Batch) -> list[Rejection]:
    id_column = next((name for name, field in file.report.columns.items() if field == "applicant_id"), None)
    return [
        item if isinstance(item, Rejection) else Rejection(item.row, id_column, _DECIDED)
        for item in chunk
        if isinstance(item, Rejection) or batch.saved[str(item.applicant.applicant_id)] == "decided"
    ]
