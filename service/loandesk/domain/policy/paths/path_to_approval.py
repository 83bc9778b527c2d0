"""The smallest changes that take an application to a better tier, each proved by running the policy."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from pydantic import ConfigDict, Field, ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.borrowers import is_shared
from loandesk.domain.application.describing import describe_as, in_unit
from loandesk.domain.application.ranges import Quantity, Range, ends
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.paths.drafts import Draft
from loandesk.domain.policy.paths.levers import (
    LENDERS_LEVERS,
    PLACES,
    applicants_change,
    given_value,
    lower_amount,
    other_term,
    own_facts_change,
)
from loandesk.domain.policy.policy import Condition, Tier
from loandesk.domain.values import Frozen, to_number

_STATED_RATIOS = ("debt_to_income_ratio", "loan_to_value")


class Change(Frozen):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    fact: str
    from_: int | float | None = Field(alias="from", description="Null if unknown. Of a range, its worse end.")
    to: int | float


class PathToApproval(Frozen):
    tier: str
    changes: tuple[Change, ...]
    text: str


def paths_to_approval(evaluation: Evaluation) -> list[PathToApproval]:
    """First those that a lender can offer alone, and then the best tier first.

    A tier has several when any of a lower amount, another term or the lender's own facts would do.
    """
    paths = [
        _path(tier, evaluation, draft.changed)
        for tier in _better_tiers(evaluation)
        for draft in _drafts(evaluation, tier)
        if draft.changed and _reaches(draft, tier)
    ]
    return sorted(
        dict.fromkeys(paths), key=lambda path: any(each.fact not in LENDERS_LEVERS for each in path.changes)
    )


def _better_tiers(evaluation: Evaluation) -> Iterator[Tier]:
    """Another band's tier of the same risk is different, not better."""
    for tier in evaluation.loan.tiers:
        if tier is evaluation.tier:
            return
        applies = any(result.tier is tier for result in evaluation.tiers)
        if applies or tier.risk_category != evaluation.risk_category:
            yield tier


def _drafts(evaluation: Evaluation, tier: Tier) -> Iterator[Draft]:
    """The loan has to pass on its own amounts. A ratio that the record states is then brought into line."""
    goals = [*evaluation.loan.require, *tier.conditions, *tier.applies_when]
    start, applicant = Draft(evaluation, {}), evaluation.applicant
    stated = {name: given for name in _STATED_RATIOS if (given := getattr(applicant, name)) is not None}
    derived = start.setting(dict.fromkeys(stated)).evaluation.values
    stated = {name: given for name, given in stated.items() if isinstance(derived[name], Decimal)}
    if prepared := _with_applicants_changes(start.setting(dict.fromkeys(stated)), tier, goals):
        for draft in _with_lenders_changes(prepared, goals):
            if restated := _with_applicants_changes(draft.setting(stated), tier, goals):
                yield restated
    if by_own_facts := own_facts_change(start, goals):
        yield by_own_facts


def _with_applicants_changes(draft: Draft, tier: Tier, goals: Sequence[Condition]) -> Draft | None:
    """Only for the goals that are out of the lender's reach. Those come first that it has no bearing on."""
    for goal in sorted(goals, key=lambda goal: not LENDERS_LEVERS.isdisjoint(draft.inputs_of(goal))):
        if draft.unmet([goal]) and not (lower_amount(draft, [goal]) or other_term(draft, [goal])):
            if (changed := applicants_change(draft, goal, goal in tier.applies_when)) is None:
                return None
            draft = changed
    return draft


def _with_lenders_changes(draft: Draft, goals: Sequence[Condition]) -> list[Draft]:
    if not (unmet := draft.unmet(goals)):
        return [draft]
    if alone := [each for each in (lower_amount(draft, goals), other_term(draft, goals)) if each]:
        return alone
    # The term first for what only it can mend, and then the amount. Or the other way round.
    by_term = [goal for goal in unmet if not lower_amount(draft, [goal])]
    if by_term and (termed := other_term(draft, by_term)) and (both := lower_amount(termed, goals)):
        return [both]
    by_amount = [goal for goal in unmet if goal not in by_term]
    lowered = lower_amount(draft, by_amount) if by_amount else None
    return [both] if lowered and (both := other_term(lowered, goals)) else []


def _reaches(draft: Draft, tier: Tier) -> bool:
    try:
        applicant = Applicant.model_validate(draft.evaluation.applicant.record())
    except ValidationError:
        return False
    return draft.evaluation.of(applicant).tier is tier


def _path(tier: Tier, evaluation: Evaluation, changed: Mapping[str, Decimal]) -> PathToApproval:
    changes, phrases = [], []
    for name, value in changed.items():
        present, before = given_value(evaluation, name), None
        if present is not None:
            (low, _), (high, _) = ends(present)
            worse_end = low if value > low else high
            before = to_number(worse_end) if worse_end.is_finite() else None
        if present != value:
            changes.append(Change.model_validate({"fact": name, "from": before, "to": to_number(value)}))
            phrases.append(_phrase(evaluation, name, present, value))
    text = f"To reach {tier.name}: {'; '.join(phrases)}."
    return PathToApproval(tier=tier.name, changes=tuple(changes), text=text)


def _phrase(evaluation: Evaluation, name: str, present: Quantity | None, value: Decimal) -> str:
    declared = evaluation.loan.declaration_of(name)
    label, unit = declared.label, declared.unit
    if is_shared(evaluation.applicant, name, evaluation.loan.score_rule):
        label = f"the first borrower's {label}"
    target = _duration(_months(value)) if unit == "years" else in_unit(unit, value, PLACES)
    now = describe_as(declared, present, [value])
    if present is None or (isinstance(present, Range) and present.low <= value <= present.high):
        return f"{label} confirmed at {target} (now {now})"
    if isinstance(present, Range):
        return f"{label} of {target} (now {now})"
    gap = in_unit(unit, abs(value - present), PLACES)
    if unit == "years":
        gap, now = _duration(max(1, abs(_months(value) - _months(present)))), _duration(_months(present))
    elif unit in ("points", "percent"):
        number = gap.removesuffix("%")
        gap = f"{number} {'percentage ' if unit == 'percent' else ''}point{'' if number == '1' else 's'}"
    more, less = ("longer", "shorter") if unit in ("years", "months") else ("higher", "lower")
    return f"{label} {gap} {more if value > present else less} (from {now} to {target})"


def _months(years: Decimal) -> int:
    return int(round(years * 12, 3))


def _duration(months: int) -> str:
    parts = [in_unit("years", Decimal(months // 12))] if months >= 12 else []
    return " ".join(parts + ([in_unit("months", Decimal(months % 12))] if months % 12 or not parts else []))
