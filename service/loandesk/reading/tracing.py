"""Traces the figures in a model's prose to what the model was given."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from loandesk.reading.figures import NUMBER_IN_WORDS, STANDARD_SCALE, power_of, value_of

# The number in a name, such as W-2 or Form 16, is no figure. The opening lookaheads are only for speed.
_FIGURE = re.compile(
    r"(?=[0-9])(?<![0-9.])(?<!\b[a-z]-)(?<!\b(?-i:Form) )"
    r"(?P<digits>[0-9]{1,20}(?:,[0-9]{2,3}(?![0-9]))*(?:\.[0-9]{1,20})?)"
    rf"(?: ?(?P<scale>{STANDARD_SCALE})s?\b)?"
    rf"|\b(?=[efnostz])(?P<word>{NUMBER_IN_WORDS})(?=[ -](?:years?|yrs?|months?|percent|points)\b)",
    re.IGNORECASE,
)
_LIST_MARKER = re.compile(r"^\s?[0-9][.)] |\([0-9]\) ", re.MULTILINE)
_MOST_OPERANDS = 40
_LEAST_AMOUNT = 1000


class _Stated(NamedTuple):
    text: str
    value: Decimal
    step: Decimal  # the place of its last digit

    def comes_from(self, in_order: list[Decimal]) -> bool:
        """Equal to one, or a fair rounding: 4.5 million for 4,512,000, but not 1 million for 1,400,000."""
        above = bisect_left(in_order, self.value)
        nearest = in_order[max(0, above - 1) : above + 1]
        return any(abs(self.value - source) <= min(self.step / 2, source / 20) for source in nearest)


def untraced_figures(texts: Iterable[str], given: str) -> list[str]:
    """The figures, as written, that are neither in `given` nor a fair rounding of one that is."""
    return [figure.text for figure in _sorted_out(texts, given)[1]]


def doubtful_figures(texts: Iterable[str], given: str, values: Mapping[str, str]) -> list[str]:
    """As `untraced_figures`, but a sum or a difference is traced too, and a fact's value must be its own.

    `values` gives each fact's value by its label.
    """
    texts = list(texts)
    traced, untraced = _sorted_out(texts, given)
    worked_out = _sums_and_differences(traced, given) if untraced else set()
    doubtful = [figure.text for figure in untraced if figure.value not in worked_out]
    return list(dict.fromkeys([*doubtful, *_misplaced("\n".join(texts), values)]))


def _figures(text: str) -> Iterator[_Stated]:
    return map(_stated, _FIGURE.finditer(text))


def _stated(found: re.Match[str]) -> _Stated:
    if found["word"]:
        return _Stated(found[0], value_of(found["word"]), Decimal(0))
    place = power_of(found["scale"]) - len(found["digits"].partition(".")[2])
    return _Stated(found[0], value_of(found["digits"], found["scale"]), Decimal(1).scaleb(place))


def _sorted_out(texts: Iterable[str], given: str) -> tuple[list[_Stated], list[_Stated]]:
    stated = [figure for text in texts for figure in _figures(_LIST_MARKER.sub("", text))]
    sources = sorted(figure.value for figure in _figures(given)) if stated else []
    return [each for each in stated if each.comes_from(sources)], [
        each for each in stated if not each.comes_from(sources)
    ]


def _sums_and_differences(traced: list[_Stated], given: str) -> set[Decimal]:
    """Of figures that belong together. Any two at all would add up to nearly every small number."""
    lines = [[figure.value for figure in _figures(line)] for line in given.splitlines()]
    amounts = [value for line in lines for value in line if value >= _LEAST_AMOUNT]
    return {
        result
        for group in ([figure.value for figure in traced], amounts, *lines)
        for one, other in combinations(list(dict.fromkeys(group))[:_MOST_OPERANDS], 2)
        for result in (one + other, abs(one - other))
    }


def _misplaced(text: str, values: Mapping[str, str]) -> Iterator[str]:
    """A limit is among the given figures too, so "the credit score is 650" needs a check of its own."""
    for label, value in values.items():
        if not re.search(re.escape(label), text, re.IGNORECASE):  # far quicker than the pattern below
            continue
        opening = (
            rf"(?:^|\b(?:the|their|his|her|\w+['’]s) ){re.escape(label)} (?:is|was) (?:[A-Z]{{3}} |[$₹£€])?"
        )
        for said in re.finditer(opening, text, re.IGNORECASE | re.MULTILINE):
            found = _FIGURE.match(text, said.end())
            # "The score is 30 points short" states a gap, so only a figure that ends its clause counts.
            if found and re.match(r"%?(?:[,.;)]|$| and| which| but)", text[found.end() : found.end() + 8]):
                yield from untraced_figures([found[0]], value)
