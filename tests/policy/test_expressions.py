"""What an expression means: its units, its three values, and its ranges."""

import pytest

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.policy.evaluator import evaluate
from tests.support.policies import application, format_2

FACTS = {
    "mileage": "number",
    "reserves": "money",
    "fee": "percent",
    "at_address": "months",
    "first_time": "yes_no",
    "discharged": "date",
    "occupancy": {"type": "choice", "values": ["primary", "second_home", "A+", "A-"]},
}
TOP = {"facts": FACTS, "age_rules_lawful_because": "Local law allows it."}
RECORD = {
    "requested_amount": 20_000,
    "property_value": 25_000,
    "annual_income": 100_000,
    "monthly_debt": 3_000,
    "credit_score": 700,
    "term_months": 60,
    "stable_income_years": 2,
    "age": 60,
    "application_date": "2028-02-29",
}


def evaluated(policy, fields):
    own = {name: value for name, value in fields.items() if name not in Applicant.model_fields}
    rest = {name: value for name, value in fields.items() if name not in own}
    return evaluate(policy, application(**RECORD | rest, attributes=own))


@pytest.mark.parametrize(
    ("expression", "fields", "expected"),
    [
        ("1 + 2 * 3 - -4 / 2", {}, 9),
        ("0.1 + 0.2", {}, 0.3),
        ("15% * annual_income / 12", {}, 1250),
        ("annual_income * 15%", {}, 15_000),
        ("property_value * (1 - 5%)", {}, 23_750),
        ("10% * 50_000", {}, 5000),
        ("2 * 1.5%", {}, 3),
        ("4.25% + if(loan_to_value > 75%, 2%, 0)", {}, 6.25),
        ("loan_to_value * property_value", {}, 20_000),
        ("50% * loan_to_value", {}, 40),
        ("requested_amount / 80%", {}, 25_000),
        ("requested_amount / property_value", {}, 0.8),
        ("requested_amount / property_value * 100%", {}, 80),
        ("3% + 0.25% * mileage", {"mileage": 2}, 3.5),
        ("fee * requested_amount", {"fee": "1.5%"}, 300),
        ("age + term_months / 12", {}, 65),
        ("age + term_months", {}, 780),
        ("stable_income * 12 + at_address", {"at_address": 6}, 30),
        ("min(125% * property_value, 75_000, 0.5 lakh)", {}, 31_250),
        ("max(requested_amount, $21_000)", {}, 21_000),
        ("round_down(annual_income / 3 * 3, 1_000)", {}, 100_000),
        ("requested_amount / 3", {}, 6666.67),
        ("year_of(application_date) - 2020", {}, 8),
        ("years_since(discharged)", {"discharged": "2024-02-29"}, 4),
        ("months_since(discharged)", {"discharged": "2027-12-31"}, 2),
        ("max(discharged, 2020-01-01)", {"discharged": "2024-02-29"}, "2024-02-29"),
        ('if(credit_score >= 700, "Prime", "Near prime")', {}, "Prime"),
        ("if(mileage > 5, 1, 1)", {}, 1),
        ("if(mileage > 5, 1, 2)", {}, None),
        ("if(credit_score > 5, 1, mileage)", {}, 1),
        ("reserves + 1", {}, None),
        ("requested_amount / monthly_debt", {"monthly_debt": 0}, None),
        ("credit_score + 1", {"credit_score": "700-709"}, None),
        ("min(credit_score, 650)", {"credit_score": "700-709"}, 650),
        ("min(requested_amount, 75_000)", {"currency": "EUR"}, None),
    ],
)
def test_an_expression_has_the_value_that_a_lender_would_work_out(expression, fields, expected):
    assert evaluated(format_2(outputs={"x": expression}, top=TOP), fields).outputs == {"x": expected}


@pytest.mark.parametrize(
    ("condition", "fields", "expected"),
    [
        ("credit_score > 5 or mileage > 5", {}, "met"),
        ("credit_score < 5 or mileage > 5", {}, "unknown"),
        ("credit_score < 5 AND mileage > 5", {}, "not_met"),
        ("credit_score > 5 and mileage > 5", {}, "unknown"),
        ("not mileage > 5", {}, "unknown"),
        ("not credit_score > 5 or credit_score > 5 and term_months == 60", {}, "met"),
        ("680 <= credit_score", {}, "met"),
        ("credit_score != 700", {"credit_score": "701-709"}, "met"),
        ("credit_score != 700", {"credit_score": "700-709"}, "unknown"),
        ("term_months in [36, 5 years]", {}, "met"),
        ("requested_amount <= 20,000", {}, "met"),
        ("monthly_debt / (annual_income / 12) <= 36%", {}, "met"),
        ("monthly_debt / (annual_income / 12) < 36%", {}, "not_met"),
        ("monthly_debt * 100 / (annual_income / 12) <= 36%", {}, "met"),
        ("annual_income / 3 * 3 >= annual_income", {}, "met"),
        ("loan_to_value <= 80", {}, "met"),
        ("reserves >= 2_000 * borrowers", {"reserves": 2000}, "met"),
        ("age + term_months <= 65 years", {"age": 61}, "not_met"),
        ("stable_income >= 8 months", {"stable_income_years": "8 months"}, "met"),
        ("debt_to_income_ratio < 30%", {"debt_to_income_ratio": "20%-<30%"}, "met"),
        ("debt_to_income_ratio + 5% < 35%", {"debt_to_income_ratio": "20%-<30%"}, "met"),
        ("debt_to_income_ratio < 30%", {"debt_to_income_ratio": "20%-30%"}, "unknown"),
        ("debt_to_income_ratio >= 20%", {"debt_to_income_ratio": "<20%"}, "not_met"),
        ("debt_to_income_ratio <= 60%", {"debt_to_income_ratio": ">60%"}, "not_met"),
        ("monthly_payment <= 400", {"interest_rate": "5%-<6%"}, "met"),
        ("monthly_payment <= 380", {"interest_rate": "5%-<6%"}, "unknown"),
        ("occupancy in [primary, second_home]", {"occupancy": "Second home"}, "met"),
        ("occupancy not in [primary]", {}, "unknown"),
        ("occupancy != primary", {"occupancy": "rental"}, "unknown"),
        ('occupancy == "A+"', {"occupancy": "a-"}, "not_met"),
        ("employment_type == self_employed", {"employment_type": "Self-Employed"}, "met"),
        ("first_time", {"first_time": "Yes"}, "met"),
        ("first_time == no", {"first_time": 0}, "met"),
        ("first_time == false", {"first_time": "perhaps"}, "unknown"),
        ("attributes.mileage < 9", {"mileage": "8"}, "met"),
        ("attributes.insured == 1", {"insured": True}, "met"),
        ("mileage < 9", {"mileage": True}, "unknown"),
        ("years_since(discharged) >= 4", {"discharged": "2024-03-01"}, "not_met"),
        ("months_since(discharged) <= 12", {"discharged": "2027-02-20"}, "not_met"),
        ("years_since(discharged) >= 4", {"discharged": "2020-01-01", "application_date": None}, "unknown"),
        ("application_date <= 2028-12-31", {}, "met"),
        ("discharged is missing", {}, "met"),
        ("discharged is not missing", {"discharged": "2020-01-01"}, "met"),
        ("discharged is missing", {"discharged": "last spring"}, "unknown"),
        ("credit_score is missing", {"credit_score": "NH"}, "met"),
        ("credit_score is missing", {"credit_score": 7200}, "unknown"),
        ("requested_amount <= 50% * annual_income", {"currency": "EUR"}, "met"),
        ("requested_amount <= 50_000", {"currency": "EUR"}, "unknown"),
    ],
)
def test_a_condition_is_met_not_met_or_unknown(condition, fields, expected):
    assert evaluated(format_2(condition, top=TOP), fields).tiers[0].outcome == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"first_time": True, "mileage": 1}, "met"),
        ({"first_time": True}, "unknown"),
        ({"first_time": False, "mileage": 9}, "not_met"),
    ],
)
def test_at_least_is_settled_as_soon_as_enough_is_known(fields, expected):
    factors = {"at_least": 2, "of": ["first_time", "mileage < 5", "reserves > 0"]}
    policy = format_2({"name": "a", "risk_category": "low", "conditions": [factors]}, top=TOP)

    assert evaluated(policy, fields).tiers[0].outcome == expected


def test_formulas_that_feed_each_other_cannot_grow_without_end():
    formulas = {"f0": "mileage"} | {f"f{n + 1}": f"f{n} * f{n}" for n in range(15)}
    policy = format_2(outputs={"x": "f15", "y": "1 / f15"}, formulas=formulas, top=TOP)

    assert evaluated(policy, {"mileage": 10**15}).outputs == {"x": None, "y": None}
    assert evaluated(policy, {"mileage": 0.000001}).outputs == {"x": 0, "y": None}


def test_a_formula_that_no_rule_uses_is_still_reported():
    policy = format_2(formulas={"twice": "2 * attributes.wheels"})

    assert evaluate(policy, application(attributes={"wheels": 2})).facts["twice"].low == 4


def test_a_formula_on_age_is_no_fact_of_the_result_even_if_no_rule_uses_it():
    policy = format_2(formulas={"years_left": "65 - age"}, top=TOP)

    assert "years_left" not in evaluated(policy, {}).facts
