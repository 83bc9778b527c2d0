"""The calculator's tools: the payment, the ratios, and what the applicant can afford."""

from collections.abc import Iterator
from decimal import Decimal

from loandesk.agents.questions.affordability import DEBT_RATIO, affordable
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.scenario import (
    at_the_same_price,
    changed,
    supposing,
    whose_figures,
    without_stated_ratios,
)
from loandesk.agents.questions.terms import money, terms_of
from loandesk.agents.questions.tools import Changes, Finding, Refusal, Specialist, Tool, finding
from loandesk.agents.questions.wording import listed, shown, value_shown
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.ranges import ZERO, Quantity, divide, ends, spanning

_RATIO_NEEDS = {
    DEBT_RATIO: "the annual income and the monthly debt",
    "loan_to_value": "the property value",
    "loan_to_income": "the annual income",
}
_FURTHER_RATIOS = ("housing_ratio", "combined_loan_to_value")
_OUTGOINGS = {"monthly_debt": "the other debt", "monthly_housing_costs": "the housing costs"}


def _payment(reviewed: ReviewedCase, given: Changes) -> Finding:
    terms = terms_of(changed(reviewed.judged, at_the_same_price(reviewed.judged, given)))
    case, amount, payment = terms.case, terms.amount, terms.payment
    interest = spanning(
        max(ZERO, round(each * terms.months - amount, 0)) if terms.rate else ZERO for each, _ in ends(payment)
    )
    priced_by = {name: value for name, value in given.items() if name not in _DEAL}
    opening = f"{supposing(case, priced_by)}, the" if priced_by else "The"
    lines = [
        f"{opening} monthly payment on {money(case, amount)} {terms.words} is {money(case, payment)}.",
        f"The interest comes to {money(case, interest)} in all.",
    ]
    if isinstance(costs := case.evaluation.values["monthly_housing_costs"], Decimal) and costs:
        lines.append(f"With the housing costs, it is {money(case, payment + costs)} a month.")
    key_figure = str(payment) if isinstance(payment, Decimal) else None
    return finding(lines, whose_figures(case, given), key_figure=key_figure)


def _ratios(reviewed: ReviewedCase, given: Changes) -> Finding:
    changes = at_the_same_price(reviewed.judged, given)
    case = changed(reviewed.judged, changes)
    text = f"{supposing(case, changes) if changes else 'As reviewed'}, {'; '.join(_each_ratio(case))}."
    return finding([text, *_share_of_income(case)], whose_figures(case, changes))


def _each_ratio(case: Case) -> Iterator[str]:
    facts, by_amounts = case.evaluation.facts, without_stated_ratios(case)
    further = [
        name for name in _FURTHER_RATIOS if {name, FACT_KINDS[name].adds_nothing_without} <= facts.keys()
    ]
    for name in (*_RATIO_NEEDS, *further):
        label = case.trace.label(name)
        if case.view.withheld.value([name]):
            yield f"the {label} is not shown"
        elif name in facts and facts[name].source == "record":
            is_told = name in by_amounts.evaluation.facts and not by_amounts.view.withheld.value([name])
            worked = f" ({by_amounts.trace.describe(name)} from the amounts)" if is_told else ""
            yield f"the {label} is {case.trace.describe(name)} as the record states it{worked}"
        elif name in facts:
            yield f"the {label} is {case.trace.describe(name)}"
        elif name != DEBT_RATIO or "monthly_debt" not in facts or "annual_income" not in facts:
            yield f"the {label} is unknown without {_RATIO_NEEDS[name]}"


def _share_of_income(case: Case) -> Iterator[str]:
    values = case.evaluation.values
    if not isinstance(income := values["annual_income"], Quantity) or not ends(income)[0][0]:
        return
    try:
        terms = terms_of(case)
    except Refusal as refusal:
        yield from [str(refusal)] if case.evaluation.loan.prices_rate else []
        return

    def share(monthly: Quantity) -> str:
        return shown(case, DEBT_RATIO, divide(monthly * 1200, income))

    whose = f"the borrowers' combined income ({value_shown(case, 'annual_income')} a year)"
    text = f"The new payment, {terms.words}, takes {share(terms.payment)} of "
    text += whose if case.applicant.co_borrowers else "income"
    owed = {words: each for name, words in _OUTGOINGS.items() if isinstance(each := values[name], Quantity)}
    if owed:
        text += f", or {share(sum(owed.values(), terms.payment))} with {listed(list(owed))}"
    yield f"{text}."


_TERMS = ("interest_rate", "term_months")
_DEAL = ("requested_amount", *_TERMS, "down_payment")
_BUDGET = ("annual_income", "monthly_debt", "monthly_housing_costs")
CALCULATOR = Specialist(
    "calculator",
    (
        Tool("payment", "The monthly payment and the total interest.", _payment, _DEAL, "pricing"),
        Tool(
            "ratios",
            "Debt-to-income, loan-to-value and loan-to-income.",
            _ratios,
            (*_DEAL, *_BUDGET, "property_value", "other_liens"),
            "pricing",
        ),
        Tool(
            "affordability",
            "The largest loan that the income, or a given monthly payment, can carry.",
            affordable,
            (*_TERMS, *_BUDGET, "monthly_payment", DEBT_RATIO),
            "pricing",
        ),
    ),
)
