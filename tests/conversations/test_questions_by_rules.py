"""With no model, rules read the question and the tools' own sentences are the answer."""

from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loandesk.agents.questions.reading import read_question
from loandesk.agents.questions.responder import WHAT_I_CAN_ANSWER
from loandesk.domain.application.loans import monthly_payment
from tests.support import questions_cases
from tests.support.desk import sample
from tests.support.policies import packaged_text, policy_text, tier
from tests.support.questions_cases import EXAMPLE, FULL_RECORD, answered, reviewed

_TABLE = Path(questions_cases.__file__).with_name("questions_phrasings.txt").read_text("utf-8")
PHRASINGS = [line.split(" => ") for line in _TABLE.splitlines()[1:]]
FULL, A102, A103 = reviewed(FULL_RECORD), reviewed(sample("A102")), reviewed(sample("A103"))
BARE = reviewed({"loan_type": "Home Loan", "requested_amount": 1_000_000})
BOAT = reviewed({"loan_type": "Boat Loan", "requested_amount": 1_200_000, "currency": "USD"})


@pytest.mark.parametrize(("question", "expected"), PHRASINGS, ids=[row[0] for row in PHRASINGS])
def test_a_question_is_read_as_the_calls_that_answer_it(question, expected):
    calls = [
        call.tool + "".join(f" {name}={float(value):.10g}" for name, value in call.arguments.items())
        for call in read_question(question, FULL).calls
    ]

    assert (" | ".join(calls) or "nothing") == expected


@pytest.mark.parametrize(
    ("case", "question", "says"),
    [
        (A102, EXAMPLE, ["INR 31,490.41", "would not reach the prime tier", "stable income is 2 years"]),
        (FULL, EXAMPLE, ["INR 35,989.04", "would meet the prime tier (the best)"]),
        (A103, "Why was it flagged?", ["The credit score is 640", "debt-to-income ratio is 45%"]),
        (FULL, "Why was it flagged?", ["Nothing was flagged"]),
        (BARE, "What is missing?", ["credit score, stable income and debt-to-income ratio"]),
        (A102, "What needs verifying?", ["2 years is from the notes"]),
        (A102, "What is the payment?", ["assumed rate of 8.5%", "assumed term of 20 years"]),
        (A102, "What if the amount were 30 lakh?", ["INR 26,034.70", "stays at 38%, because the record"]),
        (FULL, "What is the LTV with a down payment of 20 lakh?", ["INR 3,000,000", "loan-to-value is 60%"]),
        (FULL, "What if the income were 10 lakh?", ["would not meet the policy", "44.65%"]),
        (A103, "Would they pass with a score of 700?", ["not enough data", "stable income is unknown"]),
        (A103, "Would they pass with a score of 700 and 2 years in the job?", ["would meet", "The panel"]),
        (A102, "How much can they afford?", ["the stated ratio of 38%", "nothing is free"]),
        (BARE, "How much can they afford?", ["the application gives none"]),
        (BOAT, "What is the payment?", ["Ask again with one"]),
        (BOAT, "What is the payment at 0% over 1 year?", ["USD 100,000", "interest comes to USD 0"]),
        (BOAT, "Would they qualify with a score of 800?", ["no tier of the policy covers this loan"]),
        (FULL, "Would they qualify with a score of 9999?", ["must be between 250 and 900"]),
        (FULL, "What is the payment at -2%?", ["must be between 0 and 100"]),
        (FULL, "What is the payment over 0 years?", ["The term must be between 1 and 1,200"]),
        (BARE, "Would they qualify with a score 50 points higher?", ['leaves out "50 points"']),
        (FULL, "Payment at 5%, 6%, 7%, 8%, 9%, 10% or 11%?", ["at 10% over", 'leaves out "11%"']),
        (FULL, "What is the payment on 100000000?", ["Write a large amount with commas"]),
        (FULL, "What if she were 25 years old?", [WHAT_I_CAN_ANSWER, "Age plays no part"]),
    ],
)
def test_the_answer_gives_the_finding_and_owns_up_to_its_limits(case, question, says):
    answer = answered(case, question)["answer"]

    assert [words for words in says if words not in answer] == [], answer


def test_a_question_that_rules_cannot_read_runs_no_worker_and_says_what_can_be_asked():
    assert answered(FULL, "Tell me a joke") == {"answer": WHAT_I_CAN_ANSWER, "workers": []}


def test_the_affordable_loan_is_the_one_whose_payment_fills_the_limit():
    answer = answered(FULL, "How much can they afford at a 30% DTI?")["answer"]

    assert "INR 40,000 a month is free, for a loan of up to INR 4,967,542" in answer
    assert monthly_payment(Decimal(4_967_542), Decimal("8.5"), 300) in (Decimal("39999.99"), 40_000)


def test_a_huge_yearly_figure_gets_an_answer():
    assert answered(FULL, f"What if the monthly debt were 999{',999' * 9} a year?")["answer"]


def test_a_what_if_can_change_the_lenders_own_facts():
    policy = policy_text(tier("attributes.late_payments <= 1"))
    case = reviewed(FULL_RECORD | {"attributes": {"late_payments": 3}}, policy)

    assert "would meet the standard tier" in answered(case, "What if late payments were 0?")["answer"]


def test_a_what_if_can_move_a_loan_into_another_band():
    case = reviewed(FULL_RECORD, packaged_text("india-housing"))

    assert "would meet the up to 30 lakh tier" in answered(case, "What if the amount were 25 lakh?")["answer"]


_WORDS = """what if payment afford tier ratio score rate term amount income debt down value by to or and more
    less half double no at over under % years months points lakh crore k a month ? . , - ₹ 0 1 9 .5 760
    45,00,000 999,999,999,999,999 0.000001 another twenty ſix İ ı K ٣"""


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(_WORDS.split()), max_size=14).map(" ".join), st.sampled_from([FULL, BARE, BOAT])
)
def test_any_jumble_of_words_gets_an_answer(question, case):
    assert answered(case, question)["answer"]
