"""Traces the figures in a model's prose to what the model was given."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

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


def untraced_figures(texts: Iterable[str], given: str) -> list[str]:
    """The figures, as written, that are neither in `given` nor a fair rounding of one that is."""
    sources = {figure.value for figure in _figures(given)}
    return [
        figure.text
        for text in texts
        for figure in _figures(_LIST_MARKER.sub("", text))
        if figure.value not in sources and not any(map(figure.comes_from, sources))
    ]
