"""The policy analyst's answers. They run the version of the policy that the review used."""

from collections.abc import Iterator

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.outputs import changes_between, not_shown, outputs_of, unchanged_outputs
from loandesk.agents.questions.supposing import Supposed, moved_figures, new_outcome, outcome_of
from loandesk.agents.questions.wording import bounded
from loandesk.agents.review.case import Case
from loandesk.domain.policy.judgement import Checked
from loandesk.domain.review.misgivings import misgivings_of
from loandesk.domain.review.scenarios.wording import listed
from loandesk.domain.review.verifications import not_verified

_MOST_FOR_TIERS = 2500


def what_if(supposed: Supposed) -> list[str]:
    """With no change, it says what a better tier would take."""
    before, case = supposed.reviewed.judged, supposed.case
    shortfalls = bounded(_shortfalls(case, bool(supposed.changes)), _MOST_FOR_TIERS)
    if supposed.changes:
        lines = [new_outcome(supposed, supposed.opening), *moved_figures(supposed), *shortfalls]
        lines += [*changes_between(before, case), *unchanged_outputs(before, case), *not_shown(case)]
    else:
        lines = [f"As reviewed, {outcome_of(case.evaluation, False)}.", *shortfalls]
        lines += bounded(path.text for path in case.paths if not case.view.withheld.path(path))
        lines += outputs_of(case)
    return [*lines, *supposed.assumptions, *_misgivings(case), *other_concerns(supposed.reviewed)]


def other_concerns(reviewed: ReviewedCase) -> Iterator[str]:
    if reviewed.panel and reviewed.panel.recommendation in ("deny", "flag"):
        yield "The panel raised concerns too, and this run of the policy leaves them out."
    concerns = [each for each in reviewed.result.findings if each.is_concern]
    for origin in dict.fromkeys(
        each.origin for each in concerns if reviewed.policy.approval.hold_on_findings
    ):
        yield f"The {origin} raise concerns too, and this run of the policy leaves them out."
    yield from (
        reason.text for reason in not_verified(reviewed.judged.evaluation, reviewed.result.verifications)
    )


def _misgivings(case: Case) -> Iterator[str]:
    """A stated ratio that the amounts contradict. The tier rests on it, and a review would hold it back."""
    misgivings = misgivings_of(case.trace)
    for reason in misgivings.reasons:
        yield f"{case.view.censored(reason.text)} A review would leave that to an underwriter."
    for warning in misgivings.warnings:
        if not any(warning in reason.text for reason in misgivings.reasons):
            yield case.view.censored(warning)


def _shortfalls(case: Case, supposed: bool) -> Iterator[str]:
    """Why each tier above the one reached is out of reach. The knock-outs are told once."""
    tiers = case.evaluation.tiers
    knock_outs = [check for judged in tiers[:1] for check in judged.checks if check.required]
    if gaps := gaps_in(case, knock_outs):
        is_out = any(check.outcome == "not_met" for check in knock_outs)
        yield f"A rule that every tier needs {'fails' if is_out else 'is open'}: {gaps}."
    for place, judged in enumerate(tiers):
        if judged.outcome == "met":
            return
        tier = f"the {judged.tier.name} tier{' (the best)' if not place and len(tiers) > 1 else ''}"
        if not (gaps := gaps_in(case, [check for check in judged.checks if not check.required])):
            continue
        if judged.outcome == "not_met":
            yield f"It {'would' if supposed else 'does'} not reach {tier}: {gaps}."
        else:
            yield f"Whether it reaches {tier} is open: {gaps}."


def gaps_in(case: Case, checks: list[Checked]) -> str:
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
