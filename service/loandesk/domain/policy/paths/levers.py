"""The changes that a path to approval may ask for: a lender's, and an applicant's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from math import ceil, floor

from loandesk.domain.application.borrowers import is_shared
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.declaration import Unit
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import field_converter, is_no_score_code
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.application.quantities import MAX_SCORE
from loandesk.domain.application.ranges import Quantity, Range
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.limits import Limit
from loandesk.domain.policy.missing import needed_for_name
from loandesk.domain.policy.paths.drafts import Draft, smallest_change
from loandesk.domain.policy.policy import Condition
from loandesk.domain.values import to_decimal

LENDERS_LEVERS = frozenset({"requested_amount", "down_payment", "term_months"})
PLACES = 6  # the finest number that a record may hold

# The longest term worth suggesting, where the tier sets no limit of its own.
LONGEST_HOME_TERM = 360
LONGEST_OTHER_TERM = 84
_SHORTEST_TERM = 6
_BEST_US_SCORE = Decimal(850)
_SMALLEST_USEFUL_SHARE = Decimal("0.1")  # any less of the amount is no longer the same loan
_MOST_INCOME = 2  # times the present one, as a further borrower might bring


def lower_amount(draft: Draft, goals: Sequence[Condition]) -> Draft | None:
    amount = to_decimal(draft.evaluation.applicant.requested_amount)
    moving = {"requested_amount", "down_payment"} if _is_secured(draft) else {"requested_amount"}
    if not all(moving.intersection(draft.inputs_of(goal)) for goal in draft.unmet(goals)):
        return None
    amounts = range(ceil(amount) - 1, max(1, ceil(amount * _SMALLEST_USEFUL_SHARE)) - 1, -1)
    return smallest_change(draft, amounts, lambda less: _borrowing(draft, Decimal(less)), goals)


def other_term(draft: Draft, goals: Sequence[Condition]) -> Draft | None:
    applicant = draft.evaluation.applicant
    term = applicant.term_months
    if term is None or not all("term_months" in draft.inputs_of(goal) for goal in draft.unmet(goals)):
        return None
    usual = LONGEST_HOME_TERM if loan_type_key(applicant.loan_type) == "home" else LONGEST_OTHER_TERM
    limits = [goal.limit for goal in goals if goal.limit and goal.limit.fact == "term_months"]
    longest = min(int(min((each.threshold for each in limits if "<" in each.operator), default=usual)), 1200)
    for terms in (range(term + 1, longest + 1), range(term - 1, _SHORTEST_TERM - 1, -1)):
        if found := smallest_change(
            draft, terms, lambda months: draft.change({"term_months": Decimal(months)}), goals
        ):
            return found
    return None


def applicants_change(draft: Draft, goal: Condition, is_band: bool) -> Draft | None:
    """A better score, a longer tenure, less debt and the like. Never a change for the worse."""
    evaluation, limit = draft.evaluation, goal.limit
    if (
        limit and limit.fact == "requested_amount"
    ):  # below a minimum; nobody borrows more just to enter a band
        is_minimum = ">" in limit.operator and not is_band
        return _borrowing(draft, _nearest(limit, "money")) if is_minimum else None
    if limit and not is_shared(evaluation.applicant, limit.fact, evaluation.loan.score_rule):
        name, unit = limit.fact, evaluation.loan.declaration_of(limit.fact).unit
        target, present = _nearest(limit, unit), given_value(evaluation, name)
        if _is_open(evaluation, limit) or (
            present is not None and _may_move(evaluation, name, present, target)
        ):
            return draft.change({name: target})
    return _first_that_helps(draft, goal, draft.inputs_of(goal))


def own_facts_change(draft: Draft, goals: Sequence[Condition]) -> Draft | None:
    """By the lender's own facts alone. More in reserve may be far easier than a much smaller loan."""
    for goal in goals:
        if draft.unmet([goal]):
            own = filter(draft.evaluation.loan.is_own_fact, draft.inputs_of(goal))
            if (changed := _first_that_helps(draft, goal, own)) is None:
                return None
            draft = changed
    return draft


def _first_that_helps(draft: Draft, goal: Condition, names: Iterable[str]) -> Draft | None:
    for name in names:
        for steps, value_at in _steps(draft.evaluation, name):
            if found := smallest_change(draft, steps, _changing(draft, name, value_at), [goal]):
                return found
    return None


def given_value(evaluation: Evaluation, name: str) -> Quantity | None:
    """What the record or the notes give. With several borrowers, the first one's."""
    if is_shared(evaluation.applicant, name, evaluation.loan.score_rule):
        given = getattr(evaluation.applicant, name)
        value = None if given is None else field_converter(RECORD_FIELDS[name].unit)(given)
        return value if isinstance(value, Quantity) else None
    fact = evaluation.facts.get(name)
    return fact.value if fact and fact.source != "derived" else None


def _is_secured(draft: Draft) -> bool:
    applicant = draft.evaluation.applicant
    return applicant.down_payment is not None and applicant.property_value is not None


def _borrowing(draft: Draft, amount: Decimal) -> Draft:
    applicant, values = draft.evaluation.applicant, {"requested_amount": amount}
    if _is_secured(draft):  # the price stays, so the buyer puts in the difference
        price = to_decimal(applicant.down_payment or 0) + to_decimal(applicant.requested_amount)
        values["down_payment"] = price - amount
    return draft.change(values)


def _changing(draft: Draft, name: str, value_at: Callable[[int], Decimal]) -> Callable[[int], Draft]:
    return lambda step: draft.change({name: value_at(step)})


def _is_open(evaluation: Evaluation, limit: Limit) -> bool:
    """Whether the fact may meet the limit already, and only needs confirming."""
    name, loan, fact = limit.fact, evaluation.loan, evaluation.facts.get(limit.fact)
    can_be_given = loan.is_own_fact(name) or name.startswith(ATTRIBUTE_PREFIX) or name in RECORD_FIELDS
    if not can_be_given or name == "age" or loan.declaration_of(name).unit == "date":
        return False
    only_wants_a_figure = limit.operator == ">=" and not limit.threshold
    has_none = (name == "credit_score" and is_no_score_code(evaluation.applicant.credit_score)) or (
        name == "debt_to_income_ratio" and evaluation.values["annual_income"] == 0
    )
    is_derived = fact.source == "derived" if fact else name not in needed_for_name(evaluation, name)
    return limit.outcome(fact) == "unknown" and not (only_wants_a_figure or has_none or is_derived)


def _may_move(evaluation: Evaluation, name: str, present: Quantity, target: Decimal) -> bool:
    declared = evaluation.loan.declaration_of(name)
    low = present.low if isinstance(present, Range) else present
    if name == "annual_income" and target > low * _MOST_INCOME:
        return False
    return declared.may_change and (
        evaluation.loan.is_own_fact(name) or (target > low) == declared.higher_is_better
    )


def _steps(evaluation: Evaluation, name: str) -> Iterator[tuple[range, Callable[[int], Decimal]]]:
    """The values to try for a fact, nearest first, in each direction in which it may move."""
    declared = evaluation.loan.declaration_of(name)
    if not declared.may_change or (present := given_value(evaluation, name)) is None:
        return
    low, high = (present.low, present.high) if isinstance(present, Range) else (present, present)
    unit, is_own = declared.unit, evaluation.loan.is_own_fact(name)
    per_one = 12 if unit == "years" else 100 if unit == "percent" else 1

    def value_at(step: int) -> Decimal:
        return _whole_months(step) if unit == "years" else Decimal(step) / per_one

    if is_own or declared.higher_is_better:
        most = {
            "points": _BEST_US_SCORE if evaluation.currency == "USD" else MAX_SCORE,
            "money": low * _MOST_INCOME
            if name == "annual_income"
            else low + to_decimal(evaluation.applicant.requested_amount),
            "years": low + 10,
        }.get(unit, low + 100)
        yield range(floor(low * per_one) + 1, floor(most * per_one) + 1), value_at
    if is_own or not declared.higher_is_better:
        yield range(ceil((high if high.is_finite() else low) * per_one) - 1, -1, -1), value_at


def _whole_months(months: int) -> Decimal:
    """In years, as a record can hold it: seven months is 0.59."""
    return (Decimal(months) / 12).quantize(Decimal("0.01"), ROUND_CEILING)


def _nearest(limit: Limit, unit: Unit) -> Decimal:
    """The value that just meets a limit: 29.99 for `< 30%`, 751 for a score `> 750`."""
    threshold = limit.threshold
    if unit == "years" and ">" in limit.operator:
        months = round(threshold * 12, PLACES)
        return _whole_months(ceil(months) if limit.operator == ">=" else floor(months) + 1)
    coarsest = 2 if unit in ("percent", "years") else 0
    finest = 0 if unit in ("points", "months") else PLACES
    step = Decimal(10) ** -next(
        (n for n in range(coarsest, finest + 1) if threshold == round(threshold, n)), min(2, finest)
    )
    below, above = ((threshold / step).to_integral_value(way) * step for way in (ROUND_FLOOR, ROUND_CEILING))
    return {">=": above, ">": below + step, "<=": below, "<": above - step, "==": threshold}[limit.operator]
