"""The way in: reads a CSV, TSV, XLSX, JSON or JSON Lines file of applicants.

    column_map = load_map(Path("map.yaml"), ["loan_type=personal"])  # or parse_map(text, [...])
    file = open_applicants(Path("loans.csv"), column_map, extra_columns=["loan_status"])
    file.report.columns, file.report.unused, file.report.warnings, file.row_count
    for row in file.rows():
        if isinstance(row, Rejection):
            ...  # row.row, row.column, row.detail
        else:
            ...  # row.row, row.applicant (always with an id), row.extra["loan_status"]

`load_map` and `parse_map` are in `loandesk.files.column_map`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from loandesk.domain.applicant import Applicant
from loandesk.files.column_map import ColumnMap


class Row(NamedTuple):
    row: int  # as a spreadsheet numbers it; in JSON, the record's place from 1
    applicant: Applicant
    extra: Mapping[str, str]  # the text of each of `extra_columns`, under the name that was asked for


class Rejection(NamedTuple):
    row: int
    column: str | None  # None when the fault is the whole row's
    detail: str


class ColumnReport(NamedTuple):
    columns: dict[str, str]  # header -> field
    unused: list[str]
    warnings: list[str]


class ApplicantFile(NamedTuple):
    report: ColumnReport
    row_count: int  # how many items `rows` gives
    rows: Callable[[], Iterator[Row | Rejection]]  # streams; each call starts again


def open_applicants(
    source: Path | BinaryIO, column_map: ColumnMap | None = None, extra_columns: Sequence[str] = ()
) -> ApplicantFile:
    """Surveys the whole file, so that `Invalid` (unreadable, ambiguous) and `TooLarge` come before any row.

    The format is told from the content. An open file must be seekable, and stay open while rows are read.
    """
    raise NotImplementedError
