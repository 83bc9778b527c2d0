"""The case as a part of a question supposes it, and what the changes do to the main figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.outputs import changes_between, not_shown
from loandesk.agents.questions.parts import Part
from loandesk.agents.questions.policy_rules import NO_TIER
from loandesk.agents.review.case import Case
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.scenarios.changes import Changed, changed
from loandesk.domain.review.scenarios.wording import listed, value_shown

_MAIN_FIGURES = ("monthly_payment", "debt_to_income_ratio", "loan_to_value")
_ALL_DEBT_GONE = "The record has one total for monthly debts, so all of it is taken as gone."


@dataclass(frozen=True)
class Supposed:
    reviewed: ReviewedCase
    part: Part
    case: Case
    changes: tuple[str, ...]
    assumptions: tuple[str, ...]

    @property
    def opening(self) -> str:
        return f"With {listed(self.changes)}" if self.changes else "As reviewed"

    def further(self, more: Changed) -> "Supposed":
        return replace(
            self,
            case=replace(self.case, applicant=more.evaluation.applicant),
            changes=(*self.changes, *more.changes),
            assumptions=tuple(dict.fromkeys((*self.assumptions, *more.assumptions))),
        )


def supposing(reviewed: ReviewedCase, part: Part) -> Supposed:
    """Raises Impossible."""
    to_set, before = part.scenario.set or {}, reviewed.judged.evaluation
    is_paid_off = to_set.get("monthly_debt") == 0 and before.values["monthly_debt"]
    start = Supposed(reviewed, part, reviewed.judged, (), (_ALL_DEBT_GONE,) if is_paid_off else ())
    return start.further(changed(before, to_set, part.scenario.add or {}))


def outcome_of(evaluation: Evaluation, is_supposed: bool) -> str:
    if evaluation.tier:
        best = " (the best)" if len(evaluation.tiers) > 1 and evaluation.tiers[0].outcome == "met" else ""
        meets = f"{'would meet' if is_supposed else 'meets'} the {evaluation.tier.name} tier{best}"
        return f"the application {meets}, at {evaluation.risk_category} risk"
    if evaluation.status == "not_met":
        return f"the application {'would' if is_supposed else 'does'} not meet the policy"
    if evaluation.status == "insufficient_data":
        return f"there {'would be' if is_supposed else 'is'} not enough data to judge the application"
    return NO_TIER


def new_outcome(supposed: Supposed, opening: str = "With that") -> str:
    before, after = supposed.reviewed.judged.evaluation, supposed.case.evaluation
    if (after.status, after.tier) == (before.status, before.tier):
        return f"{opening}, {outcome_of(after, True)}, as now."
    return f"{opening}, {outcome_of(after, True)}. As reviewed, {outcome_of(before, False)}."


def moved_figures(supposed: Supposed, already_told: tuple[str, ...] = ()) -> Iterator[str]:
    before, after = supposed.reviewed.judged, supposed.case
    moved = []
    for name in _MAIN_FIGURES:
        was, will_be = before.evaluation.values[name], after.evaluation.values[name]
        if name not in already_told and will_be not in (was, None) and not after.view.withheld.value([name]):
            is_told = was is not None and not before.view.withheld.value([name])
            now = f" (now {value_shown(before.evaluation, name)})" if is_told else ""
            moved.append(f"{after.trace.label(name)} would be {value_shown(after.evaluation, name)}{now}")
    if moved:
        yield f"The {listed([moved[0], *(f'the {each}' for each in moved[1:])])}."


def effects(supposed: Supposed, already_told: tuple[str, ...] = ()) -> list[str]:
    """For an answer that is chiefly about something else. Empty if nothing was changed."""
    if not supposed.changes:
        return []
    return [
        *moved_figures(supposed, already_told),
        new_outcome(supposed),
        *changes_between(supposed.reviewed.judged, supposed.case),
        *not_shown(supposed.case),
        *supposed.assumptions,
    ]
