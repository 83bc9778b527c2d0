"""Answers what value of a fact is needed: for a limit that the question names, or else for each tier."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from loandesk.agents.questions.calculator import without_stated_ratios
from loandesk.agents.questions.outputs import outputs_of
from loandesk.agents.questions.parts import Refusal
from loandesk.agents.questions.policy_analyst import gaps_in, other_concerns
from loandesk.agents.questions.policy_rules import NO_TIER
from loandesk.agents.questions.supposing import Supposed, effects
from loandesk.agents.questions.terms import usual_term
from loandesk.agents.questions.wording import bounded
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.expressions.operations import at_least
from loandesk.domain.policy.policy import Condition, Tier
from loandesk.domain.review.scenarios.borrowers import with_whose
from loandesk.domain.review.scenarios.changes import changed, present_value
from loandesk.domain.review.scenarios.goals import Goal, read_goal
from loandesk.domain.review.scenarios.running import solvable
from loandesk.domain.review.scenarios.scenario import Solved
from loandesk.domain.review.scenarios.solving import Solution, solve
from loandesk.domain.review.scenarios.stated_ratios import DEBT_RATIO, can_shift_debt_ratio
from loandesk.domain.review.scenarios.wording import listed, shown
from loandesk.domain.values import to_decimal

USUAL_DEBT_LIMIT = "debt_to_income_ratio <= 43%"  # where the panel's financial reviewer starts to flag

_HELD_TO_THE_USUAL_LIMIT = ("requested_amount", "annual_income", "monthly_debt")
_MOST_TIERS = 8
_MOST_FOR_TIERS = 3000


def sought(supposed: Supposed) -> str:
    """What is searched for, in words."""
    evaluation, part = supposed.case.evaluation, supposed.part
    label = with_whose(evaluation, part.scenario.solve_for or "")
    if part.scenario.until:
        return f"find the {label} at which {read_goal(evaluation, part.scenario.until).words}"
    return f"find the {label} that meets the rules of {f'the {part.tier}' if part.tier else 'each'} tier"


def needed_value(supposed: Supposed) -> list[str]:
    scenario = supposed.part.scenario
    name = solvable(supposed.case.evaluation, scenario.solve_for or "")
    if scenario.until:
        return _for_a_limit(supposed, name, scenario.until)
    tiers = [each for each in supposed.case.evaluation.loan.tiers if supposed.part.tier in (None, each.name)]
    rules = {tier: found for tier in tiers if (found := _rules_on(supposed.case.evaluation, tier, name))}
    if rules:
        return _for_tiers(supposed, name, rules)
    label = supposed.case.trace.label(name)
    whose = f"the {supposed.part.tier} tier" if supposed.part.tier else "the policy"
    no_rule = f"No rule of {whose} rests on the {label}." if tiers else f"{NO_TIER.capitalize()}."
    if name not in _HELD_TO_THE_USUAL_LIMIT:
        raise Refusal(f"{no_rule} Name the limit that you have in mind.")
    return [f"{no_rule} This uses a common limit instead.", *_for_a_limit(supposed, name, USUAL_DEBT_LIMIT)]


def _for_a_limit(supposed: Supposed, name: str, until: str) -> list[str]:
    goal = read_goal(supposed.case.evaluation, until)
    if _rests_on_age(supposed, goal):
        raise Refusal("That figure rests on age, so it isn't shown here. The what-if form gives it.")
    supposed = _with_gaps_filled(supposed, name, [goal])
    solved, at = solve(supposed.case.evaluation, name, goal)
    lines = [*_start(supposed), solved.text, *_distance(supposed, solved)]
    if not at.changes:
        return [*lines, *supposed.assumptions]
    return [*lines, *effects(supposed.further(at), already_told=(name,)), *other_concerns(supposed.reviewed)]


def _for_tiers(supposed: Supposed, name: str, rules: dict[Tier, list[Condition]]) -> list[str]:
    goals = {tier: _goal(tier, each) for tier, each in list(rules.items())[:_MOST_TIERS]}
    supposed = _with_gaps_filled(supposed, name, list(goals.values()))
    told, assumptions = [], list(supposed.assumptions)
    for tier, goal in goals.items():
        if _rests_on_age(supposed, goal):
            told.append(f"What the {tier.name} tier needs rests on age, so only the what-if form gives it.")
            continue
        solution = solve(supposed.case.evaluation, name, goal)
        unsaid = [each for each in solution.at.assumptions if each not in assumptions]
        assumptions += unsaid
        told.append(
            " ".join(
                [
                    solution.solved.text,
                    *_distance(supposed, solution.solved),
                    *_what_else(supposed, tier, solution),
                    *unsaid,
                ]
            )
        )
    if len(rules) > len(goals):
        told.append("The other tiers are left out. Name one to ask about it.")
    return [
        *_start(supposed),
        *bounded(told, _MOST_FOR_TIERS),
        # A policy may cap the amount by an output, which is none of a tier's rules.
        *(outputs_of(supposed.case) if name == "requested_amount" else ()),
        *supposed.assumptions,
        *other_concerns(supposed.reviewed),
    ]


def _rules_on(evaluation: Evaluation, tier: Tier, name: str) -> list[Condition]:
    """Those of the tier's rules that the fact bears on. None if the tier is for other loans."""
    loan = evaluation.loan
    moved = {"requested_amount", "down_payment"} if name in ("requested_amount", "down_payment") else {name}

    def bears_on(rule: Condition) -> bool:
        return not moved.isdisjoint(loan.behind(rule.test.names))

    if any(evaluation.value_of(rule.test) is False for rule in tier.applies_when if not bears_on(rule)):
        return []
    return list(filter(bears_on, (*loan.require, *tier.applies_when, *tier.conditions)))


def _goal(tier: Tier, rules: Sequence[Condition]) -> Goal:
    def holds(trial: Evaluation) -> bool | None:
        return at_least(len(rules), *(trial.plan.function_for(rule.test)(trial.values) for rule in rules))

    texts = "; ".join(bounded((rule.text for rule in rules), 400))
    are_met = f"rule ({texts}) is met" if len(rules) == 1 else f"rules ({texts}) are met"
    words = f"the {tier.name} tier's {are_met}"
    return Goal(words, holds, tuple(rule.test for rule in rules))


def _what_else(supposed: Supposed, tier: Tier, solution: Solution) -> Iterator[str]:
    """The value alone may not be enough for the tier."""
    case = supposed.further(solution.at).case
    judged = next((each for each in case.evaluation.tiers if each.tier is tier), None)
    if solution.solved.bound and judged and judged.outcome != "met":
        yield f"That alone is not enough for the tier: {gaps_in(case, list(judged.checks))}."


def _with_gaps_filled(supposed: Supposed, name: str, goals: Sequence[Goal]) -> Supposed:
    """Assumes a term, and for the largest loan no other debt, where the goals can't do without them."""
    evaluation = supposed.case.evaluation
    has_no_debt = evaluation.values["monthly_debt"] is None
    # A stated ratio follows the income with none of its other amounts.
    stands = name == "annual_income" and has_no_debt and can_shift_debt_ratio(evaluation)
    names = [each for goal in goals for test in goal.tests for each in test.names]
    needed = evaluation.loan.behind(names, lambda each: not (stands and each == DEBT_RATIO))
    fills: dict[str, tuple[int, str]] = {}
    if "term_months" in needed and name != "term_months" and evaluation.values["term_months"] is None:
        fills["term_months"] = usual_term(supposed.case), "The application has no term, so one is assumed."
    if "monthly_debt" in needed and name == "requested_amount" and has_no_debt:
        fills["monthly_debt"] = 0, "The application gives no monthly debt, and any debt would lower the loan."
    filled = changed(evaluation, {each: value for each, (value, _) in fills.items()}, {})
    why = (text for _, text in fills.values())
    return supposed.further(filled._replace(assumptions=(*why, *filled.assumptions)))


def _rests_on_age(supposed: Supposed, goal: Goal) -> bool:
    """The term that just meets a rule on the age at maturity gives the age."""
    withheld = without_stated_ratios(supposed.case).view.withheld
    return withheld.value(name for test in goal.tests for name in test.names)


def _start(supposed: Supposed) -> list[str]:
    return [f"This is with {listed(supposed.changes)}."] if supposed.changes else []


def _distance(supposed: Supposed, solved: Solved) -> Iterator[str]:
    """How far the value is from the one that was reviewed."""
    case, name = supposed.reviewed.judged, solved.field
    present = present_value(case.evaluation, name)
    if solved.value is None or not isinstance(present, Decimal) or case.view.withheld.value([name]):
        return
    if gap := to_decimal(solved.value) - present:
        by, was = (shown(case.evaluation, name, each) for each in (abs(gap), present))
        yield f"That is {by} {'more' if gap > 0 else 'less'} than the present {was}."
