"""`loandesk import` and `loandesk export`."""

import json
import shutil
import sys
import tempfile
from typing import IO, TYPE_CHECKING, Annotated, Literal

import typer

from loandesk.cli.file_options import (
    FileArgument,
    JsonOption,
    MapOption,
    SetOption,
    open_file,
    progress,
    tell_columns,
    tell_rejections,
)
from loandesk.cli.policy_sources import stored_text
from loandesk.cli.shell import CHECK_FAILED, opened, operator, tell
from loandesk.domain.errors import LoandeskError

if TYPE_CHECKING:
    from loandesk.usecases.import_report import ImportReport

_PREVIEWED_CHARACTERS = 60
# The domain's own type would bring in Pydantic, and slow down every command's start.
_Status = Literal[
    "intake", "reviewing", "approved", "denied", "flagged",
    "counteroffered", "incomplete", "withdrawn", "removed",
]  # fmt: skip


def import_file(
    file: FileArgument,
    map_path: MapOption = None,
    settings: SetOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen; store nothing.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="Queue a review for each applicant that needs one.")
    ] = False,
    name: Annotated[
        str,
        typer.Option(metavar="TEXT", help="What the console calls this import. By default, the file's name."),
    ] = "",
    keep_absent: Annotated[
        bool,
        typer.Option("--keep-absent", help="On an update, keep the fields that the file has no column for."),
    ] = False,
    replaces: Annotated[
        str | None, typer.Option(metavar="IMPORT_ID", help="Undo that earlier import afterwards.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Import applicants from a file. Good rows go in, and bad ones are listed."""
    from loandesk.domain.policy.file.parsing import parse_policy
    from loandesk.importing.applicants import Rejection
    from loandesk.usecases.imports import ImportOptions, import_applicants

    applicants = open_file(file, map_path, settings, [parse_policy(stored_text(None))])
    tell_columns(applicants.report)
    # Every row may be rejected, so the list waits on disk.
    with opened() as services, tempfile.TemporaryFile("w+", encoding="ascii") as rejected:

        def note(rejection: Rejection) -> None:
            rejected.write(f",\n    {json.dumps(rejection._asdict())}")

        try:
            with progress("Trying" if dry_run else "Importing", applicants.row_count) as show:
                options = ImportOptions(dry_run, review, name or file.name, keep_absent, replaces)
                report = import_applicants(services, operator(), applicants, options, show, note)
        except (LoandeskError, KeyboardInterrupt):
            if not dry_run:
                tell("The import stopped part way. Run it again to finish: it makes no copies.")
            raise
        tell_rejections((Rejection(**dict(row)) for row in report.rejected), report.rejected_count)
        _tell_the_rest(report, report.warnings[len(applicants.report.warnings) :])
        if as_json:
            _print_json(report, rejected)
        else:
            print(_summary(report, review))
    if report.rejected_count or report.reviews_not_queued:
        raise typer.Exit(CHECK_FAILED)


def _tell_the_rest(report: "ImportReport", new_warnings: list[str]) -> None:
    for warning in new_warnings:
        tell(f"Warning: {warning}")
    for change in report.changes:
        counts = ", ".join(f"{what} on {count:,}" for what, count in change if what != "field" and count)
        tell(f"Updates: {change.field} {counts}")
    if earlier := report.earlier_import:
        tell(
            f"Warning: The file has no id column, and lacks {earlier.rows_not_in_file:,} of the rows "
            f'of the import "{earlier.name}". If its new rows correct those, they are copies. '
            f"To remove the old ones, import it with --replaces {earlier.import_id}"
        )
    if report.replaced:
        tell(f"The earlier import was undone. {report.replaced.in_words()}")
    if report.import_id:
        tell(f"This import's id is {report.import_id}.")
    if report.preview:
        tell("The first applicant would be stored as:")
        for field, value in report.preview[0].items():
            tell(f"  {field}: {' '.join(str(value).split())[:_PREVIEWED_CHARACTERS]}")
    if report.reviews_queued and not report.dry_run:
        tell("The reviews run while `loandesk serve` (with a broker, a worker) is up, and wait until then.")


def _summary(report: "ImportReport", review: bool) -> str:
    kinds = f"{report.created:,} new, {report.updated:,} updated, {report.unchanged:,} unchanged"
    counts = [f"{report.imported:,} imported ({kinds})", f"{report.rejected_count:,} rejected"]
    counts += [f"{report.reviews_queued:,} queued for review"] * review
    return f"{'Dry run, nothing was stored: ' * report.dry_run}{', '.join(counts)}."


def _print_json(report: "ImportReport", rejected: IO[str]) -> None:
    others = json.dumps(report.model_dump(exclude={"rejected"}), indent=2).removesuffix("\n}")
    print(f'{others},\n  "rejected": [', end="")
    rejected.seek(0)
    rejected.read(1)  # the comma before the first
    shutil.copyfileobj(rejected, sys.stdout)
    print("\n  ]\n}" if report.rejected_count else "]\n}")


def export(
    status: Annotated[_Status | None, typer.Option(help="Only applicants with this status.")] = None,
) -> None:
    """Write each applicant's newest result and decision to standard output, as CSV."""
    from loandesk.usecases.exports import results_csv

    with opened() as services, progress("Exporting") as show:
        sys.stdout.buffer.writelines(results_csv(services, operator(), status, show))
