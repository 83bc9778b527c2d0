"""`loandesk policy`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from loandesk.cli.policy_sources import file_text, stored_text
from loandesk.cli.shell import CHECK_FAILED, command_group, opened, operator, printable, tell
from loandesk.domain.errors import Invalid

commands = command_group("Check, publish and show credit policies.")
_File = Annotated[Path, typer.Argument(help="A policy, in YAML.")]


@commands.command()
def check(file: _File) -> None:
    """List each fault with its line and a way to mend it, and run the policy's tests. Needs no database."""
    tests = _check(file, file_text(file))
    passed = f" It passes {'its test' if tests == 1 else f'its {tests} tests'}." if tests else ""
    print(printable(f"OK: {file} can be published.{passed}"))


@commands.command()
def publish(file: _File) -> None:
    """Check a policy and make it the active version. To roll back, publish an earlier one."""
    from loandesk.usecases import policies
    from loandesk.usecases.idempotency import Requester

    _check(file, text := file_text(file))
    with opened() as services:
        publication = policies.publish(services, Requester(operator()), text)
    print(printable(f"{publication.announcement()}: {publication.policy.name}"))


@commands.command("list")
def list_() -> None:
    """Show each version's number, time of publication, author and name. The first is active."""
    from loandesk.usecases.policies import list_policies

    with opened() as services:
        for policy in list_policies(services, None, 2**30).items:
            published = f"{policy.published_at:%Y-%m-%dT%H:%M:%SZ}  {policy.published_by}"
            print(printable(f"{policy.version}  {published}  {policy.name}"))


@commands.command()
def show(
    version: Annotated[int | None, typer.Argument(help="By default, the active one.")] = None,
    example: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="A packaged one. In format 1: sample, us-conventional or india-housing. "
            "In format 2: us-auto, us-fha, us-conventional-manual or india-housing-finance.",
        ),
    ] = None,
) -> None:
    """Write a policy's YAML to standard output."""
    from loandesk.domain.policy.versions import EXAMPLES, example_text

    if example is None:
        text = stored_text(version)
    elif version is not None:
        raise Invalid("invalid_usage", "Give a version or --example, not both.")
    elif example in EXAMPLES:
        text = example_text(example)
    else:
        raise Invalid("unknown_example", f"The examples are {', '.join(EXAMPLES)}.")
    sys.stdout.buffer.write(text.encode())  # byte for byte, so that its hash holds


def _check(file: Path, text: str) -> int:
    """Gives the number of tests that it passed."""
    from loandesk.domain.checking.report import report_on

    _, problems, tests = report_on(text)
    for line, detail, severity in problems:
        print(printable(f"{file}, line {line}: {severity}: {detail}"))
    if errors := sum(problem.severity == "error" for problem in problems):
        tell(f"The policy can't be published: {errors} {'error' if errors == 1 else 'errors'}.")
        raise typer.Exit(CHECK_FAILED)
    return tests
