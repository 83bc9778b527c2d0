"""`loandesk eval`: scores the configured model and prompts before a lender switches to them."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from loandesk.cli import scoring_reports
from loandesk.cli.file_options import JsonOption
from loandesk.cli.shell import CHECK_FAILED, command_group, printable, tell
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.importing.labelled import Example
    from loandesk.services import Services
    from loandesk.usecases.scoring.running import OnProgress
    from loandesk.usecases.scoring.scores import Score

commands = command_group("Score the configured model, or the rules, on a labelled file.")
_PROGRESS_EVERY = 10
_Score = TypeVar("_Score", bound="Score")


@commands.command()
def concerns(file: Path, as_json: JsonOption = False) -> None:
    """Which notes hold an application. Each line is {"text": ..., "label": concern, clear or protected}."""
    from loandesk.importing.labelled import LabelledConcern
    from loandesk.usecases.scoring.concerns import score_concerns

    score = _scored(score_concerns, _examples(file, LabelledConcern))
    _report(score, scoring_reports.concerns_lines, as_json)


@commands.command()
def notes(file: Path, as_json: JsonOption = False) -> None:
    """Years of stable income. Each line is {"text": ..., "stable_income_years": a number or null}."""
    from loandesk.importing.labelled import LabelledNote
    from loandesk.usecases.scoring.notes import score_notes

    _report(_scored(score_notes, _examples(file, LabelledNote)), scoring_reports.notes_lines, as_json)


@commands.command()
def intents(file: Path, as_json: JsonOption = False) -> None:
    """What a question to the coach is about. Each line is {"text": ..., "intent": ...}."""
    from loandesk.importing.labelled import LabelledQuestion
    from loandesk.usecases.scoring.intents import score_intents

    _report(_scored(score_intents, _examples(file, LabelledQuestion)), scoring_reports.intents_lines, as_json)


@commands.command()
def fairness(
    file: Annotated[
        Path | None, typer.Argument(help="Your own pairs, in place of the packaged ones.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Whether a protected trait changes a result. Each line is {"trait": ..., "text": ..., "other": ...}."""
    from loandesk.importing.labelled import NotePair
    from loandesk.usecases.scoring.fairness import packaged_pairs, score_fairness

    score = _scored(score_fairness, _examples(file, NotePair) if file else packaged_pairs())
    _report(score, scoring_reports.fairness_lines, as_json)
    if score.fell_back:
        tell("The check can't pass on notes that the model did not answer for.")
    if score.differences or score.fell_back:
        raise typer.Exit(CHECK_FAILED)


def _examples(file: Path, shape: "type[Example]") -> "dict[int, Example]":
    from loandesk.importing.labelled import MAX_FILE_BYTES, read_examples

    try:
        with file.open("rb") as opened:
            return read_examples(opened.read(MAX_FILE_BYTES + 1), shape)
    except OSError as error:
        raise Invalid("unreadable_file", f"Can't read {file}: {error.strerror}.") from None


def _scored(
    score: "Callable[[Services, Mapping[int, Example], OnProgress], _Score]",
    examples: "Mapping[int, Example]",
) -> _Score:
    from loandesk.cli.throwaway import throwaway_services

    def show_progress(done: int, total: int) -> None:
        if services.settings.model and done % _PROGRESS_EVERY == 0:
            tell(f"{done} of {total}")

    with throwaway_services() as services:
        return score(services, examples, show_progress)


def _report(score: _Score, lines: Callable[[_Score], Iterable[str]], as_json: bool) -> None:
    print(score.model_dump_json(indent=2) if as_json else printable("\n".join(lines(score))))
    if score.fell_back:
        counts = ", ".join(f"{count} ({reason})" for reason, count in score.fell_back.items())
        tell(f"The rules had to answer for the model: {counts}.")
    if score.fell_back.keys() - {"failed_check"}:
        tell("The model could not be reached for some examples, so this is not its score.")
        raise typer.Exit(CHECK_FAILED)
