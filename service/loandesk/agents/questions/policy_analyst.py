"""The policy analyst's tools. They run the version of the policy that the review used."""

from collections.abc import Iterator

from loandesk.agents.questions.case import CHANGEABLE, ReviewedCase
from loandesk.agents.questions.outputs import changes_between, not_shown, outputs_of, unchanged_outputs
from loandesk.agents.questions.policy_rules import NO_TIER, rules_of
from loandesk.agents.questions.scenario import (
    at_the_same_price,
    changed,
    supposing,
    whose_figures,
    without_stated_ratios,
)
from loandesk.agents.questions.tools import Changes, Finding, Specialist, Standing, Tool, finding
from loandesk.agents.questions.wording import bounded, listed
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import RECORD_FIELDS, fields_behind
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.judgement import Checked
from loandesk.domain.review.misgivings import misgivings_of

# The ratios that a record may state, and the fields from which each would be worked out.
_RATIO_INPUTS = {name: fields_behind(name) for name, declared in RECORD_FIELDS.items() if declared.formula}
_MOST_FOR_TIERS = 2500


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
    lines += bounded(_shortfalls(case, bool(changes)), _MOST_FOR_TIERS)
    if changes:
        lines += [
            *unchanged_outputs(reviewed.judged, case),
            *not_shown(case),
            *_ratios_that_stay(case, changes),
        ]
    else:
        lines += bounded(path.text for path in case.paths if not case.view.withheld.path(path))
        lines += outputs_of(case)
    if reviewed.panel and reviewed.panel.recommendation in ("deny", "flag"):
        lines.append("The panel raised concerns too, and this run of the policy leaves them out.")
    if reviewed.policy.approval.hold_on_findings and any(
        each.is_concern for each in reviewed.result.findings
    ):
        lines.append("The notes raise concerns too, and this run of the policy leaves them out.")
    caveats = [*changes_between(reviewed.judged, case), *whose_figures(case, changes), *_misgivings(case)]
    return finding(lines, caveats, standing=standing_of(case.evaluation, bool(changes)))


def _misgivings(case: Case) -> Iterator[str]:
    """A stated ratio that the amounts contradict. The tier rests on it, and a review would hold it back."""
    misgivings = misgivings_of(case.trace)
    for reason in misgivings.reasons:
        yield f"{case.view.censored(reason.text)} A review would leave that to an underwriter."
    for warning in misgivings.warnings:
        if not any(warning in reason.text for reason in misgivings.reasons):
            yield case.view.censored(warning)


def _outcome(evaluation: Evaluation, supposed: bool) -> str:
    if evaluation.tier:
        best = " (the best)" if len(evaluation.tiers) > 1 and evaluation.tiers[0].outcome == "met" else ""
        meets = f"{'would meet' if supposed else 'meets'} the {evaluation.tier.name} tier{best}"
        return f"the application {meets}, at {evaluation.risk_category} risk"
    if evaluation.status == "not_met":
        return f"the application {'would' if supposed else 'does'} not meet the policy"
    if evaluation.status == "insufficient_data":
        return f"there {'would be' if supposed else 'is'} not enough data to judge the application"
    return NO_TIER


def _shortfalls(case: Case, supposed: bool) -> Iterator[str]:
    """Why each tier above the one reached is out of reach. The knock-outs are told once."""
    tiers = case.evaluation.tiers
    knock_outs = [check for judged in tiers[:1] for check in judged.checks if check.required]
    if gaps := _gaps(case, knock_outs):
        is_out = any(check.outcome == "not_met" for check in knock_outs)
        yield f"A rule that every tier needs {'fails' if is_out else 'is open'}: {gaps}."
    for place, judged in enumerate(tiers):
        if judged.outcome == "met":
            return
        tier = f"the {judged.tier.name} tier{' (the best)' if not place and len(tiers) > 1 else ''}"
        if not (gaps := _gaps(case, [check for check in judged.checks if not check.required])):
            continue
        if judged.outcome == "not_met":
            yield f"It {'would' if supposed else 'does'} not reach {tier}: {gaps}."
        else:
            yield f"Whether it reaches {tier} is open: {gaps}."


def _gaps(case: Case, checks: list[Checked]) -> str:
    return listed(bounded(_gap(case, check) for check in checks if check.outcome != "met"))


def _gap(case: Case, check: Checked) -> str:
    rule, withheld = check.condition, case.view.withheld
    if withheld.value(rule.test.names):
        return f"{withheld.text_of(rule)} is {'not met' if check.outcome == 'not_met' else 'open'}"
    values = (
        f"{'the ' if side.name in rule.test.names else ''}{side.label} is {side.value}"
        for side in case.trace.sides(rule.test)
    )
    return f"{', '.join(values)} (needs {rule.text})"


def _ratios_that_stay(case: Case, changes: Changes) -> Iterator[str]:
    """The policy takes a stated ratio as given, which would surprise someone who lowers the amount."""
    facts, by_amounts = case.evaluation.facts, without_stated_ratios(case)
    for name, inputs in _RATIO_INPUTS.items():
        is_stated = name in facts and facts[name].source == "record" and name not in changes
        if is_stated and name in case.evaluation.loan.used and inputs & changes.keys():
            is_told = name in by_amounts.evaluation.facts and not by_amounts.view.withheld.value([name])
            worked = f"; the amounts would give {by_amounts.trace.describe(name)}" if is_told else ""
            stays = f"stays at {case.trace.describe(name)}"
            yield f"The {case.trace.label(name)} {stays}, because the record states it{worked}."


def _policy_rules(reviewed: ReviewedCase, _: Changes) -> Finding:
    return Finding(text=rules_of(reviewed.judged))


POLICY_ANALYST = Specialist(
    "policy_analyst",
    (
        Tool(
            "what_if",
            "Runs the policy with some facts changed. With none, says what a better tier would take.",
            _what_if,
            CHANGEABLE,
            "own_facts",
        ),
        Tool(
            "policy_rules", "Lists the tiers, their conditions, and the formulas and outputs.", _policy_rules
        ),
    ),
)
