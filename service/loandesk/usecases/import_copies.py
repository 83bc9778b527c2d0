"""Notices when a file without ids is a corrected copy of an earlier import, which it may then replace."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from sqlalchemy import Connection

from loandesk.domain.errors import FieldError, Invalid, NotFound
from loandesk.importing.applicants import ApplicantFile
from loandesk.services import Services
from loandesk.store import named_imports
from loandesk.usecases.import_report import EarlierImport, ImportReport
from loandesk.usecases.named_imports import NamedImport, get_import

UNNAMED = "Unnamed import"
NOT_REPLACED = (
    "This file replaces nothing, because it has no good row, or more rejected rows than the earlier import "
    "had. Mend those rows first, or their applicants would be removed."
)
_MAX_IDS_HELD = 100_000
_LISTED_ROWS = 10
_PAGE_ROWS = 5_000


def import_to_replace(services: Services, import_id: str | None) -> NamedImport | None:
    try:
        return get_import(services, import_id) if import_id else None
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, [FieldError("/replaces", missing.detail)]) from None


def may_replace(earlier: NamedImport, report: ImportReport) -> bool:
    """A row that is newly rejected is still in the file, and its applicant must stay."""
    return report.imported > 0 and report.rejected_count <= (earlier.report or {}).get("rejected_count", 0)


class CopyFinder:
    def __init__(self, services: Services, file: ApplicantFile) -> None:
        self._services, self._has_ids = services, file.report.has_ids
        self._shared: Counter[str] = Counter()  # rows, by import
        self._ids: set[str] | None = set() if file.row_count <= _MAX_IDS_HELD else None

    def add(self, applicant_ids: Collection[str]) -> None:
        """Before they are stored."""
        if not self._has_ids:
            with self._services.db.read() as conn:
                self._shared.update(named_imports.overlap(conn, applicant_ids))
            if self._ids is not None:
                self._ids.update(applicant_ids)

    def earlier_import(self, name: str, own_id: str | None, report: ImportReport) -> EarlierImport | None:
        """The one that shares most rows with this file, or else its name, if the file lacks some of them."""
        if self._has_ids:
            return None
        with self._services.db.read() as conn:
            found = self._closest(conn, name, own_id)
            if not found or not (lacking := named_imports.standing_count(conn, found) - self._shared[found]):
                return None
            first_rows = list(islice(self._lacking(conn, found), _LISTED_ROWS))
        earlier = get_import(self._services, found)
        return EarlierImport(
            import_id=found,
            name=earlier.stored.name,
            rows_not_in_file=lacking,
            first_rows=first_rows,
            can_be_replaced=may_replace(earlier, report),
        )

    def _closest(self, conn: Connection, name: str, own_id: str | None) -> str | None:
        shared = self._shared
        if standing := shared.keys() - named_imports.undone_among(conn, list(shared)) - {own_id}:
            return max(standing, key=lambda id_: (shared[id_], id_))
        named = None if name == UNNAMED else named_imports.newest_named(conn, name, own_id)
        return named.id if named else None

    def _lacking(self, conn: Connection, import_id: str) -> Iterator[int]:
        after = 0
        while self._ids is not None and (
            rows := named_imports.rows_after(conn, import_id, after, _PAGE_ROWS)
        ):
            yield from (
                row.source_row for row in rows if not row.undone and row.applicant_id not in self._ids
            )
            after = rows[-1].source_row
