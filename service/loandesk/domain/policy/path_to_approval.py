"""The smallest changes that take an application to a better tier, each proved by running the policy."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import ceil
from typing import NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.derivation import facts_of
from loandesk.domain.application.describing import describe, describe_value
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, UNBOUNDED, Fact, Facts, evidence_in
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.conditions import Condition
from loandesk.domain.policy.evaluator import Evaluation, comparable_facts, evaluate
from loandesk.domain.policy.policy import Policy, Tier
from loandesk.domain.values import Frozen, to_decimal, to_number

_SMALLEST_USEFUL_SHARE = Decimal("0.1")  # any less of the amount is no longer the same loan
# The longest term worth suggesting, where the tier sets no limit of its own.
LONGEST_HOME_TERM = 360
LONGEST_OTHER_TERM = 84

_FALL_WITH_TERM = frozenset({"monthly_payment", "debt_to_income_ratio"})
_FALL_WITH_AMOUNT = _FALL_WITH_TERM | {"requested_amount", "loan_to_value", "loan_to_income"}
_RISE_WITH_DOWN_PAYMENT = frozenset({"down_payment", "down_payment_ratio"})
_PLACES = 6  # the finest number that a record may hold


class Change(Frozen):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    fact: str
    from_: int | float | None = Field(alias="from", description="Null if unknown. Of a range, its worse end.")
    to: int | float


class PathToApproval(Frozen):
    tier: str
    changes: tuple[Change, ...]
    text: str


class _Draft(NamedTuple):
    """The application with some of its facts changed."""

    policy: Policy
    applicant: Applicant
    evidence: Facts
    changed: dict[str, Decimal]

    def change(self, values: dict[str, Decimal]) -> "_Draft":
        update: dict[str, object] = {}
        attributes = dict(self.applicant.attributes or {})
        for name, value in values.items():
            if name.startswith(ATTRIBUTE_PREFIX):
                attributes[name.removeprefix(ATTRIBUTE_PREFIX)] = to_number(value)
                update["attributes"] = attributes
            else:
                update[name] = to_number(value)
        return self._replace(
            applicant=self.applicant.model_copy(update=update), changed=self.changed | values
        )

    def facts(self) -> Facts:
        assumed_rate = self.policy.for_loan_type(self.applicant.loan_type).assumed_rate
        facts = facts_of(self.applicant, assumed_rate, self.evidence)
        return comparable_facts(facts, self.applicant.currency, self.policy.currency)

    def unmet(self, conditions: list[Condition]) -> list[Condition]:
        facts = self.facts()
        return [
            condition for condition in conditions if condition.outcome(facts.get(condition.fact)) != "met"
        ]

    def reaches(self, tier: Tier) -> bool:
        try:
            applicant = Applicant.model_validate(self.applicant.record())
        except ValidationError:
            return False
        return evaluate(self.policy, applicant, self.evidence).tier is tier


def paths_to_approval(policy: Policy, applicant: Applicant, evaluation: Evaluation) -> list[PathToApproval]:
    """Best tier first. A tier has two paths when either a lower amount or a longer term would do."""
    start = _Draft(policy, applicant, evidence_in(evaluation.facts), {})
    return [
        _path(tier, evaluation.facts, draft.changed)
        for tier in _better_tiers(policy.for_loan_type(applicant.loan_type).tiers, evaluation)
        for draft in _drafts(start, tier)
        if draft.reaches(tier)
    ]


def _better_tiers(tiers: tuple[Tier, ...], evaluation: Evaluation) -> Iterator[Tier]:
    """Another band's tier of the same risk is different, not better."""
    for tier in tiers:
        if tier == evaluation.tier:
            return
        applies = any(result.tier == tier for result in evaluation.tiers)
        if applies or tier.risk_category != evaluation.risk_category:
            yield tier


def _drafts(start: _Draft, tier: Tier) -> Iterator[_Draft]:
    facts = start.facts()
    # Nobody is advised to borrow more just to enter a band.
    band = [item for item in tier.applies_when if item.fact != "requested_amount" or "<" in item.operator]
    conditions = [*tier.conditions, *band]
    secured = "down_payment" in facts and "property_value" in facts
    movable = [condition for condition in conditions if _moves(condition, facts, secured)]
    draft = _close_gaps(start, [condition for condition in conditions if condition not in movable])
    if not (unmet := draft.unmet(movable)):
        yield draft
        return
    yield _close_gaps(_lower_amount(draft, movable, secured), movable)
    by_term = all(condition.fact in _FALL_WITH_TERM for condition in unmet)
    if by_term and (longer := _longer_term(draft, unmet, conditions)):
        yield longer


def _moves(condition: Condition, facts: Facts, secured: bool) -> bool:
    """Whether borrowing less helps. A ratio that the record gives doesn't move."""
    name = condition.fact
    if name in _RISE_WITH_DOWN_PAYMENT:
        return secured and condition.operator in (">", ">=")
    follows = name == "requested_amount" or name not in facts or facts[name].source == "derived"
    return name in _FALL_WITH_AMOUNT and follows and "<" in condition.operator


def _lower_amount(draft: _Draft, conditions: list[Condition], secured: bool) -> _Draft:
    amount = to_decimal(draft.applicant.requested_amount)

    def borrowing(less: int) -> _Draft:
        values = {"requested_amount": Decimal(less)}
        if secured:  # the price stays, so the buyer puts in the difference
            values["down_payment"] = to_decimal(draft.applicant.down_payment or 0) + amount - less
        return draft.change(values)

    least = max(1, ceil(amount * _SMALLEST_USEFUL_SHARE))
    beyond_help = borrowing(least).unmet(conditions)
    goals = [condition for condition in conditions if condition not in beyond_help]
    if amount <= 1 or not draft.unmet(goals):
        return draft
    return _first(range(ceil(amount) - 1, least - 1, -1), borrowing, goals) or draft


def _longer_term(draft: _Draft, goals: list[Condition], conditions: list[Condition]) -> _Draft | None:
    usual = LONGEST_HOME_TERM if loan_type_key(draft.applicant.loan_type) == "home" else LONGEST_OTHER_TERM
    limits = [item.threshold for item in conditions if item.fact == "term_months" and "<" in item.operator]
    longest = int(min(limits, default=usual))
    terms = range((draft.applicant.term_months or longest) + 1, longest + 1)
    return _first(terms, lambda months: draft.change({"term_months": Decimal(months)}), goals)


def _first(values: range, draft_at: Callable[[int], _Draft], goals: list[Condition]) -> _Draft | None:
    """The first value that meets the goals, given that every later one meets them too."""
    index = bisect_left(values, True, key=lambda value: not draft_at(value).unmet(goals))
    return draft_at(values[index]) if index < len(values) else None


def _close_gaps(draft: _Draft, conditions: list[Condition]) -> _Draft:
    facts = draft.facts()
    for condition in conditions:
        name = condition.fact
        in_record = name in Applicant.model_fields or name.startswith(ATTRIBUTE_PREFIX)
        if in_record and condition.outcome(facts.get(name)) != "met":
            draft = draft.change({name: _nearest(condition, facts.get(name))})
            facts = draft.facts()
    return draft


def _nearest(condition: Condition, fact: Fact | None) -> Decimal:
    """The value that just meets a condition: 29.99 for `< 30%`, 751 for a score `> 750`."""
    limit, step = condition.threshold, _step(condition, fact)
    floor, ceiling = ((limit / step).to_integral_value(way) * step for way in (ROUND_FLOOR, ROUND_CEILING))
    return {">=": ceiling, ">": floor + step, "<=": floor, "<": ceiling - step, "==": limit}[
        condition.operator
    ]


def _step(condition: Condition, fact: Fact | None) -> Decimal:
    unit, limit = declaration_of(condition.fact).unit, condition.threshold
    if unit in ("points", "months"):
        return Decimal(1)
    countable = unit == "money" or (unit == "number" and (fact is None or fact.low == int(fact.low)))
    exact = (places for places in range(0 if countable else 2, _PLACES + 1) if limit == round(limit, places))
    return Decimal(10) ** -next(exact, 2)


def _path(tier: Tier, facts: Facts, changed: dict[str, Decimal]) -> PathToApproval:
    changes, phrases = [], []
    for name, value in changed.items():
        fact = facts.get(name)
        worse_end = fact and (fact.low if value > fact.low else fact.high)
        before = None if worse_end is None or worse_end == UNBOUNDED else to_number(worse_end)
        changes.append(Change.model_validate({"fact": name, "from": before, "to": to_number(value)}))
        phrases.append(_phrase(name, fact, value))
    text = f"To reach {tier.name}: {'; '.join(phrases)}."
    return PathToApproval(tier=tier.name, changes=tuple(changes), text=text)


def _phrase(name: str, fact: Fact | None, value: Decimal) -> str:
    label, unit = declaration_of(name).label, declaration_of(name).unit
    target, now = describe_value(name, value, _PLACES), describe(name, fact)
    if fact is None or fact.low <= value <= fact.high:
        return f"{label} confirmed at {target} (now {now})"
    if not fact.is_exact:
        return f"{label} of {target} (now {now})"
    gap = describe_value(name, abs(value - fact.low), _PLACES if fact.source == "record" else 2)
    if unit in ("points", "percent"):
        number = gap.removesuffix("%")
        gap = f"{number} {'percentage ' if unit == 'percent' else ''}point{'' if number == '1' else 's'}"
    more, less = ("longer", "shorter") if unit in ("years", "months") else ("higher", "lower")
    return f"{label} {gap} {more if value > fact.low else less} (from {now} to {target})"
