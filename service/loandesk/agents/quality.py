"""The checks that every model answer must pass."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from loandesk.agents.attempts import Fault
from loandesk.llm.prompts import Prompt


def _has_words(text: str) -> str:
    if not re.search(r"[^\W\d_]", text):
        raise ValueError("has no words")
    return text


Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000), AfterValidator(_has_words)]


class ModelAnswer(BaseModel):
    """Fields that we didn't ask for are dropped: the raw reply keeps them."""

    model_config = ConfigDict(frozen=True, extra="ignore")


_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()  # noqa: SIM905
_SPELLED = {word: number for number, word in enumerate(_WORDS, 1)} | {
    "eighteen": 18,
    "twenty": 20,
    "thirty": 30,
}
_SCALES = {
    "k": 3,
    "thousand": 3,
    "lakh": 5,
    "lac": 5,
    "m": 6,
    "million": 6,
    "crore": 7,
    "cr": 7,
    "billion": 9,
}
_FIGURE = re.compile(
    rf"(?<![0-9.])(?P<digits>[0-9]{{1,20}}(?:,[0-9]{{2,3}}(?![0-9]))*(?:\.[0-9]{{1,20}})?)"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})s?\b)?"
    rf"|\b(?P<word>{'|'.join(_SPELLED)})(?=[ -](?:years?|yrs?|months?|percent|points)\b)",
    re.IGNORECASE,
)
# For an agent whose figures the reader has anyway. Told only to keep to them, a small model invents another.
USE_NO_FIGURES = "This time use words only, with no numbers at all."
_LIST_MARKER = re.compile(r"^\s?[0-9][.)] |\([0-9]\) ", re.MULTILINE)


class _Figure(NamedTuple):
    text: str
    value: Decimal
    step: Decimal  # the place of its last digit

    def comes_from(self, source: Decimal) -> bool:
        """Equal, or a fair rounding: 4.5 million for 4,512,000, but not 1 million for 1,400,000."""
        return abs(self.value - source) <= min(self.step / 2, source / 20)


def _figures(text: str) -> Iterator[_Figure]:
    for found in _FIGURE.finditer(text):
        if found["word"]:
            yield _Figure(found[0], Decimal(_SPELLED.get(found["word"].lower(), 0)), Decimal(0))
        else:
            scale = _SCALES.get((found["scale"] or "").lower(), 0)
            places = len(found["digits"].partition(".")[2])
            value = Decimal(found["digits"].replace(",", "")).scaleb(scale)
            yield _Figure(found[0], value, Decimal(1).scaleb(scale - places))


def check_figures(texts: Iterable[str], given: str, remedy: str = "Use only the figures given.") -> None:
    """Every figure in an answer must come from what the agent was given."""
    sources = {figure.value for figure in _figures(given)}
    invented = [
        figure.text
        for text in texts
        for figure in _figures(_LIST_MARKER.sub("", text))
        if figure.value not in sources and not any(map(figure.comes_from, sources))
    ]
    if invented:
        listed = ", ".join(list(dict.fromkeys(invented))[:5])
        raise Fault(f"It used figures that were not given ({listed}). {remedy}")


def check_is_no_echo(texts: Iterable[str], prompt: Prompt) -> None:
    """A small model sometimes fills a field with the instruction for it."""
    instructions = prompt.body.casefold()
    if any(text.count(" ") >= 2 and text.casefold().rstrip(".") in instructions for text in texts):
        raise Fault("It repeated the instructions. Write about this application.")
