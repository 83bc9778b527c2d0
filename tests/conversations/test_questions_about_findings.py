"""Questions tell what a model found in the notes, and what a person confirmed."""

import json

import pytest

from tests.support.policies import policy_text, tier
from tests.support.questions_script import ask, asking, to, understanding
from tests.support.review_script import fact, finding, reading

JOB, ARREARS, VALUE = "Meera lleva 6 años aquí", "Meera debe dos cuotas", "La casa vale 5000000"
RECORD = {"name": "Meera Kulkarni", "loan_type": "home", "requested_amount": 4_000_000, "credit_score": 790}
RECORD |= {"debt_to_income_ratio": 20, "notes": f"{JOB}. {ARREARS}. {VALUE}."}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def told(desk, model, review, read_as):
    """The answer, once it is sure that no model was shown a name."""
    model.reset()
    model.script = understanding(read_as)
    answer = ask(desk, review, "And for Meera, with 1,500,000 down?")["answer"]
    sent = json.dumps([asked.body for asked in model.requests]) + answer
    assert model.requests
    assert "Meera" not in sent
    assert "underwriter-key" not in sent
    return answer


def confirmed(desk, review, name):
    made = desk.as_role("underwriter").post(f"/reviews/{review['id']}/confirmations", json={"facts": [name]})
    return desk.ended(made.raise_for_status().json())


@pytest.mark.parametrize("topic", ["notes", "result", "missing"])
def test_findings_proposals_and_confirmations_are_told_without_names(model_desk, model, topic):
    behind = finding("arrears", ARREARS, "Meera has missed two payments.")
    model.script = reading(findings=[behind], facts=[fact(JOB, "6")])
    review = model_desk.review(RECORD)
    again = confirmed(model_desk, review, "stable_income_years")

    before, after = (told(model_desk, model, each, asking(topic)) for each in (review, again))
    for answer in (before, after):
        assert "A model found a concern (behind on payments) in the notes" in answer
        assert answer.count("has missed two payments") == 1
        assert "the stable income of 6 years is from the notes" in answer
    assert "not used until an underwriter confirms it" in before
    assert "Confirmed by a person on" in after
    assert "To verify" not in after


def test_a_quote_that_puts_a_fact_in_doubt_is_scrubbed(model_desk, model):
    model.script = reading(contrary_quote="Meera lo niega")
    review = model_desk.review(RECORD | {"notes": "Meera lo niega. With the same employer for 5 years."})
    assert "lo niega" in told(model_desk, model, review, asking("result"))


def test_a_what_if_uses_a_confirmed_property_value(new_desk, model):
    desk = new_desk(model=model)
    desk.api.post("/policies", json={"text": policy_text(tier("loan_to_value <= 80%"))}).raise_for_status()
    model.script = reading(facts=[fact(VALUE, "5000000", "plain", "property_value")])
    again = confirmed(desk, desk.review(RECORD), "property_value")
    assert "property value of INR 5,000,000" in told(desk, model, again, asking("missing"))
    assert "3,500,000" in told(desk, model, again, asking("what_if", to("down_payment", "1,500,000")))
