"""The panel's opinions, and what they add up to."""

from collections.abc import Sequence
from typing import Literal

from loandesk.domain.reasons import ConcernCode
from loandesk.domain.values import Frozen

Verdict = Literal["approve", "deny", "flag", "not_assessed"]
STRICTEST_FIRST: tuple[Verdict, ...] = ("deny", "flag", "approve", "not_assessed")


class Flag(Frozen):
    code: ConcernCode
    text: str
    fields: tuple[str, ...]
    source: Literal["rules", "model"]


class Opinion(Frozen):
    reviewer: str
    decision: Verdict
    flags: tuple[Flag, ...]
    analysis: str


class Panel(Frozen):
    recommendation: Verdict
    opinions: tuple[Opinion, ...]


def strictest(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=STRICTEST_FIRST.index, default="not_assessed")


def convene(opinions: Sequence[Opinion]) -> Panel:
    return Panel(
        recommendation=strictest([opinion.decision for opinion in opinions]), opinions=tuple(opinions)
    )
