"""Arranges a result's checks for reading. It judges nothing: every outcome is the review's own."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from loandesk.console.facts_view import FactLine
from loandesk.console.filters import label
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.policy.judgement import worst_of
from loandesk.domain.policy.limits import Outcome
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.policy.trace import Check, CheckedPart, ShownValue
from loandesk.domain.review.result import Result

_FEW = 8  # up to this many rows, nothing needs to be folded away
_WORST_FIRST = ("not_met", "unknown", "met")


class Row(NamedTuple):
    condition: str
    outcome: Outcome
    values: list[FactLine]
    parts: Sequence["Row"] = ()


class Group(NamedTuple):
    """The knock-outs, or one tier's own conditions."""

    title: str
    outcome: Outcome  # a tier's takes in the knock-outs
    rows: list[Row]
    is_open: bool = False
    is_awarded: bool = False

    @property
    def unmet(self) -> list[Row]:
        return [row for row in self.rows if row.outcome != "met"]


class Checks(NamedTuple):
    awarded: Group | None
    knock_outs: Group | None
    tiers: list[Group]  # all but the one awarded, best first
    are_few: bool


def checks_of(result: Result, loan: LoanPolicy, facts: dict[str, FactLine]) -> Checks:
    def line(shown: ShownValue, is_alone: bool) -> FactLine:
        # Beside `credit_score >= 700`, the words "credit score" would only be in the way.
        is_plain = is_alone and shown.name in FACT_KINDS and shown.name not in loan.declarations
        origin = facts[shown.name].origin if shown.name in facts else None
        return FactLine("" if is_plain else shown.label, shown.value, origin)

    def part_row(part: Check | CheckedPart) -> Row:
        return Row(part.condition, part.outcome, [line(each, len(part.values) == 1) for each in part.values])

    def row(check: Check) -> Row:
        if check.parts:
            opening = check.condition.partition(" (")[0]  # the parts follow, each on its own row
            return Row(
                f"{opening} {len(check.parts)}", check.outcome, [], [part_row(part) for part in check.parts]
            )
        if check.values:
            return part_row(check)
        # An earlier release stored no values, and each of its conditions names one fact.
        fact = facts.get(check.fact, FactLine("", "unknown"))
        return Row(check.condition, check.outcome, [fact._replace(label="")])

    def rows(checks: list[Check], required: bool) -> list[Row]:
        found = (row(check) for check in checks if check.required == required)
        return sorted(found, key=lambda each: _WORST_FIRST.index(each.outcome))

    by_tier = [(name, list(checks)) for name, checks in groupby(result.checks, lambda check: check.tier)]
    required = rows(by_tier[0][1], True) if by_tier else []
    tiers = [
        Group(
            f"{label(name)} tier",
            worst_of(check.outcome for check in checks),
            rows(checks, False),
            is_open=name == result.tier,
            is_awarded=name == result.tier,
        )
        for name, checks in by_tier
    ]
    are_few = len(required) + sum(len(tier.rows) for tier in tiers) <= _FEW
    # Of tiers that fall equally short, the later is the more lenient.
    nearest = None if result.tier else min(reversed(tiers), key=_shortfall, default=None)
    outcome = worst_of(each.outcome for each in required)
    return Checks(
        next((tier for tier in tiers if tier.is_awarded), None),
        Group("Knock-outs", outcome, required, are_few or outcome != "met") if required else None,
        [
            tier._replace(is_open=are_few or (tier is nearest and bool(tier.unmet)))
            for tier in tiers
            if not tier.is_awarded
        ],
        are_few,
    )


def _shortfall(tier: Group) -> tuple[int, int]:
    return sum(row.outcome == "not_met" for row in tier.rows), len(tier.unmet)
