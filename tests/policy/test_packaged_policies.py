"""The packaged policies that hold real lenders' rules. Each file's own `tests:` cover its boundaries."""

import pytest
import yaml

from loandesk.domain.policy.file.parsing import parse_policy
from tests.support.policies import application, packaged_text, result_of

REAL = ("us-auto", "us-fha", "us-conventional-manual", "india-housing-finance")
BORROWER = {
    "credit_score": 790,
    "stable_income_years": 6,
    "employment_type": "salaried",
    "employer": "Example Mills",
    "application_date": "2026-06-01",
}
VEHICLE = {
    "model_year": 2024,
    "mileage": 30_000,
    "book_value": 22_000,
    "warranty": 0,
    "unpaid_repossession": False,
    "autopay": False,
}
AUTO = BORROWER | {
    "loan_type": "auto",
    "requested_amount": 22_000,  # the price, with tax and fees
    "property_value": 20_000,
    "down_payment": 0,
    "term_months": 60,
    "annual_income": 60_000,
    "monthly_debt": 500,
    "attributes": VEHICLE,
}
FHA = BORROWER | {
    "loan_type": "home",
    "credit_score": 600,
    "requested_amount": 193_000,
    "property_value": 200_000,
    "down_payment": 7_000,
    "term_months": 360,
    "annual_income": 72_000,
    "monthly_debt": 400,
    "monthly_housing_costs": 450,
    "attributes": {"units": 1},
}
INDIA = BORROWER | {
    "loan_type": "home",
    "age": 35,
    "requested_amount": 4_500_000,
    "property_value": 6_000_000,
    "down_payment": 1_500_000,
    "term_months": 240,
    "annual_income": 1_200_000,
    "monthly_debt": 11_948,
}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def result_under(name, record):
    return result_of(parse_policy(packaged_text(name)), application(**record))


@pytest.mark.parametrize("name", REAL)
def test_an_example_is_printed_and_passes_its_own_tests_with_no_warning(desk, name):
    text = desk.cli("policy", "show", "--example", name).stdout

    published = desk.api.post("/policies", json={"text": text})

    assert (published.status_code, published.json().get("warnings")) == (201, []), published.text
    assert len(yaml.safe_load(text)["tests"]) >= 10
    assert text.startswith("# Illustrative, from secondary sources, and not lending advice.")


def test_the_auto_sheet_holds_74_rates_in_under_150_readable_lines():
    text = packaged_text("us-auto")
    rows = yaml.safe_load(text)["tables"]["base_rate"]["rows"]

    assert sum(cell.endswith("%") for row in rows for cell in row) == 74
    assert len(text.splitlines()) < 150
    assert max(map(len, text.splitlines())) <= 110


@pytest.mark.parametrize("score", [730, 680, 650, 600, 550])
@pytest.mark.parametrize("model_year", [2024, 2020, 2019])
def test_a_term_is_refused_exactly_where_the_auto_sheet_has_no_rate(score, model_year):
    policy = parse_policy(packaged_text("us-auto"))
    record = AUTO | {"credit_score": score, "property_value": 30_000}
    record["attributes"] = VEHICLE | {"model_year": model_year, "book_value": 33_000}

    for term in (66, 67, 72, 73, 84, 85):
        result = result_of(policy, application(**record | {"term_months": term}))

        expected = [] if result.outputs["interest_rate"] else ["term_not_offered"]
        assert [reason.code for reason in result.reasons] == expected, term


def test_a_good_score_at_93_percent_hears_only_of_its_debt_ratio():
    result = result_under("us-auto", AUTO | {"requested_amount": 18_600, "monthly_debt": 2_449})

    (reason,) = result.reasons
    assert (reason.code, "56%" in reason.text, "50%" in reason.text) == ("excessive_obligations", True, True)


def test_the_eligible_amount_is_the_most_that_meets_the_policy_to_the_thousand():
    record = INDIA | {"monthly_debt": 30_000}
    eligible = result_under("india-housing-finance", record).outputs["eligible_amount"]

    statuses = [
        result_under("india-housing-finance", record | {"requested_amount": amount}).policy_status
        for amount in (eligible, eligible + 1_000)
    ]

    assert statuses == ["met", "not_met"]


@pytest.mark.parametrize(
    ("name", "record", "fact", "figure"),
    [
        ("us-fha", FHA, "loan_to_value", 96.5),
        ("us-auto", AUTO, "loan_to_value", 110),
        ("india-housing-finance", INDIA, "debt_to_income_ratio", 51),
    ],
)
def test_the_panel_does_not_overrule_a_limit_that_the_policy_sets(desk, name, record, fact, figure):
    desk.api.post("/policies", json={"text": packaged_text(name)}).raise_for_status()

    review = desk.review(record, panel=True)

    assert review["result"]["facts"][fact]["low"] == pytest.approx(figure, abs=0.01)
    assert [flag["text"] for opinion in review["panel"]["opinions"] for flag in opinion["flags"]] == []
    assert review["result"]["recommendation"] == "approve"
