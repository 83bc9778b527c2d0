"""What every command shares. Results go to standard output, and messages to standard error."""

import getpass
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from loandesk.cli.loading import hidden
from loandesk.domain.access.roles import COMMAND_LINE, Caller
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.services import Services
    from loandesk.settings import Settings

CHECK_FAILED = 1
BAD_INPUT = 2


def command_group(summary: str) -> typer.Typer:
    # Typer's own tracebacks would print local variables, which hold applicants' data.
    return typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )


def printable(text: str) -> str:
    """Others' text must not be able to steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def print_row(label: str, text: str, indent: int) -> None:
    """The text wraps beside its label."""
    rows = textwrap.fill(
        printable(text), 100, initial_indent=label.ljust(indent), subsequent_indent=" " * indent
    )
    print(rows, flush=True)


def start() -> "Settings":
    with hidden("rich"):  # structlog would load it to draw tracebacks, which our logs leave out
        from loandesk.logs import configure_logs
    from loandesk.settings import load_settings
    from loandesk.tracing.libraries import drop_unusable_variables, hide_sdk

    drop_unusable_variables()
    hide_sdk()
    settings = load_settings()
    configure_logs(settings.log_level)
    return settings


@contextmanager
def opened(migrate: bool = False) -> Iterator["Services"]:
    from loandesk.runtime import open_services

    with open_services(start(), migrate) as services:
        yield services


def require_database() -> None:
    """In the wrong folder, a new and empty database would pass every check, and hold nobody to erase."""
    from loandesk.store.existence import database_exists

    if not database_exists(start()):
        raise Invalid(
            "no_database", "There is no database here. Check LOANDESK_DATA_DIR or LOANDESK_DATABASE_URL."
        )


def operator() -> Caller:
    """Whoever can run commands has the database, and so may do anything."""
    try:
        user = getpass.getuser()
    except (OSError, KeyError):
        user = "unknown"
    return Caller(COMMAND_LINE, f"{printable(user)} (command line)", "admin")
