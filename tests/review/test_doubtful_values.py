"""A value that the policy takes as given, and that may be wrong, never gives a silent approval."""

import pytest

from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import CREDIT_UNION, application, car_loan, packaged_text, result_of

CONVENTIONAL = parse_policy(packaged_text("us-conventional"))
HOUSE = {"requested_amount": 360_000, "interest_rate": 6.5, "term_months": 360, "annual_income": 96_000}
HOUSE |= {"monthly_debt": 1_500, "credit_score": 700, "loan_to_value": 80, "debt_to_income_ratio": 20}
LOW_DEBT = {"monthly_debt": 0, "annual_income": 100_000}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {},
            "is stated as 20%, but the record's own figures give 47.193%. With that, the policy",
        ),
        (
            {"monthly_debt": 1_000, "credit_score": 760},
            "give 40.943%. With that, the tier is higher debt ratio.",
        ),
        ({"term_months": None, "monthly_debt": 4_000}, "give at least 50%"),
        ({"debt_to_income_ratio": "20%-<30%"}, "is stated as 20 to under 30%, but"),
        (
            LOW_DEBT | {"debt_to_income_ratio": 28, "property_value": 365_000},
            "loan-to-value is stated as 80%, but",
        ),
        ({"debt_to_income_ratio": 0.55}, "is stated as 0.55%, which looks like a fraction that means 55%."),
        ({"debt_to_income_ratio": 30, "annual_income": None, "loan_to_value": 0.97}, "means 97%"),
        ({"debt_to_income_ratio": None, "interest_rate": 0.065}, "means 6.5%"),
    ],
)
def test_a_figure_that_would_change_the_result_needs_review_with_both_figures(changes, words):
    result = result_of(CONVENTIONAL, application(**HOUSE | changes))

    [reason] = result.reasons
    assert (result.policy_status, result.recommendation) == ("met", "needs_review")
    assert (reason.code, words in reason.text, reason.text in result.summary) == (
        "inconsistent_information",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"debt_to_income_ratio": 26}, None),
        ({"debt_to_income_ratio": 36}, None),
        ({"debt_to_income_ratio": 10}, "figures give 27.31%"),
        ({"debt_to_income_ratio": 0.3}, "looks like a fraction"),
        ({"debt_to_income_ratio": "0.55%", "annual_income": None}, None),
        ({"debt_to_income_ratio": 28, "currency": "USD"}, None),
    ],
)
def test_a_figure_that_changes_nothing_is_at_most_a_warning(changes, warning):
    result = result_of(CONVENTIONAL, application(**HOUSE | LOW_DEBT | changes))

    assert result.recommendation == "approve"
    assert [warning in each for each in result.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("record", "warning"),
    [
        (car_loan(currency="ZZZ", credit_score=500), "ZZZ is not a known currency."),
        (car_loan(loan_type="boat"), "The policy has only these loan types: auto."),
        (car_loan({"use": "taxi"}), "The use is not one of private, business, so it counts as unknown."),
        (car_loan({"last_bankruptcy": "1/2/2024"}), "is not a date written as 2026-03-31"),
        (car_loan({"last_bankrupcy": "2024-01-02"}), "The record may mean last_bankruptcy."),
        (
            car_loan(credit_score=650, term_months=60),
            "The policy gives no interest rate for this application.",
        ),
    ],
)
def test_a_value_that_cant_be_used_gets_a_warning(record, warning):
    assert [
        warning in each for each in result_of(parse_policy(CREDIT_UNION), application(**record)).warnings
    ] == [True]


@pytest.mark.parametrize(
    ("record", "recommendation"),
    [
        (car_loan(interest_rate=0, annual_income=35_000), "needs_review"),
        (car_loan(interest_rate=2), "approve"),
        (car_loan({"last_bankrupcy": "2026-01-02"}, application_date="2026-06-01"), "needs_review"),
        (car_loan({"last_bankrupcy": "2016-01-02"}, application_date="2026-06-01"), "approve"),
    ],
)
def test_a_rate_below_the_price_or_a_misspelt_fact_needs_review_if_it_decides_the_tier(
    record, recommendation
):
    result = result_of(parse_policy(CREDIT_UNION), application(**record))

    assert (result.tier, result.recommendation, len(result.warnings)) == ("A", recommendation, 1)
