from decimal import Decimal

import pytest

from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import Fact, exactly
from loandesk.domain.application.loans import loan_type_key, monthly_payment
from loandesk.domain.application.quantities import read_percent, read_score, read_years
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import application, packaged_text, policy_of, result_of, tier

ANY_POLICY = policy_of(tier("requested_amount > 0"))


def facts_of(applicant):
    return evaluate(ANY_POLICY, applicant).facts


def warnings_of(applicant):
    return list(result_of(ANY_POLICY, applicant).warnings)


@pytest.mark.parametrize(
    ("text", "fact", "described"),
    [
        ("10+ years", Fact(10, UNBOUNDED), "10 years or more"),
        ("< 1 year", Fact(0, 1, high_exclusive=True), "under 1 year"),
        ("18 months", Fact(1.5, 1.5), "1.5 years"),
        ("2 Yrs 6 mos", Fact(2.5, 2.5), "2.5 years"),
        ("2 to 4 years", Fact(2, 4), "2 to 4 years"),
    ],
)
def test_tenure_text_is_a_range_of_years(text, fact, described):
    assert read_years(text) == fact
    assert describe("stable_income_years", read_years(text)) == described


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_years, "a while", "number of years"),
        (read_years, "5-2 years", "low to high"),
        (read_score, "739-735", "low to high"),
        (read_score, "good", "a range"),
        (read_percent, "1e3", "percentage"),
    ],
)
def test_text_that_is_no_quantity_is_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("field", "value"),
    [("credit_score", code) for code in (-1, 0, 5, 249, 901, 9999, "NH", "0-300")]
    + [("debt_to_income_ratio", -1), ("debt_to_income_ratio", "999%"), ("loan_to_value", 999)],
)
def test_a_code_for_no_value_is_unknown_with_a_warning(field, value):
    applicant = application(**{field: value})
    assert field not in facts_of(applicant)
    assert [FACT_KINDS[field].label in warning for warning in warnings_of(applicant)] == [True]


def test_unusual_but_real_values_are_kept():
    applicant = application(credit_score=250, debt_to_income_ratio=140, loan_to_value="0.33%")
    facts = facts_of(applicant)
    assert [facts[name].low for name in ("credit_score", "debt_to_income_ratio")] == [250, 140]
    assert facts["loan_to_value"].low == Decimal("0.33")
    assert warnings_of(applicant) == []


@pytest.mark.parametrize(
    ("amount", "rate", "months", "payment"),
    [
        (200_000, "6", 360, "1199.10"),
        (4_500_000, "8.5", 240, "39052.05"),
        (1200, "0", 12, "100"),
        (100, "12", 1, "101"),
    ],
)
def test_the_monthly_payment_follows_the_annuity_formula(amount, rate, months, payment):
    assert monthly_payment(Decimal(amount), Decimal(rate), months) == Decimal(payment)


DEAL = {
    "annual_income": 600_000,
    "monthly_debt": 5_000,
    "property_value": 1_250_000,
    "down_payment": 250_000,
    "term_months": 100,
}


def test_the_derived_facts_come_from_a_full_record():
    facts = facts_of(application(**DEAL, interest_rate=0, credit_score=700, stable_income_years=1))
    assert FACT_KINDS.keys() - facts.keys() == {"other_liens", "monthly_housing_costs", "customer_exposure"}
    assert {name: fact.low for name, fact in facts.items() if fact.source == "derived"} == {
        "loan_to_value": 80,
        "down_payment_ratio": 20,
        "loan_to_income": Decimal(5) / 3,
        "monthly_payment": 10_000,
        "debt_to_income_ratio": 30,
        "housing_payment": 10_000,
        "housing_ratio": 20,
        "combined_loan_to_value": 80,
        "borrowers": 1,
    }


def test_a_given_ratio_is_used_as_given():
    facts = facts_of(application(**DEAL, debt_to_income_ratio=12, loan_to_value="55%"))
    assert (facts["debt_to_income_ratio"], facts["loan_to_value"]) == (Fact(12, 12), Fact(55, 55))


def test_nothing_is_derived_from_a_zero_or_a_missing_rate():
    facts = facts_of(application(**DEAL | {"annual_income": 0, "property_value": 0}, loan_type="boat"))
    assert [name for name, fact in facts.items() if fact.source == "derived"] == ["borrowers"]


def test_the_record_outranks_the_notes():
    policy = policy_of(tier("stable_income >= 3 years"))
    notes = {"stable_income_years": exactly(Decimal(9), "notes")}
    assert evaluate(policy, application(), notes).status == "met"
    assert evaluate(policy, application(stable_income_years=0), notes).status == "not_met"


def test_loan_types_are_matched_loosely():
    assert set(map(loan_type_key, ["Home Loan", "home_loan", "HomeLoan", "HOMELOAN", " mortgage "])) == {
        "home"
    }
    assert evaluate(parse_policy(packaged_text()), application(loan_type="boat")).status == "no_policy"


@pytest.mark.parametrize(
    ("amount", "ltv", "reached"),
    [
        (3_000_000, 90, "up to 30 lakh"),
        (3_000_001, 90, None),
        (7_500_000, 80, "30 to 75 lakh"),
        (7_500_001, 80, None),
        (7_500_001, 75, "above 75 lakh"),
    ],
)
def test_the_india_example_limits_loan_to_value_by_band(amount, ltv, reached):
    policy = parse_policy(packaged_text("india-housing"))
    evaluation = evaluate(policy, application(requested_amount=amount, loan_to_value=ltv))
    assert (evaluation.tier and evaluation.tier.name, len(evaluation.tiers)) == (reached, 1)


@pytest.mark.parametrize(
    ("change", "category"),
    [
        ({}, "low"),
        ({"credit_score": 619}, "high"),
        ({"debt_to_income_ratio": 45}, "high"),
        ({"debt_to_income_ratio": 45, "credit_score": 720}, "medium"),
        ({"loan_to_value": 95.01}, "high"),
        ({"requested_amount": 832_751}, "high"),
    ],
)
def test_the_us_example_holds_its_limits(change, category):
    limits = {
        "credit_score": 620,
        "debt_to_income_ratio": 36,
        "loan_to_value": 95,
        "requested_amount": 832_750,
    }
    policy = parse_policy(packaged_text("us-conventional"))
    assert evaluate(policy, application(**limits | change)).risk_category == category
