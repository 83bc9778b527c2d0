"""The entry point."""

import io
import os
import sys
from typing import Annotated

import typer

from loandesk.cli import (
    audit,
    backtest,
    database,
    demo,
    erasure,
    imports,
    keys,
    model,
    notices,
    policies,
    reviews,
    scoring,
    serve,
)
from loandesk.cli.shell import BAD_INPUT, command_group, tell
from loandesk.domain.errors import Invalid, LoandeskError

app = command_group("The first review of loan applications. Settings are LOANDESK_* environment variables.")
app.command()(demo.demo)
app.command()(serve.serve)
app.command()(serve.worker)
app.command("import")(imports.import_file)
app.command()(imports.export)
app.command()(erasure.erase)
app.command()(backtest.backtest)
app.add_typer(policies.commands, name="policy")
app.add_typer(reviews.commands, name="reviews")
app.add_typer(notices.commands, name="notices")
app.add_typer(model.commands, name="model")
app.add_typer(scoring.commands, name="eval")
app.add_typer(database.commands, name="db")
app.add_typer(keys.commands, name="keys")
app.add_typer(audit.commands, name="audit")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("loandesk"))
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the locale can't spell is no failure
    try:
        app(prog_name="loandesk")
    except LoandeskError as error:
        tell(f"Error: {error.detail}")
        for field in error.errors if isinstance(error, Invalid) else ():
            if field.detail not in error.detail:
                tell(f"  {field.detail}")
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:
        from loandesk.logs import configure_logs, log

        configure_logs("error")
        log.exception("command_failed")  # without its message, which may quote a record
        sys.exit(BAD_INPUT)
