"""Nothing that identifies a borrower, or that rests on an age, is in any request to a model."""

import json
import re

import pytest

from loandesk.agents.questions.checking import TOPICS
from tests.support import coach_script
from tests.support.desk import fresh_id
from tests.support.intake_chat import Chat, stating
from tests.support.questions_script import ask, asking, solving, to, understanding

POLICY = """
format: 2
name: Later-life loans
currency: USD
age_rules_lawful_because: The scheme is open only to older borrowers
reasons:
  too_old: Past the ceiling at maturity
formulas:
  age_at_maturity: age + term_months / 12
loan_types:
  home:
    require:
      - purpose != "speculation" and employment_type != "unemployed"
    tiers:
      - name: best
        risk_category: low
        conditions:
          - {rule: age_at_maturity <= 83, reason: too_old}
          - debt_to_income_ratio <= 45%
          - at_least: 1
            of: [age >= 59, credit_score >= 800]
    tables:
      loyal_discount:
        inputs: [age]
        rows:
          - [">= 61", 1.37%]
          - ["-", 0%]
    outputs:
      interest_rate: 8.5% - loyal_discount
      max_amount: 80% * property_value
    stipulations:
      - text: Proof of insurance
      - when: age >= 66
        text: Counselling certificate
"""
PEOPLE = "Zenobia Quill, 53, and Tobias Marchbank (aged 38) of the Ottershaw branch, with Imelda, who is 67"
RECORD = {
    "name": "Imelda Farthing",
    "age": 67,
    "branch": "Ottershaw",
    "loan_type": "home",
    "requested_amount": 200_000,
    "property_value": 400_000,
    "term_months": 240,
    "credit_score": 720,
    "annual_income": 20_000,
    "monthly_debt": 500,
    "purpose": "A home for Zenobia",
    "employment_type": "Works for Tobias Marchbank",
    "notes": f"Imelda has worked with Zenobia for 5 years at the same employer. Present: {PEOPLE}.",
    "attributes": {"introducer": "Pemberton"},
    "co_borrowers": [
        {"name": "Zenobia Quill", "age": 53, "credit_score": 700, "annual_income": 12_000, "monthly_debt": 0},
        {
            "name": "Tobias Marchbank",
            "age": 38,
            "credit_score": 710,
            "annual_income": 9_000,
            "monthly_debt": 0,
        },
    ],
}
SECRETS = {
    "a co-borrower's name": "zenobia|quill|tobias|marchbank",
    "the branch, or an undeclared attribute": "ottershaw|pemberton",
    "an age, or the age at maturity": r"(?<![\w.,])(?:67|53|38|87)(?!\w|[.,]\d)",
    "a rule on age": r"age >=|age \+|age.at.maturity|loyal.discount|ceiling at|counselling",
    "what the age priced": r"1\.37|7\.13|1,?566\.2|60\.48",  # discount, rate, payment, debt ratio
    "the term that just meets the rule on age": r"\b192\b",
}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def desk(model_desk):
    model_desk.api.post("/policies", json={"text": POLICY}).raise_for_status()
    return model_desk


def leaks(model, **further):
    assert model.requests
    bodies = [json.dumps(asked.body, ensure_ascii=False).replace("\\n", " ") for asked in model.requests]
    return {
        f"{what}: {found[0]}"
        for what, pattern in (SECRETS | further).items()
        for body in bodies
        for found in re.finditer(f".{{0,30}}(?:{pattern}).{{0,30}}", body, re.IGNORECASE)
    }


# Each fails or passes in another way, and so puts other words into the reasons and the paths.
VARIANTS = {
    "fails on age and on the debt ratio": {},
    "fails on age alone": {"annual_income": 90_000},
    "passes": {"annual_income": 90_000, "term_months": 120},
    "states a ratio that the amounts contradict": {"debt_to_income_ratio": 20},
}


@pytest.mark.parametrize("changes", VARIANTS.values(), ids=VARIANTS)
def test_a_review_with_the_panel_tells_a_model_no_secret(desk, model, changes):
    review = desk.review(RECORD | changes, panel=True)

    assert (review["mode"], review["result"]["outputs"]["interest_rate"]) == ("model", 7.13)
    assert len(review["panel"]["opinions"]) == 3
    assert leaks(model, name="imelda|farthing") == set()


def test_no_model_is_asked_to_advise_on_a_case_that_fails_on_a_rule_that_it_cant_see(desk):
    review = desk.review(RECORD | {"age": 99})

    [advice] = desk.steps(review, "lending_decision")
    assert (review["mode"], review["result"]["policy_status"]) == ("model", "not_met")
    assert (advice["output"]["source"], advice["model_calls"]) == ("rules", [])


@pytest.mark.parametrize("changes", VARIANTS.values(), ids=VARIANTS)
def test_a_question_on_every_topic_tells_no_secret_to_a_model_or_in_its_answer(desk, model, changes):
    review = desk.review(RECORD | changes, panel=True)
    denial = {"outcome": "denied", "reason_codes": ["too_old"], "note": f"Spoke to {PEOPLE}."}
    desk.api.post(f"/reviews/{review['id']}/decisions", json=denial).raise_for_status()
    model.reset()
    asks = [asking(topic, after="2 years") for topic in TOPICS]
    asks += [asking("what_if", to("credit_score", "760")), solving("term_months"), solving("interest_rate")]

    told = ""
    for first in range(0, len(asks), 6):
        model.script = understanding(*asks[first : first + 6])
        question = ask(desk, review, f"I met {PEOPLE}. Would they qualify in 2 years, with a score of 760?")
        told += question["answer"]

    assert all(words in told for words in ("third borrower", "Proof of insurance", "Spoke to", "320,000"))
    assert [what for what, pattern in SECRETS.items() if re.search(pattern, told, re.IGNORECASE)] == []
    assert leaks(model, name="imelda|farthing") == set()


@pytest.fixture
def reopened(desk, model):
    applicant_id = fresh_id()
    desk.review(RECORD, applicant_id)
    model.reset()
    return Chat(desk, desk.api.post(f"/applicants/{applicant_id}/reopen").raise_for_status().json())


def test_the_chat_of_a_reopened_applicant_tells_a_model_no_secret(reopened, model):
    model.script = stating()

    reopened.say(f"I am applying with {PEOPLE}. Please make the amount 150,000.")

    assert "150,000" in model.requests[0].said
    assert leaks(model, name="imelda|farthing") == set()


def test_the_coach_of_a_reopened_applicant_tells_a_model_no_secret(reopened, model):
    model.script = coach_script.coaching()

    coach_script.ask(reopened.client, f"How should we save for retirement? We are {PEOPLE}.")

    assert leaks(model, name="imelda|farthing") == set()
