"""Questions under a policy with its own facts and prices, and about loans with several borrowers."""

from decimal import Decimal

import pytest

from loandesk.agents.questions.arguments import checked_arguments
from loandesk.agents.questions.policy_analyst import POLICY_ANALYST
from loandesk.agents.questions.reading import read_question
from loandesk.agents.questions.tools import Refusal
from loandesk.domain.application.loans import monthly_payment
from tests.support.model_server import Answer
from tests.support.policies import format_2_text, tier
from tests.support.questions_cases import FULL_RECORD, answered, reviewed
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT, SECOND
from tests.support.questions_script import PLAN, RESPONSE, ask, has_tool_results, helpful

ONE, TWO = reviewed(ALONE, AUTO_POLICY), reviewed(JOINT, AUTO_POLICY)
NO_SECOND_INCOME = reviewed(ALONE | {"co_borrowers": [SECOND | {"annual_income": None}]}, AUTO_POLICY)
NO_SCORE = reviewed(ALONE | {"credit_score": None}, AUTO_POLICY)
NO_VALUE = reviewed(ALONE | {"property_value": None}, AUTO_POLICY)
STATED = reviewed(ALONE | {"debt_to_income_ratio": 26}, AUTO_POLICY)
OWN_RATE = reviewed(ALONE | {"interest_rate": 6}, AUTO_POLICY)
BY_AGE = reviewed(
    FULL_RECORD,
    format_2_text(
        top={"age_rules_lawful_because": "The law allows it"},
        outputs={"interest_rate": "if(age >= 40, 7%, 8%)"},
    ),
)
WHAT_IF = POLICY_ANALYST.tool("what_if")


@pytest.mark.parametrize(
    ("case", "question", "says"),
    [
        (ONE, "What is the payment?", ["the policy's rate of 4.75%", "USD 549.99", "USD 749.99"]),
        (ONE, "What is the payment over 60 months?", ["rate of 9%", "USD 498.20"]),
        (ONE, "What is the payment on 26,000?", ["rate of 6.75%", "USD 619.59"]),
        (ONE, "What is the payment with a score of 740?", ["rate of 4.25%", "USD 544.59"]),
        (OWN_RATE, "What is the payment over 60 months?", ["at 6% over 5 years"]),
        (NO_SCORE, "What is the payment?", ["can't price this loan"]),
        (NO_VALUE, "What is the payment?", ["rate of 4.75 to 6.75%", "USD 549.99 to 571.93"]),
        (BY_AGE, "What is the payment?", ["isn't shown"]),
        (BY_AGE, "What is the payment at 9% over 20 years?", ["USD 35,989.04"]),
        (BY_AGE, "What if she were 25 years old?", ["has rules on age"]),
        (ONE, "What are the ratios?", ["11% of income, or 25% with the other debt and the housing costs"]),
        (TWO, "What are the ratios?", ["ratio is 19.97%", "combined income (USD 96,000 a year)"]),
        (NO_SECOND_INCOME, "What are the ratios?", ["takes 0 to 11.94% of"]),
        (ONE, "How much can they afford?", ["40% (the policy's limit", "USD 1,300 a month is free"]),
        (TWO, "How much can they afford?", ["combined income of USD 8,000", "USD 2,200 a month is free"]),
        (NO_SECOND_INCOME, "How much can they afford?", ["one figure", "USD 60,000 or more"]),
        (NO_VALUE, "How much can they afford?", ["one figure for the interest rate"]),
        (ONE, "What if the score were 740?", ["would be 4.25% (now 4.75%)", "dropped: Two recent pay slips"]),
        (ONE, "What would the max amount be if the property value were 30,000?", ["would be USD 37,500"]),
        (ONE, "What if the mileage were 160k?", ["would not meet", "every tier needs fails: the mileage"]),
        (ONE, "What if cash reserves were 5,000?", ["cash reserves at USD 5,000"]),
        (ONE, "What if reserves were 5,000?", ["cash reserves at USD 5,000"]),
        (ONE, "What if the time at the address were 3?", ["at 3 months", "would not meet"]),
        (ONE, "What if the vehicle age were 12 years?", ["the vehicle age is 12 years"]),
        (ONE, "What if monthly housing costs were 2,000?", ["would not meet", "ratio is 61%"]),
        (TWO, "What if the income were 10% higher?", ["first borrower's annual income at USD 66,000"]),
        (TWO, "What if the income were 70,000?", ["combined annual income is then USD 106,000"]),
        (TWO, "What if the score were 740?", ["Silver tier", "lowest credit score is then 650"]),
        (STATED, "What if the income were 30,000?", ["figures give 50%", "the policy is not met"]),
        (ONE, "What is the max amount?", ["max amount is USD 31,250"]),
        (ONE, "Which table row matched?", ["row 2 matches (680..729, <= 48), so it is 4.75%"]),
        (ONE, "What are the stipulations?", ["Proof of insurance; Two recent pay slips"]),
        (ONE, "What is the mileage?", ["mileage: 40,000", "cash reserves: USD 1,000", "occupancy: primary"]),
        (TWO, "Who are the borrowers?", ["second borrower has credit score: 650; annual income: USD 36,000"]),
        (ONE, "What does the policy require?", ["Every tier needs mileage", "lowest score", "max amount = "]),
    ],
)
def test_the_answer_uses_the_policys_facts_and_prices_and_every_borrower(case, question, says):
    answer = answered(case, question)["answer"]

    assert [words for words in says if words not in answer] == [], answer


@pytest.mark.parametrize(
    ("question", "about"),
    [
        ("What if the last bankruptcy was 2 years ago?", "last bankruptcy"),
        ("Would they qualify if it were an investment?", "occupancy"),
        ("Would a first-time buyer qualify with a score of 740?", "first time buyer"),
        ("What if the mileage were 10% higher?", "mileage"),
        ("What if reserve months were 6?", "reserve months"),
    ],
)
def test_rules_say_what_they_did_not_understand_and_work_out_nothing_else(question, about):
    answer = answered(ONE, question)["answer"]

    assert answer.startswith(f"I did not understand what the question supposes about the {about},")
    assert "\n" not in answer


def test_the_affordable_loan_fits_at_the_rate_that_its_own_size_is_priced_at():
    answer = answered(ONE, "How much can they afford?")["answer"]

    assert "up to USD 54,552, which the policy prices at 6.75%" in answer
    payments = [monthly_payment(Decimal(amount), Decimal("6.75"), 48) for amount in (54_552, 54_553)]
    assert payments[0] <= 1300 < payments[1]


def test_the_rules_of_a_large_policy_are_cut_short_and_say_so():
    rules = [f"annual_income >= {step} * monthly_debt + requested_amount / 100" for step in range(8)]
    policy = format_2_text(*(tier(*rules, f"credit_score >= {800 - at}", name=f"t{at}") for at in range(40)))

    answer = answered(reviewed(FULL_RECORD, policy), "What does the policy require?")["answer"]

    assert len(answer) < 3300
    assert "more left out for length" in answer


def arguments(question, **given):
    return checked_arguments(WHAT_IF, given, read_question(question, ONE), ONE)


def test_a_model_may_give_a_choice_or_an_answer_that_the_question_supposes():
    question = "What if it were a second home for a first-time buyer?"

    taken = arguments(question, occupancy="Second home", first_time_buyer=True, mileage=40_000)

    assert taken == {"occupancy": "second_home", "first_time_buyer": True}


@pytest.mark.parametrize(
    "given",
    [
        {"occupancy": "investment"},
        {"occupancy": "boat"},
        {"first_time_buyer": True},
        {"last_bankruptcy": "2020-01-01"},
        {"reserve_months": 6},
    ],
)
def test_a_model_may_not_make_up_a_value_of_the_lenders_facts(given):
    with pytest.raises(Refusal):
        arguments("What if it were a second home, or a boat, with 6 in reserve?", **given)


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def review(model_desk, shared_model):
    shared_model.reset()
    model_desk.api.post("/policies", json={"text": AUTO_POLICY}).raise_for_status()
    return model_desk.review(ALONE | {"co_borrowers": [SECOND | {"credit_score": 700}]})


def giving(**given):
    def script(asked):
        if asked.tools and not has_tool_results(asked):
            return Answer(tool_calls=[("what_if", given)])
        return helpful(asked)

    return script


def test_a_model_changes_a_choice_by_a_tool_call(model_desk, model, review):
    model.script = giving(occupancy="investment")

    question = ask(model_desk, review, "Would they qualify if it were an investment?")

    assert question["mode"] == "model"
    assert "occupancy set to investment, the application would meet the Silver tier" in question["answer"]


def test_a_model_without_tools_is_offered_the_choice_that_the_question_holds(model_desk, model, review):
    def script(asked):
        if asked.shape != PLAN:
            return "I use no tools." if asked.tools else helpful(asked)
        offered = asked.field("calls")["items"]["properties"]["arguments"]["items"]["properties"]["value"]
        return {
            "calls": [{"tool": "what_if", "arguments": [{"value": offered["enum"][0], "fact": "occupancy"}]}]
        }

    model.script = script

    answer = ask(model_desk, review, "Would they qualify if it were an investment?")["answer"]

    assert "occupancy set to investment" in answer


def test_code_adds_the_caveats_that_a_model_leaves_out(model_desk, model, review):
    terse, script = {"answer": "It would meet the Gold tier."}, giving(credit_score=740)
    model.script = lambda asked: terse if asked.shape == RESPONSE else script(asked)

    question = ask(model_desk, review, "Would a first-time buyer qualify with a score of 740?")

    assert question["answer"].startswith(terse["answer"])
    assert "dropped: Two recent pay slips" in question["answer"]
    assert "only the first borrower's credit score" in question["answer"]
    assert "leaves the first time buyer as reviewed" in question["answer"]
