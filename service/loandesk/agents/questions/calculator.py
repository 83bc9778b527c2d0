"""The calculator's answers: the payment, the balance after a time, and the ratios."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from loandesk.agents.questions.parts import Refusal
from loandesk.agents.questions.supposing import Supposed, effects
from loandesk.agents.questions.terms import money, terms_of
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.ranges import ZERO, Quantity, divide, ends
from loandesk.domain.review.scenarios.metrics import balance_after, lacking, total_interest
from loandesk.domain.review.scenarios.stated_ratios import DEBT_RATIO, RATIOS
from loandesk.domain.review.scenarios.wording import listed, shown, value_shown

_RATIOS = (DEBT_RATIO, "loan_to_value", "loan_to_income")
_FURTHER_RATIOS = ("housing_ratio", "combined_loan_to_value")
_OUTGOINGS = {"monthly_debt": "the other debt", "monthly_housing_costs": "the housing costs"}


def payment(supposed: Supposed) -> list[str]:
    terms = terms_of(supposed.case)
    case, monthly = terms.case, terms.payment
    loan = f"{money(case, terms.amount)} {terms.words}"
    lines = [f"{_opening(supposed)} monthly payment on {loan} is {money(case, monthly)}."]
    if (interest := total_interest(case.evaluation)) is not None:
        in_all = money(case, interest + terms.amount)
        lines.append(f"The interest comes to {money(case, interest)}, so {in_all} is repaid in all.")
    if isinstance(costs := case.evaluation.values["monthly_housing_costs"], Decimal) and costs:
        lines.append(f"With the housing costs, the payment is {money(case, monthly + costs)} a month.")
    return [*lines, *effects(supposed, already_told=("monthly_payment",))]


def balance(supposed: Supposed) -> list[str]:
    terms = terms_of(supposed.case)
    case, paid = terms.case, min(supposed.part.after_months or 0, terms.months)
    if not (isinstance(terms.rate, Decimal) and isinstance(terms.payment, Decimal)):
        raise Refusal(
            "The interest rate is only a range, and a balance needs one figure. Ask again with a rate."
        )
    owed = balance_after(terms.amount, terms.rate, terms.months, paid)
    repaid = terms.amount - owed
    interest = max(round(terms.payment * paid - repaid, 0), ZERO)
    after = shown(case.evaluation, "term_months", Decimal(paid))
    loan = f"{money(case, terms.amount)} {terms.words}"
    return [
        f"{_opening(supposed)} balance on {loan} is {money(case, owed)} after {after}.",
        f"By then {money(case, repaid)} of the loan and {money(case, interest)} of interest have been paid, "
        "if every payment is made on time and none early.",
        *supposed.assumptions,
    ]


def ratios(supposed: Supposed) -> list[str]:
    text = f"{supposed.opening}, {'; '.join(_each_ratio(supposed.case))}."
    return [text, *_share_of_income(supposed.case), *effects(supposed, already_told=_RATIOS)]


def without_stated_ratios(case: Case) -> Case:
    """So that the ratios are worked out from the amounts."""
    return replace(case, applicant=case.applicant.model_copy(update=dict.fromkeys(RATIOS)))


def _opening(supposed: Supposed) -> str:
    """The sentence goes on to give the amount, the rate and the term, so new ones need no other mention."""
    scenario = supposed.part.scenario
    is_told = not scenario.add and set(scenario.set or ()) <= {
        "requested_amount",
        "interest_rate",
        "term_months",
    }
    return "The" if is_told else f"{supposed.opening}, the"


def _each_ratio(case: Case) -> Iterator[str]:
    facts, by_amounts = case.evaluation.facts, without_stated_ratios(case)
    further = [
        name for name in _FURTHER_RATIOS if {name, FACT_KINDS[name].adds_nothing_without} <= facts.keys()
    ]
    for name in (*_RATIOS, *further):
        label = case.trace.label(name)
        if case.view.withheld.value([name]):
            yield f"the {label} is not shown"
        elif name in facts and facts[name].source == "record":
            is_told = name in by_amounts.evaluation.facts and not by_amounts.view.withheld.value([name])
            worked = f" ({value_shown(by_amounts.evaluation, name)} from the amounts)" if is_told else ""
            yield f"the {label} is {value_shown(case.evaluation, name)} as the record states it{worked}"
        elif name in facts:
            yield f"the {label} is {value_shown(case.evaluation, name)}"
        else:
            absent = lacking(case.evaluation, [name])
            yield f"the {label} is unknown" + (f" without the {absent}" if absent else "")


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
        return shown(case.evaluation, DEBT_RATIO, divide(monthly * 1200, income))

    whose = f"the borrowers' combined income ({value_shown(case.evaluation, 'annual_income')} a year)"
    text = f"The new payment, {terms.words}, takes {share(terms.payment)} of "
    text += whose if case.applicant.co_borrowers else "income"
    owed = {words: each for name, words in _OUTGOINGS.items() if isinstance(each := values[name], Quantity)}
    if owed:
        text += f", or {share(sum(owed.values(), terms.payment))} with {listed(list(owed))}"
    yield f"{text}."
