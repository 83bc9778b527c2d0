"""Traces the figures in a model's prose to what the model was given."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from loandesk.reading.figures import STANDARD_SCALE, power_of, value_of, words_for

_USUALLY_SPELLED = words_for([*range(1, 16), 18, 20, 30])
_FIGURE = re.compile(
    rf"(?<![0-9.])(?P<digits>[0-9]{{1,20}}(?:,[0-9]{{2,3}}(?![0-9]))*(?:\.[0-9]{{1,20}})?)"
    rf"(?: ?(?P<scale>{STANDARD_SCALE})s?\b)?"
    rf"|\b(?P<word>{_USUALLY_SPELLED})(?=[ -](?:years?|yrs?|months?|percent|points)\b)",
    re.IGNORECASE,
)
_LIST_MARKER = re.compile(r"^\s?[0-9][.)] |\([0-9]\) ", re.MULTILINE)


class _Stated(NamedTuple):
    text: str
    value: Decimal
    step: Decimal  # the place of its last digit

    def comes_from(self, in_order: list[Decimal]) -> bool:
        """Equal to one, or a fair rounding: 4.5 million for 4,512,000, but not 1 million for 1,400,000."""
        above = bisect_left(in_order, self.value)
        nearest = in_order[max(0, above - 1) : above + 1]
        return any(abs(self.value - source) <= min(self.step / 2, source / 20) for source in nearest)


def _figures(text: str) -> Iterator[_Stated]:
    for found in _FIGURE.finditer(text):
        if found["word"]:
            yield _Stated(found[0], value_of(found["word"]), Decimal(0))
        else:
            place = power_of(found["scale"]) - len(found["digits"].partition(".")[2])
            yield _Stated(found[0], value_of(found["digits"], found["scale"]), Decimal(1).scaleb(place))


def untraced_figures(texts: Iterable[str], given: str) -> list[str]:
    """The figures, as written, that are neither in `given` nor a fair rounding of one that is."""
    sources = sorted(figure.value for figure in _figures(given))
    return [
        figure.text
        for text in texts
        for figure in _figures(_LIST_MARKER.sub("", text))
        if not figure.comes_from(sources)
    ]
