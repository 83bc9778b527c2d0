from decimal import Decimal

import pytest

from loandesk.domain.application.facts import exactly
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.paths.path_to_approval import PathToApproval, paths_to_approval
from tests.support.policies import application, format_2, packaged_text, policy_of, tier


def paths(policy, tenure=None, **fields):
    applicant = application(**fields)
    evidence = {"stable_income_years": tenure} if tenure else {}
    return paths_to_approval(evaluate(policy, applicant, evidence))


def changes(policy, **fields):
    return [{item.fact: (item.from_, item.to) for item in path.changes} for path in paths(policy, **fields)]


def test_a_path_gives_the_exact_gap_in_the_contracts_shape():
    tenure = exactly(Decimal(2), "notes")._replace(quote="Asha has two years here")
    (path,) = paths(parse_policy(packaged_text()), tenure, loan_type="personal", credit_score=640)
    assert path.model_dump(mode="json") == {
        "tier": "standard",
        "changes": [{"fact": "credit_score", "from": 640, "to": 650}],
        "text": "To reach standard: credit score 10 points higher (from 640 to 650).",
    }
    assert PathToApproval.model_validate_json(path.model_dump_json()) == path


@pytest.mark.parametrize(
    ("condition", "fields", "expected"),
    [
        ("debt_to_income_ratio < 30%", {"debt_to_income_ratio": 30}, (30, 29.99)),
        ("credit_score > 700", {"credit_score": "690-694"}, (690, 701)),
        ("credit_score >= 700", {"credit_score": "695-705"}, (695, 700)),
        ("credit_score >= 700", {}, (None, 700)),
        ("stable_income >= 7 months", {"stable_income_years": 0}, (0, 0.59)),
        ("attributes.defaults < 1", {}, (None, 0)),
        ("loan_to_value <= 80%", {"loan_to_value": 90}, (90, 80)),
        ("requested_amount >= 20 lakh", {}, (1_000_000, 2_000_000)),
    ],
)
def test_strict_bounds_ranges_unknowns_and_given_ratios_get_the_nearest_value(condition, fields, expected):
    assert [list(found.values()) for found in changes(policy_of(tier(condition)), **fields)] == [[expected]]


def test_an_unknown_fact_is_to_be_confirmed_not_raised():
    (path,) = paths(policy_of(tier("credit_score >= 700")))
    assert path.text == "To reach standard: credit score confirmed at 700 (now unknown)."


def test_a_larger_down_payment_lowers_the_amount_with_it():
    found = changes(policy_of(tier("loan_to_value <= 80%")), property_value=1_100_000, down_payment=100_000)
    assert found == [{"requested_amount": (1_000_000, 880_000), "down_payment": (100_000, 220_000)}]


PAYING = {"annual_income": 600_000, "monthly_debt": 5_000, "interest_rate": 0, "term_months": 50}


def test_a_lower_amount_and_a_longer_term_are_offered_as_alternatives():
    assert changes(policy_of(tier("debt_to_income_ratio <= 30%")), **PAYING) == [
        {"requested_amount": (1_000_000, 500_000)},
        {"term_months": (50, 100)},
    ]


def test_no_term_is_suggested_past_the_policys_limit():
    policy = policy_of(tier("debt_to_income_ratio <= 30%", "term_months <= 96"))
    assert changes(policy, **PAYING) == [{"requested_amount": (1_000_000, 500_000)}]


def test_a_stated_ratio_is_lowered_only_with_the_amount_that_bears_it_out():
    found = changes(policy_of(tier("loan_to_value <= 80%")), loan_to_value=90, property_value=1_100_000)
    assert found == [{"requested_amount": (1_000_000, 880_000), "loan_to_value": (90, 80)}]


def test_when_no_smaller_loan_would_do_the_applicant_is_asked_to_clear_debt():
    policy = policy_of(tier("debt_to_income_ratio <= 45%"))
    assert changes(policy, **PAYING | {"monthly_debt": 25_000}) == [{"monthly_debt": (25_000, 2_500)}]


@pytest.mark.parametrize(
    ("tier_", "fields"),
    [
        (tier("credit_score >= 650", band=["annual_income < 600_000"]), {"annual_income": 1_500_000}),
        (tier("attributes.model_year >= 2018"), {"attributes": {"model_year": 2015}}),
        (tier("attributes.late_payments == 0"), {"attributes": {"late_payments": 2}}),
        (tier("property_value >= 20 lakh"), {"property_value": 1_500_000}),
        (tier("annual_income >= 20 lakh"), {"annual_income": 600_000}),
        (tier("credit_score <= 650"), {}),
    ],
)
def test_nobody_is_advised_to_do_what_cant_be_done_or_is_worse(tier_, fields):
    assert paths(policy_of(tier_), credit_score=700, **fields) == []


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("23 months", "1 month longer (from 1 year 11 months to 2 years)"),
        (1.99, "1 month longer (from 1 year 11 months to 2 years)"),
        (0.5, "1 year 6 months longer (from 6 months to 2 years)"),
    ],
)
def test_a_tenure_is_told_in_years_and_months(given, words):
    (path,) = paths(policy_of(tier("stable_income >= 2 years")), stable_income_years=given)
    assert path.text == f"To reach standard: stable income {words}."


def test_what_the_lender_can_offer_comes_first():
    policy = policy_of(tier("credit_score >= 750", name="best"), tier("loan_to_value <= 80%", name="next"))
    assert [path.tier for path in paths(policy, credit_score=700, property_value=1_100_000)] == [
        "next",
        "best",
    ]


def test_a_shorter_term_is_offered_with_the_lower_amount_that_it_needs():
    top = {"age_rules_lawful_because": "Local law allows it."}
    policy = format_2(tier("age + term_months <= 65 years", "monthly_payment <= 20_000"), top=top)
    found = changes(policy, age=62, term_months=60, interest_rate=0)
    assert found == [{"term_months": (60, 36), "requested_amount": (1_000_000, 720_000)}]


def test_one_of_the_lenders_facts_is_asked_for_only_if_the_policy_says_that_it_may_change():
    def found(may_change):
        top = {"facts": {"reserves": {"type": "money", "may_change": may_change}}}
        policy = format_2("reserves >= 1% * requested_amount", top=top)
        return changes(policy, attributes={"reserves": 5_000})

    assert found(False) == [{"requested_amount": (1_000_000, 500_000)}]
    assert found(True) == [*found(False), {"reserves": (5_000, 10_000)}]


def test_a_ratio_is_not_to_be_confirmed_when_it_only_lacks_a_term():
    assert paths(format_2("debt_to_income_ratio <= 40%"), **PAYING | {"term_months": None}) == []


def test_with_a_co_borrower_a_path_says_whose_figure_it_changes():
    policy = format_2("credit_score >= 700", credit_score="average")
    (path,) = paths(policy, credit_score=640, co_borrowers=[{"credit_score": 720}])
    assert (
        path.text
        == "To reach standard: the first borrower's credit score 40 points higher (from 640 to 680)."
    )


def test_a_lower_amount_can_move_into_a_kinder_band():
    policy = parse_policy(packaged_text("india-housing"))
    (path,) = paths(policy, requested_amount=3_200_000, property_value=3_500_000)
    assert (path.tier, path.changes[0].to) == ("up to 30 lakh", 3_000_000)


def test_another_band_of_the_same_risk_is_no_improvement():
    policy = parse_policy(packaged_text("india-housing"))
    assert paths(policy, requested_amount=8_000_000, property_value=20_000_000) == []


def test_nobody_is_told_to_borrow_more_to_enter_a_band():
    assert (
        paths(policy_of(tier("credit_score >= 700", band=["requested_amount > 20 lakh"])), credit_score=650)
        == []
    )


@pytest.mark.parametrize(
    ("condition", "fields"),
    [
        ("credit_score >= 700", {"credit_score": 700}),
        ("credit_score >= 700", {"credit_score": "NH"}),
        ("monthly_housing_costs >= 0", {}),
        ("credit_score > 900", {"credit_score": 700}),
        ("requested_amount <= 5 lakh", {"currency": "USD"}),
        ("monthly_payment <= 5000", {}),
        ("monthly_debt < 0", {"monthly_debt": 10}),
    ],
)
def test_there_is_no_path_from_the_best_tier_or_without_proof(condition, fields):
    assert paths(policy_of(tier(condition)), **fields) == []
