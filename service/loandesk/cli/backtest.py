"""`loandesk backtest`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loandesk.cli.file_options import (
    SHOWN_REJECTIONS,
    FileArgument,
    JsonOption,
    MapOption,
    SetOption,
    open_file,
    progress,
    tell_columns,
    tell_rejections,
)
from loandesk.cli.policy_sources import file_text, stored_text
from loandesk.cli.shell import CHECK_FAILED, printable, tell
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy

_CHOICES = "a YAML file, a version number or `active`"


def backtest(
    file: FileArgument,
    policy: Annotated[
        str, typer.Option(metavar="P", help=f"The policy to run: {_CHOICES}. With no database, the sample.")
    ] = "active",
    against: Annotated[
        str | None, typer.Option(metavar="P", help=f"Show who changes category from this one: {_CHOICES}.")
    ] = None,
    map_path: MapOption = None,
    settings: SetOption = None,
    outcome: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Count this column's values within each category.")
    ] = None,
    bad: Annotated[
        list[str] | None,
        typer.Option(metavar="VALUE", help="An outcome that is bad. Adds bad rates. Can be repeated."),
    ] = None,
    leave_out: Annotated[
        list[str] | None,
        typer.Option(metavar="VALUE", help="An outcome that is neither good nor bad. Can be repeated."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run a policy over a file of applications. Stores nothing, and calls no model."""
    from loandesk.cli.backtest_tables import approval_lines, report_lines
    from loandesk.domain.backtest.approvals import ApprovalTally
    from loandesk.domain.backtest.cautions import EXPOSURE_IN_A_FILE
    from loandesk.domain.backtest.counts import Backtest
    from loandesk.domain.backtest.outcomes import OutcomeRule
    from loandesk.importing.applicants import Rejection
    from loandesk.reading.notes import read_notes

    if (bad and outcome is None) or (leave_out and not bad):
        raise Invalid("invalid_request", "--bad needs --outcome, and --leave-out needs --bad.")
    tested, other = _chosen(policy), None if against is None else _chosen(against)
    policies = [tested, other] if other else [tested]
    rule = OutcomeRule(outcome, bad, left_out=leave_out or ()) if outcome and bad else None
    approvals = rule and ApprovalTally(tested, other, rule)
    tally = Backtest(tested, other, approvals)
    applicants = open_file(file, map_path, settings, policies, () if outcome is None else [outcome])
    if any(each.needs_exposure for each in policies):
        applicants.report.warnings.append(EXPOSURE_IN_A_FILE)
    tell_columns(applicants.report)
    listed: list[Rejection] = []
    rejected = 0
    with progress("Backtesting", applicants.row_count) as show:
        for done, row in enumerate(applicants.rows(), 1):
            if isinstance(row, Rejection):
                rejected += 1
                if as_json or rejected <= SHOWN_REJECTIONS:
                    listed.append(row)
            else:
                became = None if outcome is None else row.extra[outcome]
                tally.add(row.applicant, became, read_notes(row.applicant), row=row.row)
            show(done)
    report = tally.report()
    tell_rejections(listed, rejected)
    rates = approvals.report() if approvals else None
    for value in (*(bad or ()), *(leave_out or ())):
        if approvals and approvals.never_saw(value):
            tell(f'Warning: no row has the outcome "{value}".')
    if as_json:
        added = {"approvals": rates.model_dump(mode="json")} if rates else {}
        reading = {"warnings": applicants.report.warnings, "columns": applicants.report.columns}
        faults = {"rejected": [rejection._asdict() for rejection in listed]}
        print(
            json.dumps(
                {"rows": report.rows} | faults | report.model_dump(mode="json") | added | reading, indent=2
            )
        )
    else:
        print(printable("\n".join([*report_lines(report), *(approval_lines(rates) if rates else ())])))
    if rejected:
        raise typer.Exit(CHECK_FAILED)


def _chosen(choice: str) -> "Policy":
    from loandesk.domain.checking.report import accept_policy
    from loandesk.domain.policy.file.parsing import parse_policy

    is_version = choice.isascii() and choice.isdigit() and len(choice) < 10
    if (is_version or choice == "active") and not Path(choice).is_file():
        return parse_policy(stored_text(int(choice) if is_version else None))
    text = file_text(Path(choice))
    try:
        policy, warnings = accept_policy(text)
    except Invalid as faulty:
        raise Invalid(faulty.code, f"{choice}, {faulty.detail}", faulty.errors) from None
    for warning in warnings:
        tell(f"Warning: {choice}, {warning}")
    return policy
