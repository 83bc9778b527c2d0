"""A typed what-if on a review: set, add and solve, with no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.domain.review.scenarios.running import run_scenario
from loandesk.domain.review.scenarios.scenario import Impossible, Scenario
from tests.support.desk import fresh_id, sample
from tests.support.policies import packaged_text, policy_text, tier
from tests.support.questions_cases import FULL_RECORD, STRETCHED, reviewed
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT

CASE, FULL = reviewed(STRETCHED), reviewed(FULL_RECORD)
ONE, TWO = reviewed(ALONE, AUTO_POLICY), reviewed(JOINT, AUTO_POLICY)
ONLY_STATED = reviewed(sample("A101"))  # 25%, on an income of 1,200,000, with no debts and no term
ALSO_STATED = reviewed(STRETCHED | {"debt_to_income_ratio": 25})
RATIO = "debt_to_income_ratio"


def run(case, **scenario):
    return run_scenario(case.judged.evaluation, Scenario(**scenario)).outcome


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def path(desk):
    return f"/reviews/{desk.review(STRETCHED)['id']}/scenarios"


def test_a_scenario_answers_at_once_like_a_review_of_the_changed_record_and_stores_nothing(desk, path):
    review = path.removesuffix("/scenarios")
    stored = [review, f"{review}/steps", f"{review}/questions", "/applicants"]
    before = [desk.get(each) for each in stored]

    answer = desk.as_role("underwriter").post(path, json={"add": {"annual_income": 600_000}})

    assert [desk.get(each) for each in stored] == before
    assert (answer.status_code, "solved" in answer.json()) == (200, False)
    result, real = answer.json()["result"], desk.review(STRETCHED | {"annual_income": 2_400_000})["result"]
    assert round(result.pop("metrics")[RATIO], 2) == 31.70
    assert result == {name: real[name] for name in result}


def test_it_solves_for_a_value_and_gives_the_result_there(desk, path):
    answer = desk.api.post(path, json={"solve_for": "term_months", "until": f"{RATIO} < 40"}).json()

    assert (answer["solved"]["value"], answer["solved"]["bound"]) == (307, "at_least")
    assert (answer["result"]["tier"], answer["until_holds"]) == ("standard", True)


def test_only_those_who_may_ask_a_question_may_run_one(desk, path):
    statuses = {role: desk.as_role(role).post(path).status_code for role in ("admin", "auditor", "client")}

    assert statuses == {"admin": 200, "auditor": 403, "client": 403}
    assert desk.api.post(f"/reviews/{fresh_id()}/scenarios").json()["code"] == "review_not_found"


@pytest.mark.parametrize(
    ("body", "pointer", "says"),
    [
        ({"set": {"incom": 1}}, "/set/incom", "did you mean annual_income?"),
        ({"set": {"name": "A"}}, "/set/name", "no bearing on a policy"),
        ({"set": {"monthly_payment": 1}}, "/set/monthly_payment", "worked out from other facts"),
        ({"set": {"credit_score": 9999}}, "/set/credit_score", "between 250 and 900"),
        ({"set": {"term_months": 1.5}}, "/set/term_months", "a whole number"),
        ({"set": {"requested_amount": None}}, "/set/requested_amount", "must be a number"),
        ({"set": {"down_payment": 5_000_000}}, "/set/down_payment", "leave something to borrow"),
        ({"add": {"monthly_debt": -20_001}}, "/add/monthly_debt", "below zero"),
        ({"add": {"monthly_debt": "a lot"}}, "/add/monthly_debt", "must be a number"),
        ({"add": {"property_value": 1}}, "/add/property_value", "is not known"),
        ({"add": {"co_borrowers": [{}] * 5}}, "/add/co_borrowers", "at most 4"),
        (
            {"add": {"co_borrowers": [{"annual_income": -1}]}},
            "/add/co_borrowers/0/annual_income",
            "between 0",
        ),
        ({"solve_for": "purpose"}, "/solve_for", "not solved for"),
        ({"until": f"{RATIO} < 0.4"}, "/until", "looks like a fraction"),
        ({"until": f"{RATIO} <"}, "/until", "ends too soon"),
        ({"until": "tier == gold"}, "/until", "prime"),
        ({"until": "x" * 1001}, "/until", "at most 1000"),
        ({"change": {}}, "/change", "not a known field"),
    ],
)
def test_a_scenario_that_cannot_run_is_refused_with_its_cause(desk, path, body, pointer, says):
    refused = desk.api.post(path, json=body)

    [error] = refused.json()["errors"]
    assert (refused.status_code, error["pointer"]) == (422, pointer)
    assert says in error["detail"]


@pytest.mark.parametrize(
    ("case", "scenario", "ratio", "assumes"),
    [
        (CASE, {"add": {"co_borrowers": [{"annual_income": 600_000}]}}, 31.70, "taken as none"),
        (CASE, {"add": {"co_borrowers": [{"annual_income": 600_000, "monthly_debt": None}]}}, None, "score"),
        (CASE, {"add": {"monthly_debt": 10_000}}, 48.93, ""),
        (CASE, {"set": {"monthly_debt": 5_000}, "add": {"monthly_debt": -5_000}}, 28.93, ""),
        (FULL, {"add": {"down_payment": 1_000_000}}, 19.44, "amount becomes INR 3,000,000"),
        (TWO, {"set": {"annual_income": 70_000}}, 18.08, "combined annual income is then USD 106,000"),
        (TWO, {"set": {"co_borrowers": []}}, 25.00, ""),
        (ALSO_STATED, {"add": {"monthly_debt": 10_000}}, 48.93, "which gave 42.26% before the change"),
        (ALSO_STATED, {"set": {"credit_score": 700}}, 25, ""),
        (ALSO_STATED, {"set": {RATIO: 35, "term_months": 120}}, 35, "taken as given"),
        (ONLY_STATED, {"add": {"monthly_debt": 10_000}}, 35, "applied to that figure"),
        (ONLY_STATED, {"add": {"annual_income": 300_000}}, 20, "applied to that figure"),
        (ONLY_STATED, {"set": {"term_months": 120}}, None, "afresh without the monthly debt"),
        (ONLY_STATED, {"set": {"monthly_debt": 0}}, None, "afresh without the term"),
    ],
)
def test_the_debt_ratio_follows_the_change_even_when_the_record_states_it(case, scenario, ratio, assumes):
    outcome = run(case, **scenario)

    found = outcome.result.metrics[RATIO]
    assert (found and round(found, 2)) == ratio
    assert assumes in " ".join(outcome.assumptions)


def test_a_stated_loan_to_value_follows_the_amount():
    case = reviewed(STRETCHED | {"loan_to_value": 80})

    assert run(case, add={"requested_amount": -1_000_000}).result.metrics["loan_to_value"] == 64


@pytest.mark.parametrize(
    "scenario",
    [
        {"set": {"mileage": 160_000}},
        {"set": {"attributes": {"mileage": 160_000}}},
        {"add": {"attributes.mileage": 120_000}},
    ],
)
def test_the_lenders_facts_can_be_named_as_in_a_policy_or_as_in_a_record(scenario):
    result = run(ONE, **scenario).result

    assert (result.policy_status, result.facts["mileage"].low) == ("not_met", 160_000)
    assert result.other_facts["occupancy"] == "primary"


@pytest.mark.parametrize(
    ("case", "name", "until", "value", "bound"),
    [
        (CASE, "term_months", None, 307, "at_least"),
        (CASE, "term_months", "dti = 40%", 307, "at_least"),
        (CASE, "term_months", "total_interest < 30 lakh", 144, "at_most"),
        (CASE, "requested_amount", None, 4_609_233, "at_most"),
        (CASE, "requested_amount", "tier == prime", 2_880_770, "at_most"),
        (CASE, "annual_income", f"{RATIO} < 40%", 1_901_735, "at_least"),
        (CASE, "down_payment", None, 390_767, "at_least"),
        (CASE, "monthly_debt", "policy_status == met", 16_608, "at_most"),
        (CASE, "interest_rate", None, 7.4, "at_most"),
        (FULL, "credit_score", "tier == prime", 750, "at_least"),
        (FULL, "credit_score", None, 680, "at_least"),  # it is met now, so this is how far it could fall
        (FULL, "credit_score", f"{RATIO} < 40%", 720, "any"),
        (ONE, "mileage", None, 150_000, "at_most"),
        (ONE, "requested_amount", f"{RATIO} <= 40%", 54_552, "at_most"),  # at that size, the rate is higher
        (ONE, "term_months", "interest_rate < 5% and monthly_payment < 560", 48, "at_least"),
        (ONLY_STATED, "annual_income", None, 750_001, "at_least"),
    ],
)
def test_the_solved_value_is_where_the_condition_begins_to_hold(case, name, until, value, bound):
    outcome = run(case, solve_for=name, until=until)

    assert (outcome.solved.value, outcome.solved.bound, outcome.until_holds) == (value, bound, True)


@pytest.mark.parametrize(
    ("case", "name", "until", "says"),
    [
        (CASE, "term_months", f"{RATIO} < 30%", "There is no term from 1 month to 50 years"),
        (CASE, "credit_score", None, "There is no credit score from 250 to 900"),
        (ONLY_STATED, "requested_amount", None, "can't be told"),
    ],
)
def test_it_says_when_no_value_gets_there_or_none_can_be_told(case, name, until, says):
    solved = run(case, solve_for=name, until=until).solved

    assert (solved.value, says in solved.text) == (None, True), solved.text


def test_a_change_can_move_a_loan_into_another_band_or_change_an_undeclared_fact():
    banded = reviewed(FULL_RECORD, packaged_text("india-housing"))
    policy = policy_text(tier("attributes.late_payments <= 1"))
    late = reviewed(FULL_RECORD | {"attributes": {"late_payments": 3}}, policy)

    assert run(banded, set={"requested_amount": 2_500_000}).result.tier == "up to 30 lakh"
    assert run(late, solve_for="late_payments").solved.value == 1


_WORDS = """requested_amount term_months rate annual_income monthly_debt down_payment property_value dti ltv
    credit_score stable_income co_borrowers attributes mileage occupancy last_bankruptcy loan_type
    age purpose"""
_NAMES = st.sampled_from(_WORDS.split())
_VALUES = st.sampled_from(
    [
        None,
        True,
        0,
        1,
        -1,
        0.5,
        700,
        1e15,
        -1e15,
        1e-9,
        float("nan"),
        10**400,
        "",
        "20%-<30%",
        "auto",
        [],
        [{}],
        {},
    ]
)
_CHANGES = st.dictionaries(_NAMES, _VALUES, max_size=2)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.sampled_from([FULL, TWO, ONLY_STATED]), _CHANGES, _CHANGES, st.none() | _NAMES)
def test_any_scenario_is_answered_or_refused(case, to_set, to_add, solve_for):
    try:
        said = run(case, set=to_set, add=to_add, solve_for=solve_for).model_dump_json()
    except Impossible as refusal:
        said = refusal.detail

    assert said.endswith(("}", ".", "?"))
