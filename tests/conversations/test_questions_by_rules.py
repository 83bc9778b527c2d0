"""With no model, a question is read only if every word of it is plain."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.agents.questions.responder import NOT_UNDERSTOOD
from tests.support.desk import sample
from tests.support.policies import format_2_text, tier
from tests.support.questions_cases import EXAMPLE, FULL_RECORD, answered, reviewed
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT, SECOND

FULL, A102, A103 = reviewed(FULL_RECORD), reviewed(sample("A102")), reviewed(sample("A103"))
BARE = reviewed({"loan_type": "Home Loan", "requested_amount": 1_000_000})
BOAT = reviewed({"loan_type": "Boat Loan", "requested_amount": 1_200_000, "currency": "USD"})
ONE, TWO = reviewed(ALONE, AUTO_POLICY), reviewed(JOINT, AUTO_POLICY)
NO_SECOND_INCOME = reviewed(ALONE | {"co_borrowers": [SECOND | {"annual_income": None}]}, AUTO_POLICY)
NO_SCORE = reviewed(ALONE | {"credit_score": None}, AUTO_POLICY)
NO_VALUE = reviewed(ALONE | {"property_value": None}, AUTO_POLICY)
BY_AGE = reviewed(
    FULL_RECORD,
    format_2_text(
        tier("debt_to_income_ratio < 40%"),
        top={"age_rules_lawful_because": "The law allows it"},
        outputs={"interest_rate": "if(age >= 40, 7%, 8%)"},
    ),
)


@pytest.mark.parametrize(
    ("case", "question", "says"),
    [
        (A102, EXAMPLE, ["INR 31,490.41", "would not reach the prime tier", "stable income is 2 years"]),
        (FULL, EXAMPLE, ["INR 35,989.04", "would meet the prime tier (the best)"]),
        (A103, "Why was it flagged?", ["The credit score is 640", "debt-to-income ratio is 45%"]),
        (
            FULL,
            "Why this recommendation, and what is missing?",
            ["Nothing was flagged", "Nothing that could"],
        ),
        (BARE, "What is missing?", ["credit score, stable income and debt-to-income ratio"]),
        (A102, "What is the payment?", ["assumed rate of 8.5%", "assumed term of 20 years"]),
        (A102, "What if the amount were 30 lakh?", ["not enough data", "38%, which would no longer hold"]),
        (FULL, "What is the LTV with a down payment of 20 lakh?", ["INR 3,000,000", "loan-to-value is 60%"]),
        (FULL, "What if the annual income were 10 lakh?", ["would not meet the policy", "44.65%"]),
        (FULL, "What if the income were 1 lakh a month?", ["annual income at INR 1,200,000"]),
        (FULL, "DTI with monthly debt 0?", ["21.47%", "all of it is taken as gone"]),
        (FULL, "What if the amount were 1 crore 20 lakh?", ["requested amount at INR 12,000,000"]),
        (FULL, "How much can they afford?", ["at most INR 4,967,542", "not enough for the tier: the credit"]),
        (A102, "How much can they afford?", ["no term, so one is assumed", "any debt would lower the loan"]),
        (BARE, "How much can they afford?", ["can't be told", "without the annual income"]),
        (FULL, "What would it take to reach the best tier?", ["To reach prime: credit score 30"]),
        (BOAT, "What is the payment?", ["Ask again with one"]),
        (BOAT, "What is the payment at 0% over 1 year?", ["USD 100,000", "interest comes to USD 0"]),
        (BOAT, "Would they qualify with a score of 800?", ["no tier of the policy covers this loan"]),
        (FULL, "Would they qualify with a score of 9999?", ["must be between 250 and 900"]),
        (FULL, "What is the payment over 0 years?", ["The term must be between 1 and 1,200"]),
        (FULL, "What is the payment on 100000000?", ["Write a large amount with commas"]),
        (FULL, "What if she were 25 years old?", [NOT_UNDERSTOOD, "Age plays no part"]),
        (ONE, "What is the payment?", ["the policy's rate of 4.75%", "USD 549.99", "USD 749.99"]),
        (ONE, "What is the payment over 60 months?", ["rate of 9%", "USD 498.20"]),
        (ONE, "What is the payment with a score of 740?", ["rate of 4.25%", "USD 544.59"]),
        (NO_SCORE, "What is the payment?", ["can't price this loan"]),
        (NO_VALUE, "What is the payment?", ["rate of 4.75 to 6.75%", "USD 549.99 to 571.93"]),
        (BY_AGE, "What is the payment?", ["isn't shown"]),
        (BY_AGE, "How much can they afford?", ["rests on age"]),
        (BY_AGE, "What is the payment at 9% over 20 years?", ["USD 35,989.04"]),
        (BY_AGE, "What if she were 25 years old?", ["has rules on age"]),
        (TWO, "What are the ratios?", ["ratio is 19.97%", "combined income (USD 96,000 a year)"]),
        (NO_SECOND_INCOME, "What are the ratios?", ["takes 0 to 11.94% of"]),
        (ONE, "What if the score were 740?", ["would be 4.25% (now 4.75%)", "dropped: Two recent pay slips"]),
        (ONE, "What if the mileage were 160k?", ["would not meet", "every tier needs fails: the mileage"]),
        (ONE, "What if cash reserves were 5,000?", ["cash reserves at USD 5,000"]),
        (ONE, "What if the vehicle age were 12 years?", ["the vehicle age is 12 years"]),
        (TWO, "What if the score were 740?", ["Silver tier", "lowest credit score is then 650"]),
        (ONE, "What are the outputs?", ["max amount is USD 31,250", "row 2 matches (680..729, <= 48)"]),
        (TWO, "What is the mileage?", ["mileage: 40,000", "second borrower has credit score: 650"]),
        (ONE, "What does the policy require?", ["Every tier needs mileage", "lowest score", "second home"]),
        (FULL, "What did the agents say?", ["Case intake (by rules)"]),
    ],
)
def test_a_plain_question_is_answered_with_labels_and_owns_up_to_its_limits(case, question, says):
    answer = answered(case, question)["answer"]

    assert [words for words in says if words not in answer] == [], answer
    assert not [word for word in answer.split() if "_" in word and not word[0].isdigit()], answer


@pytest.mark.parametrize(
    "question",
    [
        "Add a co-applicant earning 6 lakh?",
        "A new car loan of 10,000 a month?",
        "What term gets them under 40%?",
        "Balance after 5 years?",
        "Income needed?",
        "If they paid off the car loan?",
        "What is the payment on the car loan?",
        "They got a raise. What is the DTI?",
        "What if the score were 40 higher?",
        "What if the score were +40?",
        "What if the rate were -1%?",
        "What if the rate were 9% or 10%?",
        "What if the income were 90,000?",  # a month or a year?
        "What if the term were 20?",
        "What if the tenure were 20 years?",
        "What is missing, and will they default?",
        "What if?",
    ],
)
def test_anything_else_is_declined_and_points_to_the_form(question):
    outcome = answered(FULL, question)

    assert (outcome["answer"], outcome["workers"]) == (NOT_UNDERSTOOD, [])
    assert "what-if form" in outcome["answer"]


def test_the_rules_of_a_large_policy_are_cut_short_and_say_so():
    rules = [f"annual_income >= {step} * monthly_debt + requested_amount / 100" for step in range(8)]
    policy = format_2_text(*(tier(*rules, f"credit_score >= {800 - at}", name=f"t{at}") for at in range(40)))

    answer = answered(reviewed(FULL_RECORD, policy), "What does the policy require?")["answer"]

    assert len(answer) < 3300
    assert "more left out for length" in answer


_FIGURES = "0 9 .5 760 9% 45,00,000 999,999,999,999,999 0.000001 ٣ ſix twenty"


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.sampled_from(["What if", "EMI with", "How much can they afford with"]),
    st.sampled_from(["score", "rate", "term", "amount", "annual income", "down payment", "dti"]),
    st.sampled_from(_FIGURES.split()),
    st.sampled_from(["", "%", " years", " crore", " a month", " İ"]),
    st.sampled_from([FULL, BARE, BOAT]),
)
def test_any_figure_gets_an_answer(opening, label, figure, unit, case):
    assert answered(case, f"{opening} {label} {figure}{unit}?")["answer"]
