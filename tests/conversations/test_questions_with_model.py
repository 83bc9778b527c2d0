"""With a model, one call says what a question asks for, and code answers it."""

import json
import threading

import pytest

from loandesk.agents.prompt_library import RETIRED
from tests.support.model_server import Answer
from tests.support.questions_cases import EXAMPLE, FULL_RECORD, STRETCHED
from tests.support.questions_script import (
    READING,
    ask,
    asking,
    change,
    helpful,
    solving,
    steps_of,
    to,
    understanding,
)


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def review(model_desk, shared_model):
    shared_model.reset()
    return model_desk.review(STRETCHED)


@pytest.mark.parametrize(
    ("text", "read_as", "understood", "says"),
    [
        (
            "Add a co-applicant earning 6 lakh?",
            asking("what_if", to("new_borrower_annual_income", "6 lakh")),
            "With a new co-borrower (annual income INR 600,000), run the policy.",
            "would be 31.70% (now 42.26%)",
        ),
        (
            "A new car loan of 10,000 a month?",
            asking("what_if", change("monthly_debt", "up_by", "10,000 a month")),
            "With the monthly debt up by INR 10,000 to INR 30,000, run the policy.",
            "would be 48.93%",
        ),
        (
            "What term gets them under 40%?",
            solving("term_months", "debt_to_income_ratio", "under", "40%"),
            "As reviewed, find the term at which the debt-to-income ratio is under 40%.",
            "at least 25 years and 7 months (307 months)",
        ),
        (
            "Balance after 5 years?",
            asking("balance", after="5 years"),
            "As reviewed, work out the balance after 5 years (60 months).",
            "is INR 4,406,359 after 5 years",
        ),
        (
            "Income needed?",
            solving("annual_income"),
            "As reviewed, find the annual income that meets the rules of each tier.",
            "(debt-to-income ratio < 40%) is met when the annual income is at least INR 1,901,735",
        ),
        (
            "If they paid off the car loan?",
            asking("what_if", to("monthly_debt", "0", "paid off the car loan")),
            "With the monthly debt at INR 0, run the policy.",
            "would be 28.93%",
        ),
        (
            "How much of it is interest?",
            asking("payment"),
            "As reviewed, work out the payment and the interest.",
            "The interest comes to INR 5,413,878",
        ),
        ("Will they default?", asking(None), "Nothing was run.", "I can't answer that"),
    ],
)
def test_a_correct_reading_is_answered_in_one_call(
    model_desk, review, model, text, read_as, understood, says
):
    model.script = understanding(read_as)

    question = ask(model_desk, review, text)

    assert (question["mode"], question["cost"]["model_calls"]) == ("model", 1)
    assert question["understood_as"] == understood
    assert says in question["answer"]
    assert "_" not in question["answer"]


def test_a_figure_that_the_model_worked_out_goes_back_once(model_desk, review, model):
    readings = iter([to("annual_income", "2,400,000"), change("annual_income", "up_by", "6 lakh")])
    model.script = lambda asked: {"asks": [asking("what_if", next(readings))]}

    question = ask(model_desk, review, "And if they earned 6 lakh more?")

    assert (question["mode"], "31.70%" in question["answer"]) == ("model", True)
    assert "work nothing out" in model.requests[1].said


@pytest.mark.parametrize("reply", ["It would be 12%.", Answer("Down", status=401)])
def test_when_the_model_fails_rules_answer_what_is_plain_and_decline_the_rest(new_desk, model, reply):
    desk = new_desk(model=model)
    review = desk.review(STRETCHED)
    model.script = lambda asked: reply

    plain, other = (ask(desk, review, text) for text in (EXAMPLE, "Add a co-applicant earning 6 lakh?"))

    assert (plain["mode"], "44,986.30" in plain["answer"]) == ("degraded", True)
    assert (other["mode"], other["workers"], "ask again" in other["answer"]) == ("degraded", [], True)


def test_the_model_sees_no_name_age_id_or_figure_of_the_case(model_desk, model):
    review = model_desk.review(FULL_RECORD)
    model.reset()
    model.script = helpful

    ask(model_desk, review, f"Why is Meera Kulkarni, 47 years old, CUST-XQ, {review['id']} held?")

    sent = json.dumps([asked.body for asked in model.requests])
    assert "held" in sent
    secrets = ("Meera", "Kulkarni", "47", "CUST-XQ", review["id"], "720", "1,800,000", "clinic")
    assert [secret for secret in secrets if secret in sent] == []


def test_only_a_completed_review_takes_a_question_or_a_scenario(model_desk, model):
    release = threading.Event()
    model.script = lambda asked: release.wait(60) and helpful(asked)
    running = model_desk.submit(FULL_RECORD)
    try:
        for path, body in (("questions", {"text": "Why?"}), ("scenarios", {})):
            refused = model_desk.api.post(f"/reviews/{running['id']}/{path}", json=body)
            assert (refused.status_code, refused.json()["code"]) == (409, "review_not_completed")
    finally:
        release.set()
        model_desk.ended(running)


def test_prompt_files_of_an_earlier_release_are_left_unused_and_the_recursion_limit_still_holds(
    new_desk, model, tmp_path
):
    for name in RETIRED:
        (tmp_path / f"{name}.md").write_text("Call the tools, and reply with an answer.")
    (tmp_path / "question_reader.md").write_text("Our own way to read a question.")
    model.script = helpful
    desk = new_desk(model=model, prompts_dir=tmp_path, recursion_limit=8)
    review = desk.review(STRETCHED, panel=True)

    question = ask(desk, review, EXAMPLE)
    model.script = understanding(*[asking("payment")] * 6)
    too_long = ask(desk, review, "What is the payment?")

    assert len(review["panel"]["opinions"]) == 3
    assert desk.logged("prompt_file_broken") == []
    assert (question["mode"], question["workers"]) == ("model", ["calculator", "policy_analyst"])
    assert {each.system for each in model.requests if each.shape == READING} == {
        "Our own way to read a question."
    }
    assert (too_long["status"], too_long["error"]["code"]) == ("failed", "recursion_limit")
    assert steps_of(desk, too_long, "calculator")
