"""What an import did, or would do."""

from collections import Counter, defaultdict
from typing import Any

from pydantic import Field

from loandesk.domain.application.updating import flattened
from loandesk.domain.cases.history import changed_fields
from loandesk.domain.values import Frozen, Json
from loandesk.importing.applicants import ColumnReport, Rejection
from loandesk.usecases.import_batches import Batch, Rows
from loandesk.usecases.import_undo import Undone

MAX_LISTED_REJECTIONS = 1_000
_PREVIEW_ROWS = 5
_PREVIEW_CHANGES = 3  # of each field
_MAX_NAMED_FIELDS = 10


class RejectedRow(Frozen):
    row: int = Field(description="As a spreadsheet numbers it. In JSON, the record's place, from 1.")
    column: str | None = Field(description="Null when the fault is the whole row's.")
    detail: str


class FieldChange(Frozen):
    """On how many of the updated applicants."""

    field: str
    changed: int = 0
    cleared: int = 0
    added: int = 0


class ValueChange(Frozen):
    row: int
    field: str
    before: Any
    after: Any


class EarlierImport(Frozen):
    import_id: str
    name: str
    rows_not_in_file: int
    first_rows: list[int] = Field(description="Their numbers in its file, unless this file is very long.")
    can_be_replaced: bool = Field(description="False while this file has more rejected rows than it had.")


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
    import_id: str | None = Field(None, description="Null with `dry_run`.")
    changes: list[FieldChange] = Field([], description="What the updates do to each field.")
    preview_changes: list[ValueChange] = Field([], description="With `dry_run`, each field's first changes.")
    earlier_import: EarlierImport | None = Field(
        None, description="For a file without ids: an import of which it may be a corrected copy."
    )
    replaced: Undone | None = Field(None, description="With `replaces`, what undoing that import did.")


class ReportTally:
    """Adds up the batches of one import."""

    def __init__(self, reading: ColumnReport, dry_run: bool) -> None:
        self._reading, self._dry_run = reading, dry_run
        self.counts: Counter[str] = Counter()
        self._rejected: list[RejectedRow] = []
        self._preview: list[Json] = []
        self._changes: dict[str, Counter[str]] = defaultdict(Counter)
        self._examples: list[ValueChange] = []

    def add(self, rows: Rows, batch: Batch, rejections: list[Rejection]) -> None:
        good = list(rows.by_id.values())
        self.counts.update(batch.saved.values())
        self.counts.update(by_order=sum(row.id_rests_on_order for row in good), rejected=len(rejections))
        self.counts.update(due=batch.reviews_due, queued=batch.reviews_queued)
        room = MAX_LISTED_REJECTIONS - len(self._rejected)
        self._rejected += [RejectedRow(**rejection._asdict()) for rejection in rejections[:room]]
        if self._dry_run:
            self._preview += [row.applicant.record() for row in good[: _PREVIEW_ROWS - len(self._preview)]]
        for update in batch.updates:
            changed = changed_fields(flattened(update.before), flattened(update.after))
            for field in changed["before"] | changed["after"]:
                before, after = changed["before"].get(field), changed["after"].get(field)
                seen = self._changes[field]
                seen["added" if before is None else "cleared" if after is None else "changed"] += 1
                if self._dry_run and seen.total() <= _PREVIEW_CHANGES:
                    self._examples.append(
                        ValueChange(row=update.row, field=field, before=before, after=after)
                    )

    def report(self) -> ImportReport:
        counts, reading = self.counts, self._reading
        changes = [FieldChange(field=field, **seen) for field, seen in self._changes.items()]
        return ImportReport(
            imported=counts["created"] + counts["updated"] + counts["unchanged"],
            created=counts["created"],
            updated=counts["updated"],
            unchanged=counts["unchanged"],
            rejected_count=counts["rejected"],
            rejected=self._rejected,
            reviews_queued=counts["queued"],
            reviews_not_queued=counts["due"] - counts["queued"],
            warnings=[*reading.warnings, *self._warnings()],
            columns=reading.columns,
            conversions=reading.conversions,
            unused_columns=reading.unused,
            dry_run=self._dry_run,
            preview=self._preview,
            changes=sorted(changes, key=lambda change: (-change.cleared, -change.changed, change.field)),
            preview_changes=self._examples,
        )

    def _warnings(self) -> list[str]:
        counts, warnings = self.counts, []
        if absent := sorted(self._changes.keys() - self._reading.fields):
            more = " and more" if len(absent) > _MAX_NAMED_FIELDS else ""
            warnings.append(
                f"The update clears fields that the file has no column for: "
                f"{', '.join(absent[:_MAX_NAMED_FIELDS])}{more}. "
                "The option to keep absent fields prevents it."
            )
        if counts["by_order"]:
            warnings.append(
                f"Some rows ({counts['by_order']:,}) differ from an earlier one only in columns that "
                "ids don't come from, so their order tells them apart. "
                "Keep that order, or give the file an id column."
            )
        if not_queued := counts["due"] - counts["queued"]:
            warnings.append(
                f"The queue has no room for {not_queued:,} of the reviews. "
                "Import the file again once it has drained: only those will be added."
            )
        return warnings
