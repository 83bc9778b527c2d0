"""`loandesk eval`: scores the configured model and prompts before a lender switches to them."""

import itertools
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from loandesk.cli.file_options import JsonOption
from loandesk.cli.shell import CHECK_FAILED, command_group, printable, tell
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.usecases.scoring import Score

commands = command_group("Score the configured model, or the rules, on a labelled file.")
_PROGRESS_EVERY = 10


@commands.command()
def notes(file: Path, as_json: JsonOption = False) -> None:
    """Years of stable income. Each line is {"text": ..., "stable_income_years": a number or null}."""
    from loandesk.cli.throwaway import throwaway_services
    from loandesk.importing.labelled import LabelledNote, read_examples
    from loandesk.usecases.scoring import score_notes

    examples = read_examples(_content(file), LabelledNote)
    with throwaway_services() as services:
        score = score_notes(services, examples, _progress(len(examples), services.settings.model))
    summary = (
        f"{score.right} of {score.stated} stated tenures read, {score.wrong} wrong. "
        f"{score.invented} invented in {score.unstated} notes that state none."
    )
    _report(score, summary + (f" The model quoted {score.quoted_by_model}." if score.model else ""), as_json)


@commands.command()
def intents(file: Path, as_json: JsonOption = False) -> None:
    """What a question to the coach is about. Each line is {"text": ..., "intent": ...}."""
    from loandesk.cli.throwaway import throwaway_services
    from loandesk.importing.labelled import LabelledQuestion, read_examples
    from loandesk.usecases.scoring import score_intents

    examples = read_examples(_content(file), LabelledQuestion)
    with throwaway_services() as services:
        score = score_intents(services, examples, _progress(len(examples), services.settings.model))
    _report(score, f"{score.right} of {score.total} intents right.", as_json)


def _content(file: Path) -> bytes:
    from loandesk.importing.labelled import MAX_FILE_BYTES

    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Invalid("unreadable_file", f"Can't read {file}: {error.strerror}.") from None


def _progress(total: int, model: str | None) -> Callable[[], None]:
    count = itertools.count(1)

    def one_more() -> None:
        if (done := next(count)) % _PROGRESS_EVERY == 0 and model:
            tell(f"{done} of {total}")

    return one_more


def _report(score: "Score", summary: str, as_json: bool) -> None:
    if as_json:
        print(score.model_dump_json(indent=2))
    else:
        for miss in score.misses:
            expected, found = (
                f"{value:g}" if isinstance(value, float) else value or "none"
                for value in (miss.expected, miss.found)
            )
            print(f"Line {miss.line}, {miss.kind}: expected {expected}, found {found}")
            print(f"  {printable(textwrap.shorten(miss.text, 300))}")
        cost = score.cost
        spent = f"{cost.model_calls} calls for ${cost.usd}, {cost.unpriced_calls} of them unpriced"
        print(summary, f"Model: {score.model}; {spent}." if score.model else "No model was used.", sep="\n")
    if score.fell_back:
        counts = ", ".join(f"{count} ({reason})" for reason, count in score.fell_back.items())
        tell(f"The rules had to answer for the model: {counts}.")
    if score.fell_back.keys() - {"failed_check"}:
        tell("The model could not be reached for some examples, so this is not its score.")
        raise typer.Exit(CHECK_FAILED)
