"""Importing a file of applicants. Each batch commits alone, and a second run finishes a broken one."""

import hashlib
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import BinaryIO, NamedTuple

from pydantic import Field

from loandesk.domain.access.roles import Caller
from loandesk.domain.values import Frozen, Json
from loandesk.importing.applicants import ApplicantFile, Rejection, Row, open_applicants
from loandesk.importing.column_map import parse_map
from loandesk.services import Services
from loandesk.store import policies
from loandesk.usecases.idempotency import Requester, reported_once
from loandesk.usecases.import_batches import Batch, foresee_batch, store_batch

MAX_LISTED_REJECTIONS = 1_000
_BATCH_ROWS = 1_000
_PREVIEW_ROWS = 5
_DECIDED = "would change an applicant that has been decided, withdrawn or erased; reopen it first"


class RejectedRow(Frozen):
    row: int = Field(description="As a spreadsheet numbers it. In JSON, the record's place, from 1.")
    column: str | None = Field(description="Null when the fault is the whole row's.")
    detail: str


class ImportReport(Frozen):
    """With `dry_run`, the counts say what would happen."""

    imported: int = Field(description="The good rows: `created`, `updated` and `unchanged` together.")
    created: int
    updated: int
    unchanged: int
    rejected_count: int
    rejected: list[RejectedRow] = Field(description=f"The first {MAX_LISTED_REJECTIONS:,}.")
    reviews_queued: int
    reviews_not_queued: int = Field(description="The queue had no room for them. Import again later.")
    warnings: list[str]
    columns: dict[str, str] = Field(description="Each header that was read, and its field.")
    conversions: dict[str, str] = Field(description="What was done to a column's numbers.")
    unused_columns: list[str] = Field(description="Nothing from them is stored.")
    dry_run: bool
    preview: list[Json] = Field(description="With `dry_run`, the first applicants as they would be stored.")


class ImportOptions(NamedTuple):
    dry_run: bool = False
    review: bool = False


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
) -> ImportReport:
    """`on_rejection` hears of every rejected row, in order. The report lists only the first ones."""
    counts: Counter[str] = Counter()
    listed: list[RejectedRow] = []
    preview: list[Json] = []
    items = file.rows()
    while chunk := list(islice(items, _BATCH_ROWS)):
        rows = [item for item in chunk if isinstance(item, Row)]
        by_id = {str(row.applicant.applicant_id): row for row in rows}
        if options.dry_run:
            preview += [row.applicant.record() for row in rows[: _PREVIEW_ROWS - len(preview)]]
            batch = foresee_batch(services, by_id, options.review, counts["queued"])
        else:
            batch = store_batch(services, caller, by_id, options.review)
        counts.update(batch.saved.values())
        counts.update(by_order=sum(row.id_rests_on_order for row in rows))
        counts.update(rows=len(chunk), due=batch.reviews_due, queued=batch.reviews_queued)
        for rejection in _rejections(file, chunk, batch):
            on_rejection(rejection)
            if len(listed) < MAX_LISTED_REJECTIONS:
                listed.append(RejectedRow(**rejection._asdict()))
        on_progress(counts["rows"])
    return _report(file, options, counts, listed, preview)


def import_upload(
    services: Services, requester: Requester, upload: Upload, options: ImportOptions
) -> ImportReport:
    """A repeat gets the first report and writes nothing, so it can't undo edits made since."""
    with services.db.read() as conn:
        active = services.policy(policies.active(conn).version, conn)
    file = open_applicants(upload.content, parse_map(upload.map, upload.settings), policies=[active])
    if requester.key is None or options.dry_run:
        return import_applicants(services, requester.caller, file, options)
    request = ["import", _fingerprint(upload), options.review]
    return reported_once(
        services,
        requester,
        request,
        ImportReport,
        lambda _: import_applicants(services, requester.caller, file, options),
    )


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


def _report(
    file: ApplicantFile,
    options: ImportOptions,
    counts: Counter[str],
    rejected: list[RejectedRow],
    preview: list[Json],
) -> ImportReport:
    imported = counts["created"] + counts["updated"] + counts["unchanged"]
    warnings = list(file.report.warnings)
    if counts["by_order"]:
        warnings.append(
            f"Some rows ({counts['by_order']:,}) differ from an earlier one only in columns that ids don't "
            "come from, so their order tells them apart. Keep that order, or give the file an id column."
        )
    if not_queued := counts["due"] - counts["queued"]:
        warnings.append(
            f"The queue has no room for {not_queued:,} of the reviews. "
            "Import the file again once it has drained: only those will be added."
        )
    return ImportReport(
        imported=imported,
        created=counts["created"],
        updated=counts["updated"],
        unchanged=counts["unchanged"],
        rejected_count=counts["rows"] - imported,
        rejected=rejected,
        reviews_queued=counts["queued"],
        reviews_not_queued=not_queued,
        warnings=warnings,
        columns=file.report.columns,
        conversions=file.report.conversions,
        unused_columns=file.report.unused,
        dry_run=options.dry_run,
        preview=preview,
    )
