"""The checks that every model answer must pass."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from loandesk.agents.attempts import Fault
from loandesk.llm.prompts import Prompt
from loandesk.reading.tracing import untraced_figures
from loandesk.reading.wording import has_letters


def _has_words(text: str) -> str:
    if not has_letters(text):
        raise ValueError("has no words")
    return text


Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000), AfterValidator(_has_words)]


class ModelAnswer(BaseModel):
    """Fields that we didn't ask for are dropped: the raw reply keeps them."""

    model_config = ConfigDict(frozen=True, extra="ignore")


# For an agent whose figures the reader has anyway. Told only to keep to them, a small model invents another.
USE_NO_FIGURES = "This time use words only, with no numbers at all."


def check_figures(texts: Iterable[str], given: str, remedy: str = "Use only the figures given.") -> None:
    """Every figure in an answer must come from what the agent was given."""
    if invented := untraced_figures(texts, given):
        listed = ", ".join(list(dict.fromkeys(invented))[:5])
        raise Fault(f"It used figures that were not given ({listed}). {remedy}")


def check_is_no_echo(texts: Iterable[str], prompt: Prompt) -> None:
    """A small model sometimes fills a field with the instruction for it."""
    instructions = prompt.body.casefold()
    if any(text.count(" ") >= 2 and text.casefold().rstrip(".") in instructions for text in texts):
        raise Fault("It repeated the instructions. Write about this application.")
