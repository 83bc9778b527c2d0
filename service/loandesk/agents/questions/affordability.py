"""The largest loan that an income, or a monthly payment, can carry."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from decimal import ROUND_FLOOR, Decimal

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.outputs import outputs_of
from loandesk.agents.questions.scenario import at_the_same_price, changed, whose_figures
from loandesk.agents.questions.terms import Terms, money, terms_of
from loandesk.agents.questions.tools import Changes, Finding, Refusal, finding, numbers_in
from loandesk.agents.questions.wording import bounded, listed, shown
from loandesk.agents.review.case import Case
from loandesk.domain.application.facts import Value
from loandesk.domain.application.field_types import MAX_NUMBER
from loandesk.domain.application.loans import monthly_payment
from loandesk.domain.application.ranges import ZERO, Range
from loandesk.domain.policy.expressions.expression import Expression

USUAL_DEBT_LIMIT = Decimal(43)  # where the panel's financial reviewer starts to flag
DEBT_RATIO = "debt_to_income_ratio"

_LARGE = Decimal(10**15)  # so that rounding its payment to the cent loses nothing


def affordable(reviewed: ReviewedCase, given: Changes) -> Finding:
    changes = {name: value for name, value in given.items() if name not in ("monthly_payment", DEBT_RATIO)}
    if DEBT_RATIO in given:
        changed(reviewed.judged, {DEBT_RATIO: given[DEBT_RATIO]})  # refuses an impossible one
    terms = terms_of(changed(reviewed.judged, changes))
    case, numbers = terms.case, numbers_in(given)
    caveats = whose_figures(case, changes)
    asked = f"The application asks for {money(case, terms.amount)}."
    if (payment := numbers.get("monthly_payment")) is not None:
        if not 0 < payment <= _LARGE:
            raise Refusal(f"The monthly payment must be more than zero and at most {_LARGE:,}.")
        amount, at = _loan_for(terms, payment)
        text = f"{money(case, payment)} a month {at.words} repays a loan of {money(case, amount)}."
        return finding([text, asked], caveats, key_figure=str(amount))
    income = _exact(case, "annual_income", case.evaluation.values["annual_income"]) / 12
    if not income:
        raise Refusal("What they can afford depends on an annual income, and the application gives none.")
    owed, about_owed = _outgoings(reviewed.judged, case)
    whose = "a combined income" if case.applicant.co_borrowers else "an income"
    lines = [f"Take a loan {terms.words}, {whose} of {money(case, income)} a month, and {about_owed}."]
    limits = {numbers[DEBT_RATIO]: ""} if DEBT_RATIO in numbers else _debt_limits(case)
    lines += bounded(
        f"At a debt-to-income ratio of {shown(case, DEBT_RATIO, limit)}{source}, "
        f"{_what_is_left(terms, income * limit / 100 - owed)}."
        for limit, source in limits.items()
    )
    if case.policy.format > 1:
        caveats.append("This counts the debt-to-income ratio alone; the policy's other rules may allow less.")
    return finding([*lines, asked, *outputs_of(case)], caveats)


def _what_is_left(terms: Terms, room: Decimal) -> str:
    if room <= 0:
        return "nothing is free for a new payment"
    case = terms.case
    amount, at = _loan_for(terms, room)
    rate = f", which the policy prices at {shown(case, 'interest_rate', at.rate)}" * (at.rate != terms.rate)
    return f"{money(case, room)} a month is free, for a loan of up to {money(case, amount)}{rate}"


def _loan_for(terms: Terms, payment: Decimal) -> tuple[Decimal, Terms]:
    """With the terms that hold for it, since a policy may price by the amount."""
    rate = _exact(terms.case, "interest_rate", terms.rate)
    amount = round(payment * _LARGE / monthly_payment(_LARGE, rate, terms.months), 4)
    amount = amount.to_integral_value(ROUND_FLOOR)
    if not terms.is_priced or not amount or ((at := _repriced(terms, amount)) and at.rate == rate):
        return amount, terms

    def is_too_much(size: int) -> bool:
        at = _repriced(terms, Decimal(size))
        return at is None or not isinstance(at.payment, Decimal) or at.payment > payment

    sizes = range(1, min(int(payment * terms.months), int(MAX_NUMBER)) + 1)
    largest = Decimal(bisect_left(sizes, True, key=is_too_much))
    if (at := _repriced(terms, largest)) is None:
        raise Refusal("The policy can't price a loan of the size that would fit. Ask again with a rate.")
    old, new = (shown(terms.case, "interest_rate", each.rate) for each in (terms, at))
    return largest, at._replace(words=terms.words.replace(old, new))


def _repriced(terms: Terms, amount: Decimal) -> Terms | None:
    try:
        return terms_of(changed(terms.case, at_the_same_price(terms.case, {"requested_amount": amount})))
    except Refusal:
        return None


def _exact(case: Case, name: str, value: Value) -> Decimal:
    """Zero when it is unknown. Either end of a range would pass for the figure, so a range is refused."""
    if isinstance(value, Range):
        lacks = name in ("annual_income", "monthly_debt")
        raise Refusal(
            f"What they can afford needs one figure for the {case.trace.label(name)}, which is "
            f"{shown(case, name, value)}{', since a borrower gives none' if lacks else ''}."
        )
    return value if isinstance(value, Decimal) else ZERO


def _outgoings(as_reviewed: Case, case: Case) -> tuple[Decimal, str]:
    debt, words = _existing_debt(as_reviewed, case)
    if costs := _exact(case, "monthly_housing_costs", case.evaluation.values["monthly_housing_costs"]):
        return debt + costs, f"{words}, with housing costs of {money(case, costs)} a month"
    return debt, words


def _existing_debt(as_reviewed: Case, case: Case) -> tuple[Decimal, str]:
    if (given := case.evaluation.values["monthly_debt"]) is not None:
        debt = _exact(case, "monthly_debt", given)
        return debt, f"other debt of {money(case, debt)} a month"
    facts = as_reviewed.evaluation.facts
    if DEBT_RATIO in facts and "annual_income" in facts:
        ratio, income = (_exact(case, name, facts[name].value) for name in (DEBT_RATIO, "annual_income"))
        implied = ratio * income / 1200
        return implied, (
            f"other debt of {money(case, implied)} a month (the stated ratio of "
            f"{shown(case, DEBT_RATIO, ratio)}; if that already counts this loan, ask again with the monthly "
            "debt)"
        )
    return ZERO, "no other debt, since the application gives no figure"


def _debt_limits(case: Case) -> dict[Decimal, str]:
    """Each tier's strictest, with the knock-outs', and whose it is."""
    loan = case.evaluation.loan
    for_all = min(_ceilings(case, (rule.test for rule in loan.require)), default=None)
    tiers: dict[Decimal, list[str]] = {}
    for tier in loan.tiers:
        if ceilings := list(_ceilings(case, (rule.test for rule in loan.require + tier.conditions))):
            tiers.setdefault(min(ceilings), []).append(tier.name)
    if not tiers:
        sets = "sets no single one" if DEBT_RATIO in loan.used else "sets none"
        return {USUAL_DEBT_LIMIT: f" (a common limit; the policy {sets})"}
    return {
        limit: " (the policy's limit for every tier)"
        if limit == for_all
        else f" (the {names[0]} tier's limit)"
        if len(names) == 1
        else f" (the limit of the {listed(names)} tiers)"
        for limit, names in tiers.items()
    }


def _ceilings(case: Case, tests: Iterable[Expression]) -> Iterator[Decimal]:
    """Those that must hold. One inside an `or` need not."""
    for test in tests:
        if test.operation == "and":
            yield from _ceilings(case, test.operands)
        elif test.operation in ("<", "<=", ">", ">="):
            lower, upper = test.operands if "<" in test.operation else test.operands[::-1]
            limit = case.evaluation.value_of(upper)
            if lower.name == DEBT_RATIO and isinstance(limit, Decimal):
                yield from () if case.view.withheld.value(upper.names) else (limit,)
