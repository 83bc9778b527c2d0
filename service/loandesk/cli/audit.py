"""`loandesk audit`."""

import json
import re
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from loandesk.cli.shell import (
    CHECK_FAILED,
    command_group,
    opened,
    operator,
    printable,
    require_database,
    tell,
)
from loandesk.domain.errors import Invalid, TooLarge

MAX_BUNDLE_MB = 64
_PROGRESS_EVERY = 10_000
# The domain's own type would bring in Pydantic, and slow down every command's start.
_Action = Literal["exported", "bundle_read", "key_created", "key_revoked", "erased"]

commands = command_group("Export and check the record.")


@commands.command()
def export(review_id: str) -> None:
    """Write a review's audit bundle to standard output."""
    from loandesk.usecases.audit import export_bundle

    require_database()
    with opened() as services:
        print(json.dumps(export_bundle(services, operator(), review_id), indent=2))


@commands.command()
def log(
    action: Annotated[_Action | None, typer.Option(help="Only entries of this action.")] = None,
    since: Annotated[datetime | None, typer.Option(help="A day or a time, in UTC.")] = None,
    until: Annotated[datetime | None, typer.Option(help="Not included.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each entry as a line of JSON.")] = False,
) -> None:
    """Show who exported data, read a bundle, made or revoked a key, or erased. The newest come first."""
    from loandesk.domain.audit.access import AccessFilter
    from loandesk.domain.pages import MAX_LIMIT
    from loandesk.domain.values import in_utc
    from loandesk.usecases.access_log import list_access

    wanted = AccessFilter(action, since and in_utc(since), until and in_utc(until))
    cursor: str | None = ""
    require_database()
    with opened() as services:
        while cursor is not None:
            page = list_access(services, wanted, cursor, MAX_LIMIT)
            for entry in page.items:
                line = (
                    f"{entry.at:%Y-%m-%dT%H:%M:%SZ}  {entry.action:<11}  {entry.by}  {entry.details_in_words}"
                )
                print(entry.model_dump_json() if as_json else printable(line))
            cursor = page.next_cursor


@commands.command()
def verify(
    bundle: Annotated[Path | None, typer.Argument(help="Without one, the whole database is checked.")] = None,
    head: Annotated[str | None, typer.Option(help="A hash saved earlier, which must be in a chain.")] = None,
) -> None:
    """Check that nothing was edited, dropped or reordered."""
    if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
        raise Invalid("invalid_head", "--head takes a step's hash: 64 hexadecimal digits.")
    faults, checked = _verify_bundle(bundle, head) if bundle else _verify_database(head)
    for fault in faults:
        print(printable(f"FAILED: {fault}"))
    if faults:
        raise typer.Exit(CHECK_FAILED)
    print(printable(f"OK: {checked}"))


def _verify_bundle(path: Path, head: str | None) -> tuple[list[str], str]:
    from loandesk.domain.audit.bundle import verify_bundle
    from loandesk.domain.audit.chain import BrokenChain

    try:
        bundle = verify_bundle(_read_json(path), head)
    except BrokenChain as broken:
        return [str(broken)], ""
    except RecursionError:
        raise Invalid("not_a_bundle", "The file is not an audit bundle: it is nested too deep.") from None
    if head is None:
        tell("Without --head, a chain that was cut short or made anew can't be told from the true one.")
    elif later := len(bundle["steps"]) - next(s["seq"] for s in bundle["steps"] if s["hash"] == head):
        tell(f"Steps after the given head, which it doesn't vouch for: {later}.")
    result = "the result is what the policy gives" if bundle["result"] else "it has no result"
    if erasure := bundle.get("erasure"):
        result = f"{erasure['by']} erased its content at {erasure['at']}"
    whole = f"review {bundle['review_id']}: the chain is whole, and {result}"
    return [], f"{whole}.\nSteps: {len(bundle['steps'])}\nHead: {bundle['head']}"


def _verify_database(head: str | None) -> tuple[list[str], str]:
    from loandesk.usecases.verification import verify_database

    def progress(checked: int) -> None:
        if checked % _PROGRESS_EVERY == 0:
            tell(f"{checked:,} jobs and applicants checked")

    require_database()
    with opened() as services:
        report = verify_database(services, head, progress)
    return report.faults, (
        f"{report.jobs:,} jobs and {report.steps:,} steps verified.\n"
        f"Applicants: {report.applicants:,}, with {report.history_entries:,} entries of history\n"
        f"Entries in the access log: {report.access_entries:,}"
    )


def _read_json(path: Path) -> object:
    from loandesk.domain.audit.chain import BrokenChain

    def once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
        # A reader could be shown one value while the other is checked.
        if len(found := dict(pairs)) < len(pairs):
            raise BrokenChain("the bundle was changed: an object in it has the same field twice")
        return found

    try:
        with path.open("rb") as file:
            content = file.read(MAX_BUNDLE_MB * 2**20 + 1)
        if len(content) > MAX_BUNDLE_MB * 2**20:
            raise TooLarge("bundle_too_large", f"The file is over the limit of {MAX_BUNDLE_MB} MB.")
        if not content.strip():
            raise Invalid("not_a_bundle", f"{path} is empty.")
        return json.loads(content, object_pairs_hook=once_each)
    except OSError as error:
        raise Invalid("unreadable_file", f"{path} can't be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise Invalid(
            "not_a_bundle", f"The file is not valid JSON: {error.msg}, line {error.lineno}."
        ) from None
    except ValueError:
        raise Invalid("not_a_bundle", "The file is not JSON text in UTF-8 or UTF-16.") from None
