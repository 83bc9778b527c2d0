"""A scenario's `until`: a condition in the policy's language, which may also name the result."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple, get_args

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.expressions import units
from loandesk.domain.policy.expressions.builder import Allowance, Builder, UnknownName
from loandesk.domain.policy.expressions.compiler import Compiler
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.policy.policy import TIER, LoanPolicy
from loandesk.domain.review.scenarios.metrics import TOTAL_INTEREST, total_interest
from loandesk.domain.review.scenarios.names import known_name, why_unknown
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.review.scenarios.wording import label_of, shown, with_labels

_SIGNS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least"}
_RESULT = "result."  # keeps these names apart from a policy's own


class Goal(NamedTuple):
    words: str  # they follow "until"
    holds: Callable[[Evaluation], bool | None]
    tests: tuple[Expression, ...]  # all that it rests on


def policy_is_met(evaluation: Evaluation) -> Goal:
    def holds(trial: Evaluation) -> bool | None:
        return None if trial.status == "insufficient_data" else trial.status == "met"

    return Goal("the policy is met", holds, tuple(rule.test for rule in evaluation.loan.conditions))


def read_goal(evaluation: Evaluation, text: str) -> Goal:
    """Raises Impossible."""
    loan = evaluation.loan
    try:
        built = Builder(text, lambda written: _look_up(loan, written), Allowance()).build()
        test = _as_a_limit(loan, units.require_kind(built, "yes_no"))
    except ValueError as error:
        raise Impossible(
            "/until", f"The condition can't be used: {str(error).rstrip('.')}.".replace("?.", "?")
        ) from None
    if not test.names:
        raise Impossible("/until", "The condition must name a fact, as in debt_to_income_ratio < 40%.")
    # The plan would keep it for ever. Its amounts are in the application's currency, not the policy's.
    compiler = evaluation.plan.compiler
    function = Compiler(True, lambda name: _is_missing(compiler, name), compiler.exact).compile(test)
    of_result = [name for name in test.names if name.startswith(_RESULT)]

    def holds(trial: Evaluation) -> bool | None:
        trial.values.update({name: _OF_THE_RESULT[name.removeprefix(_RESULT)](trial) for name in of_result})
        outcome: bool | None = function(trial.values)
        return outcome

    behind = [
        *([_name(loan, "monthly_payment")] if _RESULT + TOTAL_INTEREST in of_result else []),
        *(policy_is_met(evaluation).tests if set(of_result) - {_RESULT + TOTAL_INTEREST} else ()),
    ]
    return Goal(_in_words(evaluation, test), holds, (test, *behind))


def _tier(trial: Evaluation) -> str | None:
    return trial.tier.name if trial.tier else None if trial.status == "insufficient_data" else ""


_OF_THE_RESULT: dict[str, Callable[[Evaluation], Decimal | str | None]] = {
    TIER: _tier,
    "policy_status": lambda trial: trial.status,
    "risk_category": lambda trial: trial.risk_category,
    TOTAL_INTEREST: lambda trial: found if isinstance(found := total_interest(trial), Decimal) else None,
}


def _is_missing(compiler: Compiler, name: str) -> Callable[..., bool | None]:
    return (lambda values: not values[name]) if name.startswith(_RESULT) else compiler.is_missing(name)


def _look_up(loan: LoanPolicy, written: str) -> Expression:
    choices = {
        TIER: tuple(tier.name for tier in loan.tiers),
        "policy_status": get_args(PolicyStatus),
        "risk_category": get_args(RiskCategory),
    }
    name = None if written == TIER else known_name(loan, written)
    if name:
        return _name(loan, name)
    if written in choices:
        return Expression("name", "choice", name=_RESULT + written, choices=choices[written])
    if written == TOTAL_INTEREST:
        return Expression("name", "money", name=_RESULT + written)
    raise UnknownName(why_unknown(loan, written))


def _name(loan: LoanPolicy, name: str) -> Expression:
    declared = loan.declaration_of(name)
    if name.startswith("attributes."):
        return Expression("name", "bare", name=name)
    unit = "years" if name == "age" else declared.unit
    return Expression("name", "number" if unit == "times" else unit, name=name, choices=declared.choices)


def _as_a_limit(loan: LoanPolicy, test: Expression) -> Expression:
    """No whole term gives a ratio of exactly 40%, so `==` on a ratio or a payment means reaching it."""
    name = test.operands[0].name if test.operation == "==" else ""
    declared = loan.declaration_of(name)
    if not (declared.formula or name == _RESULT + TOTAL_INTEREST):
        return test
    return replace(test, operation=">=" if declared.higher_is_better else "<=")


def _in_words(evaluation: Evaluation, test: Expression) -> str:
    match test:
        case Expression(sign, _, (left, right)) if sign in _SIGNS and left.name and right.number is not None:
            is_interest = left.name == _RESULT + TOTAL_INTEREST
            label = "total interest" if is_interest else label_of(evaluation, left.name)
            limit = shown(evaluation, "requested_amount" if is_interest else left.name, right.number)
            return f"the {label} is {_SIGNS[sign]} {limit}"
        case Expression("==", _, (left, right)) if left.name.startswith(_RESULT) and right.is_constant:
            return f"the {left.name.removeprefix(_RESULT)} is {right.constant}".replace("_", " ")
    return f"“{with_labels(test.text, evaluation.loan)}” holds"
