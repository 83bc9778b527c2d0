"""`loandesk erase`."""

from typing import Annotated

import typer

from loandesk.cli.file_options import JsonOption, progress
from loandesk.cli.shell import CHECK_FAILED, opened, operator, require_database, tell

_MONTHS_KEPT_IN_THE_US = 25


def erase(
    older_than: Annotated[
        int, typer.Option(min=0, max=1200, metavar="MONTHS", help="Calendar months since the last change.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count them, and erase nothing.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Erase the decided or withdrawn applicants, and the unsubmitted chats, that are older than that."""
    from loandesk.usecases.retention import erase_older_than

    require_database()
    if older_than < _MONTHS_KEPT_IN_THE_US:
        tell(f"Warning: a lender in the US must keep an application for {_MONTHS_KEPT_IN_THE_US} months.")
    with opened() as services, progress("Counting" if dry_run else "Erasing") as show:
        report = erase_older_than(services, operator(), older_than, dry_run, show)
    summary = (
        f"Last changed before {report.before:%Y-%m-%d %H:%M} UTC:",
        f"  Applicants {'that would be ' * dry_run}erased: {report.applicants_erased:,}",
        f"  Unsubmitted chats {'that would be ' * dry_run}erased: {report.chats_erased:,}",
        f"  Kept under a legal hold: {report.skipped_legal_hold:,}",
        f"  Kept because they are undecided: {report.skipped_undecided:,}",
    )
    print(report.model_dump_json(indent=2) if as_json else "\n".join(summary))
    if report.skipped_busy:
        tell(f"Kept because a worker held one of their jobs: {report.skipped_busy:,}. Run it again.")
    if not report.files_cleared:
        tell("The database was busy, so its write-ahead log still holds erased data. Run it again.")
    if report.skipped_busy or not report.files_cleared:
        raise typer.Exit(CHECK_FAILED)
