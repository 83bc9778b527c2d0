"""Several borrowers on one loan, and the costs and liens of a property."""

from decimal import Decimal

import pytest
from pydantic import ValidationError

from loandesk.domain.application.facts import Fact
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.policy.evaluator import evaluate
from tests.support.policies import application, format_2, policy_of, result_of, tier

FIRST = {"annual_income": 60_000, "monthly_debt": 500, "credit_score": 760, "stable_income_years": 5}
SECOND = {"annual_income": 60_000, "monthly_debt": 250, "credit_score": 645, "stable_income_years": 1}
LOAN = {"requested_amount": 120_000, "term_months": 120, "interest_rate": 0, "property_value": 180_000}
FORMAT_1 = policy_of(tier("debt_to_income_ratio <= 36%", "credit_score >= 620"))


def test_incomes_and_debts_are_added_under_format_1_too():
    facts = evaluate(FORMAT_1, application(**LOAN | FIRST, co_borrowers=[SECOND])).facts

    named = (
        "annual_income",
        "monthly_debt",
        "debt_to_income_ratio",
        "credit_score",
        "stable_income_years",
        "borrowers",
    )
    assert [facts[name].low for name in named] == [120_000, 750, Decimal("17.5"), 645, 5, 2]


@pytest.mark.parametrize(
    ("rule", "second", "low", "high"),
    [
        ("lowest", 645, 645, 645),
        ("highest", 645, 760, 760),
        ("average", 645, 702.5, 702.5),
        ("first", 645, 760, 760),
        ("average", "640-660", 700, 710),
        ("lowest", None, 250, 760),
        ("highest", None, 760, 900),
        ("first", None, 760, 760),
        ("average", "NH", 760, 760),
        ("lowest", 7200, 250, 760),
    ],
)
def test_the_score_follows_the_loan_types_rule(rule, second, low, high):
    applicant = application(**FIRST, co_borrowers=[{"credit_score": second}])

    score = evaluate(format_2(credit_score=rule), applicant).facts["credit_score"]

    assert (score.low, score.high) == (low, high)


def test_a_co_borrowers_income_never_passes_a_ratio_without_their_debts():
    applicant = application(**LOAN | FIRST, co_borrowers=[SECOND | {"monthly_debt": None}])

    result = result_of(FORMAT_1, applicant)

    assert (result.policy_status, result.missing) == ("insufficient_data", ("debt_to_income_ratio",))
    assert evaluate(FORMAT_1, applicant).facts["monthly_debt"] == Fact(500, UNBOUNDED, source="derived")
    assert result.warnings == (
        "The monthly debt of one of the borrowers is not given, so it is only a range.",
    )


def test_housing_costs_and_other_liens_count():
    facts = evaluate(
        FORMAT_1, application(**LOAN | FIRST, monthly_housing_costs=250, other_liens=51_000)
    ).facts

    named = ("housing_payment", "housing_ratio", "debt_to_income_ratio", "combined_loan_to_value")
    assert [facts[name].low for name in named] == [1250, 25, 35, 95]


def test_no_co_borrowers_is_the_same_record_however_it_is_said():
    assert (
        application(co_borrowers=[]).record()
        == application(co_borrowers=None).record()
        == application().record()
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"co_borrowers": [{}] * 5}, "at most 4"),
        ({"co_borrowers": [{"gender": "f"}]}, "not permitted"),
        ({"co_borrowers": [{"annual_income": -1}]}, "between 0"),
        ({"application_date": "31/01/2026"}, "written as 2026-03-31"),
        ({"application_date": "2026-02-30"}, "a date that exists"),
        ({"loan_to_value": "30%-<20%"}, "low to high"),
        ({"loan_to_value": "<0%"}, "low to high"),
        ({"interest_rate": "5%-500%"}, "between 0 and 100"),
        ({"attributes": {"use": "x" * 201}}, "at most 200"),
        ({"attributes": {"use": ["a"]}}, "a number, text, true or false"),
        ({"attributes": {"use": "a\0"}}, "NUL"),
    ],
)
def test_a_bad_value_in_a_new_field_is_refused_by_its_cause(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        application(**fields)
