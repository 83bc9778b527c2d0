"""`loandesk model`."""

from functools import partial
from typing import TYPE_CHECKING

import typer

from loandesk.cli.file_options import JsonOption
from loandesk.cli.shell import CHECK_FAILED, command_group, print_row, tell
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.usecases.model_check import Check, ModelReport

commands = command_group("Try the configured model.")
_print_row = partial(print_row, indent=19)


@commands.command()
def check(as_json: JsonOption = False) -> None:
    """Make one call of each kind, and say what works, what was dropped and what it cost."""
    from loandesk.logs import configure_logs
    from loandesk.settings import load_settings
    from loandesk.usecases.model_check import check_model

    settings = load_settings()
    configure_logs("error")  # the report says all that the log would
    if settings.model is None:
        raise Invalid("bad_settings", "There is no model to check. Set LOANDESK_MODEL.")
    tell(f"Checking {settings.model} with invented text.")
    report = check_model(settings, settings.model, (lambda done: None) if as_json else _print_check)
    if as_json:
        print(report.model_dump_json(indent=2, ensure_ascii=True))
    else:
        _print_summary(report)
    if not report.ok:
        raise typer.Exit(CHECK_FAILED)


def _print_check(done: "Check") -> None:
    _print_row(done.name.replace("_", " "), f"{done.result}: {done.detail}")
    if done.cause:
        _print_row("", f"Cause: {done.cause}" + (f", HTTP {done.http_status}" if done.http_status else ""))
    if done.server_said:
        _print_row("", f"The server said: {done.server_said}")


def _print_summary(report: "ModelReport") -> None:
    cost = report.cost
    unpriced = f", {cost.unpriced_calls} of them unpriced" if cost.unpriced_calls else ""
    _print_row("server", report.server + (f", through the proxy {report.proxy}" if report.proxy else ""))
    _print_row("dropped", ", ".join(report.dropped) or "nothing")
    _print_row("token cap", f"{report.max_tokens:,}")
    _print_row("cost", f"${cost.usd} for {cost.model_calls} call{'s' * (cost.model_calls != 1)}{unpriced}")
    print("Loandesk can use this model." if report.ok else "Loandesk can't use this model as it is set up.")
