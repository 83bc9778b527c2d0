"""The checks that every model answer must pass."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, StringConstraints

from loandesk.agents.attempts import Fault
from loandesk.llm.prompts import Prompt
from loandesk.reading.tracing import untraced_figures
from loandesk.reading.wording import has_letters

MAX_PROSE = 4000


def _has_words(text: str) -> str:
    if not has_letters(text):
        raise ValueError("has no words")
    return text


Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_PROSE), AfterValidator(_has_words)
]


def _prose_or_nothing(given: object) -> str:
    return given.strip()[:MAX_PROSE] if isinstance(given, str) and has_letters(given) else ""


# For words that come with a concern, which must not be lost over them.
LooseProse = Annotated[str, BeforeValidator(_prose_or_nothing)]


class ModelAnswer(BaseModel):
    """Fields that we didn't ask for are dropped: the raw reply keeps them."""

    model_config = ConfigDict(frozen=True, extra="ignore")


def check_figures(texts: Iterable[str], given: str) -> None:
    """For an answer in which no figure may be marked as doubtful, such as one to an applicant."""
    if invented := untraced_figures(texts, given):
        listed = ", ".join(list(dict.fromkeys(invented))[:5])
        raise Fault(f"It used figures that were not given ({listed}). Use only the figures given.")


def with_doubts_noted(text: str, doubtful: Sequence[str]) -> str:
    """For a model's sentence that goes into a result, where nothing else could mark its figures."""
    sentence = text if text.endswith((".", "!", "?", "”", '"')) else f"{text}."
    return f"{sentence} (Not traced to the application: {'; '.join(doubtful[:5])}.)" if doubtful else sentence


def is_echo(text: str, prompt: Prompt) -> bool:
    """A small model sometimes fills a field with the instruction for it."""
    return text.count(" ") >= 2 and text.casefold().rstrip(".") in prompt.body.casefold()


def check_is_no_echo(texts: Iterable[str], prompt: Prompt) -> None:
    if any(is_echo(text, prompt) for text in texts):
        raise Fault("It repeated the instructions. Write about this application.")
