"""The chat of a reopened applicant whose record has more than the chat asks for."""

import pytest

from tests.support.desk import fresh_id
from tests.support.intake_chat import Chat
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT

ANSWERS = {"name": "Asha Rao", "employment_type": "salaried", "employer": "Acme", "stable_income_years": 4}
LENDERS = {"branch": "Ottershaw", "other_liens": 1_234, "application_date": "2026-03-31"}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def reopened(desk, record, policy=AUTO_POLICY):
    desk.api.post("/policies", json={"text": policy}).raise_for_status()
    applicant_id = fresh_id()
    desk.review(record | ANSWERS, applicant_id)
    return Chat(desk, desk.api.post(f"/applicants/{applicant_id}/reopen").raise_for_status().json())


def ratio_line(chat):
    details = chat.state()["details"]
    return [(each["label"], each["text"]) for each in details if each["field"] == "debt_to_income_ratio"]


def test_submitting_keeps_what_the_chat_never_shows_and_the_review_finds_the_ratio_that_it_showed(desk):
    chat = reopened(desk, JOINT | LENDERS)
    before = desk.get(f"/applicants/{chat.applicant_id}")

    said = chat.say("Please change the amount to 20,000")

    shown = f"{said} {chat.state()}"
    assert [
        word for word in ("Ottershaw", "Zenobia", "mileage", "primary", "2026-03-31") if word in shown
    ] == []
    assert ratio_line(chat) == [
        ("Debt-to-income (all borrowers, with housing costs, at an estimated rate)", "18.7%")
    ]
    chat.submit().raise_for_status()
    after = desk.get(f"/applicants/{chat.applicant_id}")
    assert [name for name in JOINT | LENDERS if after[name] != before[name]] == ["requested_amount"]
    assert (after["co_borrowers"][0]["name"], after["attributes"]) == ("Zenobia Quill", JOINT["attributes"])
    review = desk.ended({"id": desk.get(chat.path)["review_id"]})
    assert round(review["result"]["facts"]["debt_to_income_ratio"]["low"], 1) == 18.7


def test_the_ratio_is_at_the_records_own_rate_when_it_has_one(desk):
    chat = reopened(desk, ALONE | {"interest_rate": 12, "monthly_housing_costs": None})

    assert ratio_line(chat) == [("Debt-to-income (at the loan's rate)", "22.6%")]


def test_no_ratio_is_shown_that_would_give_away_one_of_the_lenders_facts(desk):
    policy = AUTO_POLICY.replace("if(loan_to_value > 100%", "if(mileage > 30_000")

    assert ratio_line(reopened(desk, ALONE, policy)) == []


def test_no_ratio_is_shown_while_a_borrowers_figure_is_unknown(desk):
    assert ratio_line(reopened(desk, ALONE | {"co_borrowers": [{"credit_score": 700}]})) == []
