"""What the commands that read a file of applicants share: options, progress, how it was read."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loandesk.cli.shell import tell

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy
    from loandesk.importing.applicants import ApplicantFile, ColumnReport, Rejection

FileArgument = Annotated[Path, typer.Argument(help="A CSV, TSV, XLSX, JSON or JSON Lines file.")]
MapOption = Annotated[
    Path | None, typer.Option("--map", metavar="MAP.yaml", help="Says which column holds which field.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="FIELD=VALUE", help="Gives every row this value. Can be repeated."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

SHOWN_REJECTIONS = 20
_QUIET_ROWS = 10_000
_TERMINAL_EVERY_S = 0.2
_LOG_EVERY_S = 5.0


class Progress:
    """Call it with the rows done so far. Short runs show nothing; a terminal keeps to one line."""

    def __init__(self, doing: str, total: int | None) -> None:
        self._doing, self._total = doing, total
        self._in_place = sys.stderr.isatty()
        self._next_at = 0.0

    def __call__(self, rows: int) -> None:
        if rows < _QUIET_ROWS or time.monotonic() < self._next_at:
            return
        self._next_at = time.monotonic() + (_TERMINAL_EVERY_S if self._in_place else _LOG_EVERY_S)
        done = (
            f"{rows:,} of {self._total:,} rows ({rows / self._total:.0%})"
            if self._total
            else f"{rows:,} rows"
        )
        print(f"{self._doing}: {done}", end="\r" if self._in_place else "\n", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._in_place and self._next_at:
            print("\x1b[K", end="", file=sys.stderr, flush=True)


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Progress]:
    shown = Progress(doing, total)
    try:
        yield shown
    finally:
        shown.clear()


def open_file(
    file: Path,
    map_path: Path | None,
    settings: Sequence[str] | None,
    policies: Sequence["Policy"],
    extra_columns: Sequence[str] = (),
) -> "ApplicantFile":
    """Surveys the file, with progress."""
    from loandesk.importing.applicants import open_applicants
    from loandesk.importing.column_map import load_map

    column_map = load_map(map_path, settings or ())
    with progress("Checking the columns") as show:
        return open_applicants(file, column_map, extra_columns, show, policies)


def tell_columns(report: "ColumnReport") -> None:
    """How the columns were read, and the warnings."""
    width = min(max(map(len, report.columns), default=0), 40)
    tell("Columns read:")
    for header, field in report.columns.items():
        conversion = report.conversions.get(header)
        tell(f"  {header:<{width}}  ->  {field}{f' ({conversion})' if conversion else ''}")
    if report.unused:
        tell(f"Not read: {', '.join(report.unused)}")
        tell("  To read one as a fact of your own, add `attributes.NAME: HEADER` under `columns` in a map.")
    for warning in report.warnings:
        tell(f"Warning: {warning}")


def tell_rejections(rejections: Iterable["Rejection"], count: int) -> None:
    """The first few, out of `count`."""
    for row, column, detail in islice(rejections, SHOWN_REJECTIONS):
        tell(f'Row {row}, column "{column}": {detail}' if column else f"Row {row}: {detail}")
    if count > SHOWN_REJECTIONS:
        tell(f"{count - SHOWN_REJECTIONS:,} more rows were rejected. --json lists them.")
