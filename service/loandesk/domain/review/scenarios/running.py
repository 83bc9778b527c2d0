"""Runs a whole scenario: its changes, then any search, then the policy."""

from typing import NamedTuple

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.policy.shortfalls import policy_reasons
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.misgivings import misgivings_of
from loandesk.domain.review.result import Stipulated, policy_summary
from loandesk.domain.review.scenarios.borrowers import SCORE_NOT_GIVEN, with_whose
from loandesk.domain.review.scenarios.changes import changed
from loandesk.domain.review.scenarios.goals import policy_is_met, read_goal
from loandesk.domain.review.scenarios.metrics import metrics_of
from loandesk.domain.review.scenarios.names import changeable_name, is_number
from loandesk.domain.review.scenarios.scenario import Impossible, Scenario, ScenarioOutcome, ScenarioResult
from loandesk.domain.review.scenarios.solving import solve
from loandesk.domain.review.scenarios.wording import label_of, listed
from loandesk.domain.review.warnings import ONE_HAS_NO_SCORE, warnings_of


class ScenarioRun(NamedTuple):
    before: Evaluation
    after: Evaluation
    outcome: ScenarioOutcome


def run_scenario(reviewed: Evaluation, scenario: Scenario) -> ScenarioRun:
    """Raises Impossible."""
    after, changes, assumptions = changed(reviewed, scenario.set or {}, scenario.add or {})
    goal = read_goal(after, scenario.until) if scenario.until is not None else None
    solved, asked = None, "run the policy" + (f" and check whether {goal.words}" if goal else "")
    if scenario.solve_for is not None:
        name, goal = solvable(after, scenario.solve_for), goal or policy_is_met(after)
        asked = f"find the {with_whose(after, name)} at which {goal.words}"
        solved, at = solve(after, name, goal)
        after, assumptions = at.evaluation, (*assumptions, *at.assumptions)
    outcome = ScenarioOutcome(
        understood_as=f"{f'With {listed(changes)}' if changes else 'As reviewed'}, {asked}.",
        assumptions=assumptions,
        result=_result_of(after, assumptions),
        solved=solved,
        until_holds=goal.holds(after) if goal else None,
    )
    return ScenarioRun(reviewed, after, outcome)


def solvable(evaluation: Evaluation, written: str) -> str:
    name = changeable_name(evaluation.loan, written, "/solve_for")
    if not is_number(evaluation.loan, name) or name == "age":
        raise Impossible("/solve_for", f"The {label_of(evaluation, name)} can be set, but not solved for.")
    return name


def _result_of(evaluation: Evaluation, assumptions: tuple[str, ...]) -> ScenarioResult:
    trace = Trace(evaluation)
    misgivings = misgivings_of(trace)
    # A score that was left out is stood in for by a bureau's code, but no bureau said so.
    warnings = (
        each for each in warnings_of(trace) if each != ONE_HAS_NO_SCORE or SCORE_NOT_GIVEN not in assumptions
    )
    return ScenarioResult(
        policy_status=evaluation.status,
        tier=evaluation.tier.name if evaluation.tier else None,
        risk_category=evaluation.risk_category,
        summary=policy_summary(evaluation),
        reasons=(*policy_reasons(trace), *misgivings.reasons),
        missing=tuple(missing_facts(evaluation)),
        metrics=metrics_of(evaluation),
        facts={name: FactRange.of(fact) for name, fact in evaluation.facts.items()},
        other_facts=evaluation.other_facts,
        checks=trace.checks,
        tables=trace.tables,
        outputs=evaluation.outputs,
        stipulations=tuple(Stipulated(id=each.id, text=each.text) for each in evaluation.stipulations),
        warnings=(*warnings, *misgivings.warnings),
    )
