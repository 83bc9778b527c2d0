"""The calculator's tools: the payment, the ratios, and what the applicant can afford."""

from decimal import ROUND_FLOOR, Decimal

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.scenario import (
    Changes,
    at_the_same_price,
    changed,
    shown,
    supposing,
    without_stated_ratios,
)
from loandesk.agents.questions.tools import Finding, Refusal, Specialist, Tool
from loandesk.agents.review.case import Case
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.loans import loan_type_key, monthly_payment

USUAL_HOME_TERM = Decimal(240)
USUAL_OTHER_TERM = Decimal(60)
USUAL_DEBT_LIMIT = Decimal(43)  # where the panel's financial reviewer starts to flag

_DEBT_RATIO = "debt_to_income_ratio"
_RATIO_NEEDS = {
    _DEBT_RATIO: "the annual income and the monthly debt",
    "loan_to_value": "the property value",
    "loan_to_income": "the annual income",
}
_LARGE = Decimal(10**15)  # so that rounding its payment to the cent loses nothing


def _payment(reviewed: ReviewedCase, given: Changes) -> Finding:
    case = changed(reviewed.judged, at_the_same_price(reviewed.judged, given))
    rate, months, terms = _terms(reviewed, case)
    amount = case.evaluation.facts["requested_amount"].low
    payment = monthly_payment(amount, rate, int(months))
    interest = max(Decimal(0), round(payment * months - amount, 0)) if rate else Decimal(0)
    return Finding(
        text=f"The monthly payment on {_money(case, amount)} {terms} is {_money(case, payment)}. "
        f"The interest comes to {_money(case, interest)} in all.",
        key_figure=str(payment),
    )


def _ratios(reviewed: ReviewedCase, given: Changes) -> Finding:
    changes = at_the_same_price(reviewed.judged, given)
    case = changed(reviewed.judged, changes)
    stated, computed = case.evaluation.facts, without_stated_ratios(case).evaluation.facts
    parts = []
    for name, needs in _RATIO_NEEDS.items():
        label = declaration_of(name).label
        if name in stated and stated[name].source == "record":
            worked = f" ({describe(name, computed[name])} from the amounts)" if name in computed else ""
            parts.append(f"the {label} is {describe(name, stated[name])} as the record states it{worked}")
        elif name in stated:
            parts.append(f"the {label} is {describe(name, stated[name])}")
        elif name != _DEBT_RATIO or "monthly_debt" not in stated or "annual_income" not in stated:
            parts.append(f"the {label} is unknown without {needs}")
    text = f"{supposing(case, changes) if changes else 'As reviewed'}, {'; '.join(parts)}."
    return Finding(text=text + _share_of_income(reviewed, case))


def _share_of_income(reviewed: ReviewedCase, case: Case) -> str:
    facts = case.evaluation.facts
    if not case.applicant.annual_income or not (
        "interest_rate" in facts or reviewed.loan_policy.assumed_rate is not None
    ):
        return ""
    rate, months, terms = _terms(reviewed, case)
    payment = monthly_payment(facts["requested_amount"].low, rate, int(months))
    income = facts["annual_income"].low / 12
    text = f" The new payment, {terms}, takes {shown(case, _DEBT_RATIO, payment * 100 / income)} of income"
    if debt := facts.get("monthly_debt"):
        text += f", or {shown(case, _DEBT_RATIO, (payment + debt.low) * 100 / income)} with the other debt"
    return f"{text}."


def _affordable(reviewed: ReviewedCase, given: Changes) -> Finding:
    case = changed(reviewed.judged, {name: given[name] for name in given if name != "monthly_payment"})
    rate, months, terms = _terms(reviewed, case)

    def loan_for(payment: Decimal) -> Decimal:
        amount = payment * _LARGE / monthly_payment(_LARGE, rate, int(months))
        return round(amount, 4).to_integral_value(ROUND_FLOOR)

    asked = f"The application asks for {_money(case, case.evaluation.facts['requested_amount'].low)}."
    if (payment := given.get("monthly_payment")) is not None:
        if not 0 < payment <= _LARGE:
            raise Refusal(f"The monthly payment must be more than zero and at most {_LARGE:,}.")
        text = f"{_money(case, payment)} a month {terms} repays a loan of {_money(case, loan_for(payment))}."
        return Finding(text=f"{text} {asked}", key_figure=str(loan_for(payment)))
    if not case.applicant.annual_income:
        raise Refusal("What they can afford depends on an annual income, and the application gives none.")
    income = case.evaluation.facts["annual_income"].low / 12
    debt, about_debt = _existing_debt(reviewed, case)
    lines = [f"Take a loan {terms}, an income of {_money(case, income)} a month, and {about_debt}."]
    for limit, whose in _debt_limits(reviewed, given):
        room, left = income * limit / 100 - debt, "nothing is free for a new payment"
        if room > 0:
            left = f"{_money(case, room)} a month is free, for a loan of up to {_money(case, loan_for(room))}"
        lines.append(f"At a debt-to-income ratio of {shown(case, _DEBT_RATIO, limit)}{whose}, {left}.")
    return Finding(text=" ".join([*lines, asked]))


def _existing_debt(reviewed: ReviewedCase, case: Case) -> tuple[Decimal, str]:
    if debt := case.evaluation.facts.get("monthly_debt"):
        return debt.low, f"other debt of {_money(case, debt.low)} a month"
    facts = reviewed.judged.evaluation.facts
    if _DEBT_RATIO in facts and "annual_income" in facts:
        implied = facts[_DEBT_RATIO].low * facts["annual_income"].low / 1200
        stated = describe(_DEBT_RATIO, facts[_DEBT_RATIO])
        return implied, (
            f"other debt of {_money(case, implied)} a month (the stated ratio of {stated}; if that already "
            "counts this loan, ask again with the monthly debt)"
        )
    return Decimal(0), "no other debt, since the application gives no figure"


def _debt_limits(reviewed: ReviewedCase, given: Changes) -> list[tuple[Decimal, str]]:
    if _DEBT_RATIO in given:
        return [(given[_DEBT_RATIO], "")]
    limits = [
        (rule.limit.threshold, f" (the {tier.name} tier's limit)")
        for tier in reviewed.loan_policy.tiers
        for rule in tier.conditions
        if rule.limit and rule.fact == _DEBT_RATIO and "<" in rule.limit.operator
    ]
    return limits or [(USUAL_DEBT_LIMIT, " (a common limit; the policy sets none)")]


def _terms(reviewed: ReviewedCase, case: Case) -> tuple[Decimal, Decimal, str]:
    """The rate, the term in months, and words for both that own up to whatever was assumed."""
    facts = case.evaluation.facts
    rate = facts["interest_rate"].low if "interest_rate" in facts else reviewed.loan_policy.assumed_rate
    if rate is None:
        raise Refusal("Neither the application nor the policy gives an interest rate. Ask again with one.")
    usual = USUAL_HOME_TERM if loan_type_key(case.applicant.loan_type) == "home" else USUAL_OTHER_TERM
    months = facts["term_months"].low if "term_months" in facts else usual
    at = "at" if "interest_rate" in facts else "at the policy's assumed rate of"
    over = "over" if "term_months" in facts else "over an assumed term of"
    words = f"{at} {shown(case, 'interest_rate', rate)} {over} {shown(case, 'term_months', months)}"
    return rate, months, words


def _money(case: Case, amount: Decimal) -> str:
    return shown(case, "requested_amount", amount)


_TERMS = ("interest_rate", "term_months")
_DEAL = ("requested_amount", *_TERMS, "down_payment")
_BUDGET = ("annual_income", "monthly_debt")
CALCULATOR = Specialist(
    "calculator",
    (
        Tool("payment", "The monthly payment and the total interest.", _payment, _DEAL),
        Tool(
            "ratios",
            "Debt-to-income, loan-to-value and loan-to-income.",
            _ratios,
            (*_DEAL, *_BUDGET, "property_value"),
        ),
        Tool(
            "affordability",
            "The largest loan that the income, or a given monthly payment, can carry.",
            _affordable,
            (*_TERMS, *_BUDGET, "monthly_payment", _DEBT_RATIO),
        ),
    ),
)
