"""The policy takes a record as given. Where a value in it looks wrong, this tries the likely one."""

from collections.abc import Iterator
from decimal import Decimal
from difflib import get_close_matches
from typing import NamedTuple

from loandesk.domain.application.derivation import own_given
from loandesk.domain.application.facts import Value
from loandesk.domain.application.ranges import ZERO, Quantity, divide, ends
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import PRICED_RATE
from loandesk.domain.policy.trace import Trace
from loandesk.domain.reasons import Reason
from loandesk.domain.values import Json, to_number

TOLERANCE_POINTS = 5  # of a percentage: fees, rounding, and slightly different definitions
# Up to these, a number with no % sign is more likely a fraction than a percentage.
_LIKELY_FRACTIONS = {"debt_to_income_ratio": 1, "loan_to_value": 2, "interest_rate": 0.3}
_HIGHEST_RATIO = Decimal(998)  # any higher is a code for no value


class Misgivings(NamedTuple):
    reasons: list[Reason]  # the result would differ, so it needs review
    warnings: list[str]


def misgivings_of(trace: Trace) -> Misgivings:
    found = _about_ratios(trace)
    for text, changes in (*_rate_below_the_price(trace), *_misspelt_facts(trace.evaluation)):
        if consequence := _consequence(trace.evaluation, trace.evaluation.with_fields(changes)):
            found.reasons.append(Reason(code="inconsistent_information", text=f"{text} {consequence}"))
        found.warnings.append(text)
    return found


def _rate_below_the_price(trace: Trace) -> Iterator[tuple[str, Json]]:
    evaluation, stated = trace.evaluation, trace.evaluation.facts.get("interest_rate")
    if stated and stated.source == "record" and evaluation.loan.prices_rate:
        price = evaluation.values[PRICED_RATE]
        if isinstance(price, Decimal) and price > stated.high:
            text = f"The payment is worked out at the application's rate of {trace.describe('interest_rate')}"
            yield f"{text}, but the policy's price is {trace.describe(PRICED_RATE)}.", {"interest_rate": None}


def _misspelt_facts(evaluation: Evaluation) -> Iterator[tuple[str, Json]]:
    """Under another spelling, a bankruptcy would pass as missing."""
    given = evaluation.applicant.attributes or {}
    undeclared = {name.lower(): name for name in sorted(given.keys() - evaluation.policy.facts.keys())}
    for name in evaluation.loan.own_facts:
        if own_given(evaluation.applicant, name) is None:
            for close in get_close_matches(name.lower(), undeclared, 1, 0.88):
                text = f"The policy has no fact {undeclared[close]}. The record may mean {name}."
                yield text, {"attributes": given | {name: given[undeclared[close]]}}


def _about_ratios(trace: Trace) -> Misgivings:
    evaluation, found = trace.evaluation, Misgivings([], [])
    fractions, implied = dict(_likely_fractions(evaluation)), dict(_implied_ratios(evaluation))
    likely = {name: max(fractions.get(name, ZERO), implied.get(name, ZERO)) for name in fractions | implied}
    alone = {name: _with(evaluation, {name: value}) for name, value in likely.items()}
    consequences = {name: _consequence(evaluation, other) for name, other in alone.items()}
    if len(likely) > 1 and not any(consequences.values()):  # each may pass alone, and not together
        consequences = dict.fromkeys(likely, _consequence(evaluation, _with(evaluation, likely)))
    for name, consequence in consequences.items():
        opening = f"The {trace.label(name)} is stated as {trace.describe(name)}"
        figure = Trace(alone[name]).describe(name)
        if likely[name] == fractions.get(name):
            text = f"{opening}, which looks like a fraction that means {figure}."
        else:
            text = f"{opening}, but the record's own figures give {_at_least(evaluation, name)}{figure}."
        if consequence:
            found.reasons.append(Reason(code="inconsistent_information", text=f"{text} {consequence}"))
        is_far_off = likely[name] - evaluation.facts[name].high > TOLERANCE_POINTS
        if name in fractions or (is_far_off and not consequence):
            found.warnings.append(text)
    return found


def _likely_fractions(evaluation: Evaluation) -> Iterator[tuple[str, Decimal]]:
    for name, most in _LIKELY_FRACTIONS.items():
        fact, given = evaluation.facts.get(name), getattr(evaluation.applicant, name)
        if fact and fact.source == "record" and "%" not in str(given) and 0 < fact.low == fact.high <= most:
            yield name, fact.low * 100


def _implied_ratios(evaluation: Evaluation) -> Iterator[tuple[str, Decimal]]:
    """The least that each stated ratio can be, by the amounts, where that is above what is stated."""
    values = evaluation.values
    owed = sum(
        (_least(values[name]) for name in ("monthly_debt", "monthly_payment", "monthly_housing_costs")), ZERO
    )
    for name, part, whole in (
        ("debt_to_income_ratio", owed * 1200, values["annual_income"]),
        ("loan_to_value", _least(values["requested_amount"]) * 100, values["property_value"]),
    ):
        stated = evaluation.facts.get(name)
        least = _least(divide(part, whole)) if isinstance(whole, Quantity) else ZERO
        if stated and stated.source == "record" and least > stated.high:
            yield name, min(least, _HIGHEST_RATIO)


def _least(value: Value) -> Decimal:
    return ends(value)[0][0] if isinstance(value, Quantity) else ZERO


def _at_least(evaluation: Evaluation, name: str) -> str:
    derived = evaluation.with_fields({name: None}).values[name]
    return "" if isinstance(derived, Decimal) and derived < _HIGHEST_RATIO else "at least "


def _with(evaluation: Evaluation, values: dict[str, Decimal]) -> Evaluation:
    return evaluation.with_fields({name: to_number(value) for name, value in values.items()})


def _consequence(stated: Evaluation, other: Evaluation) -> str | None:
    if stated.tier is None:
        return None
    if other.tier is None:
        return "With that, the policy is not met."
    if other.tier is not stated.tier:
        return f"With that, the tier is {other.tier.name}."
    return "With that, the policy's outputs differ." if other.outputs != stated.outputs else None
