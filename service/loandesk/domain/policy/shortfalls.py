"""Why an application meets no tier: what it lacks for the nearest one, whatever the order of the tiers.

The nearest tier is the one that it fails on the fewest counts. Among those, a tier is left out when another
asks for no more than it does. Any that remain are alternatives.
"""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.borrowers import counted_scores, given_by_each, is_shared
from loandesk.domain.application.derivation import own_given
from loandesk.domain.application.given import is_no_score_code
from loandesk.domain.application.ranges import Range
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.expressions.expression import Expression
from loandesk.domain.policy.expressions.operations import needed_by
from loandesk.domain.policy.judgement import TierResult
from loandesk.domain.policy.missing import needed_first
from loandesk.domain.policy.policy import Condition, LoanPolicy
from loandesk.domain.policy.tables import Table
from loandesk.domain.policy.trace import Trace
from loandesk.domain.reasons import Reason

_Count = tuple[Expression, int]  # what is compared, and 1 or -1 if it has to rise or fall


class _Shortfall(NamedTuple):
    condition: Condition
    strictness: tuple[Decimal, bool]  # among those on one count


_Shortfalls = dict[_Count, _Shortfall]


def policy_reasons(trace: Trace) -> list[Reason]:
    evaluation = trace.evaluation
    match evaluation.status:
        case "met":
            return []
        case "no_policy":
            return [Reason(code="other", text="No tier of the policy covers this loan.")]
        case "insufficient_data":
            return list(dict.fromkeys(why_unknown(trace, name) for name in needed_first(evaluation)))
    tiers = sorted(evaluation.tiers, key=lambda judged: judged.tier.name)
    return _reasons_for_failing(
        trace, {judged.tier.name: _shortfalls(evaluation, judged) for judged in tiers}
    )


def reason_code(condition: Condition, loan: LoanPolicy) -> str:
    """The policy's own, or else that of the fact which it limits, where that is true of this failure."""
    if condition.own_reason:
        return condition.own_reason
    codes = [_default_code(comparison, loan) for comparison in condition.test.comparisons()]
    if condition.test.operation in ("not", "at_least"):  # it isn't known which of its parts are to blame
        own = {
            loan.declarations[name].reason if name in loan.declarations else "other"
            for name in condition.test.names
        }
        return own.pop() if len(own) == 1 else "other"
    return next((code for code in codes if code != "other"), "other")


def _default_code(comparison: Expression, loan: LoanPolicy) -> str:
    name = comparison.names[0]
    declared = loan.declaration_of(name)
    if name in loan.declarations:
        return declared.reason
    wanted = ("==", ">", ">=") if declared.higher_is_better else ("==", "<", "<=")
    return declared.reason if comparison.operation in wanted else "other"


def _shortfalls(evaluation: Evaluation, judged: TierResult) -> _Shortfalls:
    found: _Shortfalls = {}
    for check in judged.checks:
        for condition in _failed_parts(evaluation, check.condition) if check.outcome == "not_met" else ():
            count, shortfall = _measured(evaluation, condition)
            if count not in found or shortfall.strictness > found[count].strictness:
                found[count] = shortfall
    return found


def _failed_parts(evaluation: Evaluation, condition: Condition) -> Iterator[Condition]:
    """Of `a and b`, only the part that failed is a reason."""
    parts = condition.test.operands if condition.test.operation == "and" else ()
    failed = [part for part in parts if part.names and evaluation.value_of(part) is False]
    if not failed:
        yield condition
    for part in failed:
        yield from _failed_parts(evaluation, replace(condition, text=part.text, test=part))


def _measured(evaluation: Evaluation, condition: Condition) -> tuple[_Count, _Shortfall]:
    test = condition.test
    if test.operation in (">", ">=", "<", "<="):
        subject, limit = test.operands[0], evaluation.value_of(test.operands[1])
        direction = 1 if ">" in test.operation else -1
        if isinstance(limit, Range):
            limit = limit.high if direction > 0 else limit.low
        if isinstance(limit, Decimal):
            return (subject, direction), _Shortfall(condition, (limit * direction, "=" not in test.operation))
    return (test, 0), _Shortfall(condition, (Decimal(0), False))


def _asks_no_more(one: _Shortfalls, other: _Shortfalls) -> bool:
    return all(
        (count in other and each.strictness <= other[count].strictness)
        or any(_follows_from(count[0], rival) for rival, _ in other)
        for count, each in one.items()
    )


def _follows_from(test: Expression, stronger: Expression) -> bool:
    """Two of four factors always include one of any three of them."""
    if not test.operation == stronger.operation == "at_least":
        return False
    (needed, parts), (more, others) = needed_by(test), needed_by(stronger)
    return more - sum(each not in parts for each in others) >= needed


def _nearest(by_tier: dict[str, _Shortfalls]) -> dict[str, _Shortfalls]:
    fewest, kept = min(map(len, by_tier.values())), dict[str, _Shortfalls]()
    for name, shortfalls in by_tier.items():
        if len(shortfalls) == fewest and not any(_asks_no_more(each, shortfalls) for each in kept.values()):
            kept = {other: each for other, each in kept.items() if not _asks_no_more(shortfalls, each)}
            kept[name] = shortfalls
    return kept


def _reasons_for_failing(trace: Trace, by_tier: dict[str, _Shortfalls]) -> list[Reason]:
    nearest = _nearest(by_tier)
    first = next(iter(nearest.values()))
    common = {
        count: each
        for count, each in first.items()
        if all(count in other and other[count].strictness == each.strictness for other in nearest.values())
    }
    reasons = [
        _reason(trace, each.condition, "the policy", _floor(count, each, by_tier))
        for count, each in common.items()
    ]
    ways = []
    for tier, shortfalls in nearest.items() if len(nearest) > 1 else ():
        own = [each.condition for count, each in shortfalls.items() if count not in common]
        reasons += [_reason(trace, condition, f"the {tier} tier") for condition in own]
        ways.append(" and ".join(condition.text for condition in own))
    if ways:
        which = "Either" if len(ways) == 2 else "Any one of these"
        choice = f"{which} would do{', with the rest' if common else ''}: {'; or '.join(ways)}."
        reasons[-1] = Reason(code=reasons[-1].code, text=f"{reasons[-1].text} {choice}")
    return reasons


def _floor(count: _Count, nearest: _Shortfall, by_tier: dict[str, _Shortfalls]) -> str:
    """Where every tier fails on this count, tells the most lenient limit, if its tier is further off."""
    if not all(count in shortfalls for shortfalls in by_tier.values()):
        return ""
    lenient = min((shortfalls[count] for shortfalls in by_tier.values()), key=lambda each: each.strictness)
    if lenient.strictness == nearest.strictness:
        return ""
    return f" The most lenient limit is {lenient.condition.text}, in a tier that needs other changes too."


def _reason(trace: Trace, condition: Condition, who: str, remark: str = "") -> Reason:
    evaluation = trace.evaluation
    code = reason_code(condition, evaluation.loan)
    if evaluation.loan.rests_on_age(condition.test.names):
        text = f"{who} requires {condition.text}, which is not met."
    elif condition.parts:
        needed = needed_by(condition.test)[0]
        unmet = [part for part in condition.parts if evaluation.value_of(part.test) is not True]
        met = len(condition.parts) - len(unmet)
        listed = "; ".join(f"{part.text} ({' and '.join(_stated(trace, part))})" for part in unmet)
        text = f"{who} requires at least {needed} of {len(condition.parts)} conditions, "
        text += f"and the application meets {met or 'none'}. It has not met these: {listed}."
    else:
        first, *rest = _stated(trace, condition)
        where = f", where {' and '.join(rest)}" if rest else ""
        text = f"{first}, and {who} requires {condition.text}{where}."
    if text.startswith("the "):  # an expression keeps its own spelling
        text = "T" + text[1:]
    own_words = evaluation.policy.reasons.get(code)
    return Reason(code=code, text=(f"{own_words.rstrip('.')}. " if own_words else "") + text + remark)


def _stated(trace: Trace, condition: Condition) -> Iterator[str]:
    for side in trace.sides(condition.test):
        if side.name not in condition.test.names:
            yield f"{side.label} is {side.value}"
        elif is_shared(trace.evaluation.applicant, side.name, trace.loan.score_rule):
            whose = trace.loan.score_rule if side.name == "credit_score" else "total"
            yield f"the borrowers' {whose} {side.label} is {side.value}"
        elif trace.loan.declaration_of(side.name).unit == "yes_no":
            yield f"the answer on {side.label} is {side.value}"
        else:
            yield f"the {side.label} is {side.value}"


def why_unknown(trace: Trace, name: str) -> Reason:
    evaluation, label = trace.evaluation, trace.label(name)
    applicant, loan, value = evaluation.applicant, evaluation.loan, evaluation.values[name]
    shared = is_shared(applicant, name, loan.score_rule)
    if name == "credit_score" and all(map(is_no_score_code, counted_scores(applicant, loan.score_rule))):
        return Reason(code="no_credit_file", text="The credit bureau has no score for the applicant.")
    if name in loan.definitions and value is None:
        lacks = "has no value" if isinstance(loan.definitions[name], Table) else "can't be worked out"
        whose = "this application" if evaluation.in_policy_currency else "an application in another currency"
        return Reason(code="other", text=f"The policy's {label} {lacks} for {whose}.")
    if value is None and evaluation.values["annual_income"] == 0 and "annual_income" in loan.inputs_of(name):
        return Reason(
            code="insufficient_income", text=f"There is no income, so the {label} can't be worked out."
        )
    if shared and None in given_by_each(applicant, name) and value is not None:
        text = f"The {label} of one of the borrowers is unknown."
    elif value is None and loan.is_own_fact(name) and own_given(applicant, name) is not None:
        text = f"The {label} is given, but not in a form that the policy can read."
    elif value is None and loan.declaration_of(name).unit == "yes_no":
        text = f"The answer on {label} is unknown."
    elif value is None:
        text = f"The {label} is unknown."
    elif isinstance(value, Range):
        shown = "a range" if loan.rests_on_age([name]) else trace.describe(name)
        text = f"The {label} is {shown}, which is too wide a range to judge."
    elif not evaluation.in_policy_currency:
        text = f"The {label} is not in the policy's currency."
    else:
        text = f"The policy's rule on the {label} can't be worked out, as it would divide by zero."
    return Reason(code="application_incomplete", text=text)
