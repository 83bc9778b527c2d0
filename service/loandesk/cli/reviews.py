"""`loandesk reviews`."""

from typing import Annotated, Literal

import typer

from loandesk.cli.file_options import JsonOption
from loandesk.cli.shell import CHECK_FAILED, command_group, opened, operator, tell
from loandesk.domain.errors import Invalid

commands = command_group("Work on many reviews at once.")


@commands.command()
def redo(
    mode: Annotated[
        Literal["model", "rules", "degraded"] | None, typer.Option(help="Who answered in that review.")
    ] = None,
    status: Annotated[
        Literal["completed", "failed", "cancelled"] | None, typer.Option(help="How it ended.")
    ] = None,
    policy_version: Annotated[
        int | None, typer.Option(min=1, max=2**31 - 1, metavar="N", help="The policy that it was judged by.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count the reviews, and queue none.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Review again, as a batch, each undecided applicant whose newest review matches every filter."""
    from loandesk.domain.review.redo import Redo
    from loandesk.usecases.idempotency import Requester
    from loandesk.usecases.redo import redo_reviews

    if not (mode or status or policy_version):
        raise Invalid("no_filter", "Give at least one of --mode, --status and --policy-version.")
    wanted = Redo(mode=mode, status=status, policy_version=policy_version, dry_run=dry_run)
    with opened() as services:
        report = redo_reviews(services, Requester(operator()), wanted)
    queued = "Would be queued" if dry_run else "Queued"
    summary = f"Matched: {report.matched:,}. {queued} as a batch: {report.reviews_queued:,}."
    print(report.model_dump_json(indent=2) if as_json else summary)
    if report.reviews_not_queued:
        tell(f"The queue has no room for {report.reviews_not_queued:,}. Run it again once it has drained.")
        raise typer.Exit(CHECK_FAILED)
