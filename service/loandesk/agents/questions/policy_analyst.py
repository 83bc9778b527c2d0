"""The policy analyst's tools. They run the version of the policy that the review used."""

from collections.abc import Iterator

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.scenario import (
    Changes,
    at_the_same_price,
    changed,
    listed,
    supposing,
    without_stated_ratios,
)
from loandesk.agents.questions.tools import Finding, Specialist, Standing, Tool
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, declaration_of, fields_behind
from loandesk.domain.application.describing import describe
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.judgement import TierResult

_NO_TIER = "no tier of the policy covers this loan"
# The ratios that a record may state, and the fields from which each would be worked out.
_RATIO_INPUTS = {name: fields_behind(name) for name, declared in RECORD_FIELDS.items() if declared.formula}
CHANGEABLE = tuple(name for name in FACT_KINDS if name in RECORD_FIELDS)


def standing_of(evaluation: Evaluation, what_if: bool) -> Standing:
    return Standing(what_if=what_if, tiers=tuple((each.tier.name, each.outcome) for each in evaluation.tiers))


def _what_if(reviewed: ReviewedCase, given: Changes) -> Finding:
    changes = at_the_same_price(reviewed.judged, given)
    case = changed(reviewed.judged, changes)
    now = reviewed.judged.evaluation
    if changes:
        same = (case.evaluation.status, case.evaluation.tier) == (now.status, now.tier)
        lines = [
            f"{supposing(case, changes)}, {_outcome(case.evaluation, True)}{', as now' if same else ''}."
        ]
        lines += [] if same else [f"As reviewed, {_outcome(now, False)}."]
    else:
        lines = [f"As reviewed, {_outcome(now, False)}."]
    lines += _shortfalls(case.evaluation, bool(changes))
    lines += _ratios_that_stay(case, changes) if changes else [path.text for path in case.paths]
    if reviewed.panel and reviewed.panel.recommendation in ("deny", "flag"):
        lines.append("The panel raised concerns too, and this run of the policy leaves them out.")
    return Finding(text=" ".join(lines), standing=standing_of(case.evaluation, bool(changes)))


def _outcome(evaluation: Evaluation, supposed: bool) -> str:
    if evaluation.tier:
        best = " (the best)" if len(evaluation.tiers) > 1 and evaluation.tiers[0].outcome == "met" else ""
        meets = f"{'would meet' if supposed else 'meets'} the {evaluation.tier.name} tier{best}"
        return f"the application {meets}, at {evaluation.risk_category} risk"
    if evaluation.status == "not_met":
        return f"the application {'would' if supposed else 'does'} not meet the policy"
    if evaluation.status == "insufficient_data":
        return f"there {'would be' if supposed else 'is'} not enough data to judge the application"
    return _NO_TIER


def _shortfalls(evaluation: Evaluation, supposed: bool) -> Iterator[str]:
    """Why each tier above the one reached is out of reach."""
    for place, judged in enumerate(evaluation.tiers):
        if judged.outcome == "met":
            return
        tier = (
            f"the {judged.tier.name} tier{' (the best)' if not place and len(evaluation.tiers) > 1 else ''}"
        )
        if judged.outcome == "not_met":
            yield f"It {'would' if supposed else 'does'} not reach {tier}: {_gaps(evaluation, judged)}."
        else:
            yield f"Whether it reaches {tier} is open: {_gaps(evaluation, judged)}."


def _gaps(evaluation: Evaluation, judged: TierResult) -> str:
    return listed(
        [
            f"the {declaration_of(rule.fact).label} is "
            f"{describe(rule.fact, evaluation.facts.get(rule.fact))} (needs {rule.text})"
            for rule, outcome, _ in judged.checks
            if outcome != "met"
        ]
    )


def _ratios_that_stay(case: Case, changes: Changes) -> Iterator[str]:
    """The policy takes a stated ratio as given, which would surprise someone who lowers the amount."""
    facts, computed = case.evaluation.facts, without_stated_ratios(case).evaluation.facts
    judged = {check.condition.fact for tier in case.evaluation.tiers for check in tier.checks}
    for name, inputs in _RATIO_INPUTS.items():
        is_stated = name in facts and facts[name].source == "record" and name not in changes
        if is_stated and name in judged and inputs & changes.keys():
            worked = f"; the amounts would give {describe(name, computed[name])}" if name in computed else ""
            stays = f"stays at {describe(name, facts[name])}"
            yield f"The {declaration_of(name).label} {stays}, because the record states it{worked}."


def _policy_rules(reviewed: ReviewedCase, _: Changes) -> Finding:
    lines = [
        f"The {tier.name} tier ({tier.risk_category} risk"
        f"{''.join(f', when {rule.text}' for rule in tier.applies_when)}) "
        f"needs {listed([rule.text for rule in tier.conditions]) or 'nothing more'}."
        for tier in reviewed.loan_policy.tiers
    ]
    return Finding(text=" ".join(lines) or f"{_NO_TIER.capitalize()}.")


POLICY_ANALYST = Specialist(
    "policy_analyst",
    (
        Tool(
            "what_if",
            "Runs the policy with some facts changed. With none, says what a better tier would take.",
            _what_if,
            CHANGEABLE,
            takes_attributes=True,
        ),
        Tool("policy_rules", "Lists the tiers and their conditions.", _policy_rules),
    ),
)
