"""What code finds for a reviewer. A flag binds its model; a remark only informs it."""

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal

from loandesk.agents.review.case import Case
from loandesk.domain.application.describing import describe, describe_value
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.reasons import ReasonCode
from loandesk.domain.review.misgivings import TOLERANCE_POINTS
from loandesk.domain.review.panel import Flag
from loandesk.domain.review.verifications import is_verified
from loandesk.reading.descriptions import is_hard_to_sell, is_vague, means_no_employer, means_no_work

Signal = Flag | str

_YOUNGEST_WORKER = 14


def rules_flag(code: ReasonCode, text: str, *fields: str) -> Flag:
    return Flag(code=code, text=text, fields=fields, source="rules")


def _known(case: Case) -> dict[str, Decimal]:
    return {name: fact.low for name, fact in case.evaluation.facts.items()}


def _deal_adds_up(case: Case) -> Iterator[Signal]:
    known = _known(case)
    if not (value := known.get("property_value")):
        return
    financed = known["requested_amount"] * 100 / value
    down = known.get("down_payment")
    excess = financed + down * 100 / value - 100 if down else 0
    if excess > TOLERANCE_POINTS and loan_type_key(case.applicant.loan_type) == "auto":
        yield "The amount and the down payment come to more than the value, as they do with tax and fees."
    elif excess > TOLERANCE_POINTS or excess + known.get("other_liens", 0) * 100 / value < -TOLERANCE_POINTS:
        text = "The amount and the down payment do not add up to the property value."
        yield rules_flag(
            "inconsistent_information", text, "requested_amount", "down_payment", "property_value"
        )
    # A ratio stated too high gains the applicant nothing.
    if financed - case.evaluation.facts["loan_to_value"].high > TOLERANCE_POINTS:
        text = (
            f"The stated loan-to-value differs from the {describe_value('loan_to_value', financed)} computed."
        )
        yield rules_flag(
            "inconsistent_information", text, "loan_to_value", "requested_amount", "property_value"
        )


def _debt_ratio_adds_up(case: Case) -> Iterator[Signal]:
    stated, debt, income = (
        case.evaluation.facts.get(name) for name in ("debt_to_income_ratio", "monthly_debt", "annual_income")
    )
    if stated is None or debt is None or income is None or not income.high:
        return
    # Lenders differ on whether the stated ratio includes the new payment, so the debts alone are the test.
    least = debt.low * 1200 / income.high
    if stated.high < least - TOLERANCE_POINTS:
        shown = describe("debt_to_income_ratio", stated), describe_value("debt_to_income_ratio", least)
        text = f"The stated debt-to-income ratio is {shown[0]}, but the monthly debt is {shown[1]} of income."
        yield rules_flag(
            "inconsistent_information", text, "debt_to_income_ratio", "monthly_debt", "annual_income"
        )


def _tenure_is_possible(case: Case) -> Iterator[Signal]:
    years, age = _known(case).get("stable_income_years"), case.applicant.age
    if years and age is not None and years > age - _YOUNGEST_WORKER:
        # The text goes to a model, so it gives no hint of the age itself.
        text = "The years of stable income are more than the applicant can have worked."
        yield rules_flag("inconsistent_information", text, "stable_income_years", "age")


def _income_has_a_source(case: Case) -> Iterator[Signal]:
    applicant = case.applicant
    employment, employer = applicant.employment_type or "", applicant.employer or ""
    # An income with no job may be a pension or benefits, which no flag may rest on.
    if employer and not means_no_work(employer) and not means_no_employer(employment) and is_vague(employer):
        yield rules_flag("unable_to_verify_employment", "The employer is too vague to verify.", "employer")


def _round_figures(case: Case) -> Iterator[Signal]:
    names = ("requested_amount", "annual_income", "monthly_debt", "property_value", "down_payment")
    amounts = [amount for name in names if (amount := getattr(case.applicant, name))]
    if len(amounts) >= 3 and all(amount % 1000 == 0 for amount in amounts):
        yield "Every amount is a round figure, which is common and no cause for a flag."


def _property_type(case: Case) -> Iterator[Signal]:
    if is_hard_to_sell(case.applicant.property_type or ""):
        yield "This type of property can be harder to value or sell than a main home."


def _documents_agree(case: Case) -> Iterator[Signal]:
    """Code wrote these texts, so nothing that a document says reaches a reviewer."""
    for reason in case.papers.reasons:
        flag = Flag.model_validate({**dict(reason), "fields": (), "source": "rules"})
        yield flag if case.policy.approval.hold_on_findings else reason.text
    outcomes = [(each.fact, each.outcome) for each in case.papers.verifications]
    if is_verified("annual_income", outcomes):
        yield "Pay slips verify the annual income."


# A reviewer's file picks from these by name.
SIGNALS: Mapping[str, Callable[[Case], Iterator[Signal]]] = {
    "deal_adds_up": _deal_adds_up,
    "debt_ratio_adds_up": _debt_ratio_adds_up,
    "tenure_is_possible": _tenure_is_possible,
    "income_has_a_source": _income_has_a_source,
    "documents_agree": _documents_agree,
    "round_figures": _round_figures,
    "property_type": _property_type,
}
