"""Reasons come from the nearest tier, and are true."""

import pytest

from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import (
    CREDIT_UNION,
    application,
    car_loan,
    format_2,
    packaged_text,
    policy_of,
    result_of,
    tier,
)

CONVENTIONAL = parse_policy(packaged_text("us-conventional"))


def reasons(policy, **fields):
    return [(reason.code, reason.text) for reason in result_of(policy, application(**fields)).reasons]


def conventional(score, ratio):
    fields = {"requested_amount": 300_000, "loan_to_value": 80}
    return reasons(CONVENTIONAL, credit_score=score, debt_to_income_ratio=ratio, **fields)


def test_a_low_score_is_told_the_floor():
    assert conventional(600, 30) == [
        (
            "credit_score_below_minimum",
            "The credit score is 600, and the policy requires credit_score >= 620.",
        )
    ]


def test_the_floor_is_told_even_when_its_tier_is_further_off():
    [(_, text)] = conventional(600, 40)

    assert text.endswith(
        ">= 720. The most lenient limit is credit_score >= 620, in a tier that needs other changes too."
    )


def test_tiers_that_are_equally_near_are_both_given_and_either_would_do():
    assert conventional(650, 40) == [
        (
            "credit_score_below_minimum",
            "The credit score is 650, and the higher debt ratio tier requires credit_score >= 720.",
        ),
        (
            "excessive_obligations",
            "The debt-to-income ratio is 40%, and the standard tier requires debt_to_income_ratio <= 36%. "
            "Either would do: credit_score >= 720; or debt_to_income_ratio <= 36%.",
        ),
    ]


def test_a_prime_borrower_hears_nothing_of_the_subprime_tiers_limits():
    policy = policy_of(
        tier("credit_score >= 730", "loan_to_value <= 125%", "debt_to_income_ratio <= 45%", name="prime"),
        tier("credit_score >= 650", "loan_to_value <= 110%", "debt_to_income_ratio <= 50%", name="near"),
        tier("credit_score >= 550", "loan_to_value <= 90%", "debt_to_income_ratio <= 40%", name="subprime"),
    )

    assert reasons(policy, credit_score=790, loan_to_value=93, debt_to_income_ratio=56) == [
        (
            "excessive_obligations",
            "The debt-to-income ratio is 56%, and the policy requires debt_to_income_ratio <= 50%.",
        )
    ]


def test_a_knock_out_and_a_tier_on_one_fact_give_one_reason_that_satisfies_both():
    policy = format_2("credit_score >= 680", require=["credit_score >= 500"])

    assert [text[-7:] for _, text in reasons(policy, credit_score=450)] == [">= 680."]


def test_a_failed_tier_is_no_reason_while_another_is_still_open():
    policy = policy_of(tier("stable_income >= 2 years", name="a"), tier("credit_score >= 750", name="b"))

    assert reasons(policy, credit_score=700) == [("application_incomplete", "The stable income is unknown.")]


def test_only_what_the_nearest_open_tier_lacks_is_asked_for():
    policy = policy_of(
        tier("credit_score >= 700", name="a"), tier("credit_score >= 600", "stable_income >= 2", name="b")
    )

    result = result_of(policy, application())

    assert (len(result.reasons), result.next_step) == (1, "Ask for what is missing: credit score.")
    assert result.missing == ("credit_score", "stable_income_years")


def test_two_factors_are_not_offered_as_an_alternative_to_one_of_the_same():
    factors = ["credit_score >= 760", "loan_to_value <= 70%"]
    one, two = {"at_least": 1, "of": factors}, {"at_least": 2, "of": [*factors, "term_months <= 60"]}
    policy = format_2(tier(two, name="a"), tier(one, name="b"))

    [(_, text)] = reasons(policy, credit_score=700, loan_to_value=80, term_months=60)

    assert text == (
        "The policy requires at least 1 of 2 conditions, and the application meets none. "
        "It has not met these: "
        "credit_score >= 760 (the credit score is 700); loan_to_value <= 70% (the loan-to-value is 80%)."
    )


def test_no_income_is_not_called_an_incomplete_application():
    policy = policy_of(tier("debt_to_income_ratio <= 40%"))

    result = result_of(policy, application(annual_income=0, monthly_debt=0, term_months=60))

    assert ([reason.code for reason in result.reasons], result.path_to_approval) == (
        ["insufficient_income"],
        (),
    )


def test_of_two_conditions_joined_by_and_only_the_one_that_failed_is_blamed():
    policy = format_2("credit_score >= 700 and loan_to_value <= 80%")

    assert reasons(policy, credit_score=750, loan_to_value=90) == [
        ("insufficient_collateral", "The loan-to-value is 90%, and the policy requires loan_to_value <= 80%.")
    ]


def test_an_amount_below_a_minimum_is_not_called_too_high():
    assert [code for code, _ in reasons(policy_of(tier("requested_amount >= 20 lakh")))] == ["other"]


def test_the_lenders_own_reason_comes_with_its_words_and_the_values():
    record = car_loan({"last_bankruptcy": "2024-06-01"}, application_date="2026-06-01")

    [(code, text)] = reasons(parse_policy(CREDIT_UNION), **record)

    assert code == "bankruptcy"
    assert text.startswith("A bankruptcy in the last four years. The last bankruptcy is 2024-06-01, and")
    assert text.endswith("where years_since(last_bankruptcy) is 2 years.")


def test_no_reason_gives_an_age():
    [(_, text)] = reasons(parse_policy(CREDIT_UNION), **car_loan(age=17))

    assert text == "The policy requires age >= 18, which is not met."


@pytest.mark.parametrize(
    ("score", "code"),
    [
        *((code, "no_credit_file") for code in ("NH", -1, 0, 4, "0", 9002)),
        (7200, "application_incomplete"),
        (None, "application_incomplete"),
    ],
)
def test_a_bureaus_code_for_no_score_is_no_credit_file(score, code):
    assert [found for found, _ in reasons(policy_of(tier("credit_score >= 700")), credit_score=score)] == [
        code
    ]


@pytest.mark.parametrize(
    ("condition", "fields", "shown"),
    [
        ("debt_to_income_ratio < 30%", {"monthly_debt": 1_999.8}, "29.998%"),
        ("debt_to_income_ratio <= 30%", {"monthly_debt": 2_000.01}, "30.0001%"),
        ("debt_to_income_ratio <= 36.25%", {"monthly_debt": 2_625.1}, "36.251%"),
        ("debt_to_income_ratio <= 40%", {"monthly_debt": 1_999.999}, "30%"),
        ("loan_to_value <= 40%", {"loan_to_value": 6.125}, "6.125%"),
        ("attributes.mileage <= 5", {"attributes": {"mileage": 180_000}}, "180,000"),
        ("attributes.model_year >= 2020", {"attributes": {"model_year": 2015}}, "2015"),
        ("share <= 30%", {"monthly_debt": 3_000.1}, "30.001%"),
    ],
)
def test_a_value_is_never_rounded_onto_the_limit_beside_it(condition, fields, shown):
    policy = format_2(condition, formulas={"share": "monthly_debt * 12 / annual_income"})
    applicant = application(annual_income=120_000, interest_rate=0, term_months=1000, **fields)

    assert result_of(policy, applicant).checks[0].values[0].value == shown


def test_what_is_missing_is_named_as_the_facts_that_an_application_can_give():
    record = car_loan({"reserves": None}, customer_id="C1", term_months=None)

    result = result_of(parse_policy(CREDIT_UNION), application(**record))

    assert result.missing == ("term_months", "reserves", "customer_exposure")
