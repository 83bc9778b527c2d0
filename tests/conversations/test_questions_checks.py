"""What a model may give to a tool, and what it may say of the findings."""

from decimal import Decimal

import pytest

from loandesk.agents.attempts import Fault
from loandesk.agents.questions.arguments import checked_arguments
from loandesk.agents.questions.calculator import CALCULATOR
from loandesk.agents.questions.consistency import check_answer
from loandesk.agents.questions.policy_analyst import POLICY_ANALYST
from loandesk.agents.questions.reading import read_question
from loandesk.agents.questions.tools import Refusal
from tests.support.desk import sample
from tests.support.questions_cases import EXAMPLE, FULL_RECORD, reviewed

FULL, A102, A103 = reviewed(FULL_RECORD), reviewed(sample("A102")), reviewed(sample("A103"))
WHAT_IF = POLICY_ANALYST.tool("what_if")
TIER_QUESTION = "Would they reach the best tier with a score of 760?"


def arguments(question, **given):
    return checked_arguments(WHAT_IF, given, read_question(question, FULL), FULL)


@pytest.mark.parametrize(
    ("question", "given", "taken"),
    [
        (EXAMPLE, {"term_months": 240, "interest_rate": 9.0}, {"term_months": 240, "interest_rate": 9}),
        (EXAMPLE, {"term_months": "20 years", "credit_score": None}, {"term_months": 240}),
        (EXAMPLE, {"requested_amount": 4_000_000, "interest_rate": 8.5}, {}),  # the case's own
        ("What if it were 30 lakh?", {"property_value": 3_000_000}, {"property_value": 3_000_000}),
        ("What if the score were 40 points higher?", {"credit_score": 760}, {"credit_score": 760}),
        ("What if they just made the cut-off?", {"credit_score": 750}, {"credit_score": 750}),
    ],
)
def test_an_argument_may_come_from_the_question_or_the_case(question, given, taken):
    assert arguments(question, **given) == taken


@pytest.mark.parametrize(
    "given",
    [
        {"credit_score": 800},
        {"term_months": 20},
        {"interest_rate": 20},
        {"interest_rate": 0.09},
        {"requested_amount": 760},
        {"annual_income": 4_000_000},
        {"credit_score": True},
        {"credit_score": float("inf")},
        {"credit_score": [760]},
        {"age": 20},
    ],
)
def test_an_invented_or_misplaced_argument_is_refused(given):
    with pytest.raises(Refusal):
        arguments(EXAMPLE, **given)


def passes(case, answer):
    finding = WHAT_IF.run(case, {"credit_score": Decimal(760)})
    try:
        check_answer(answer, [finding], TIER_QUESTION, case)
    except Fault:
        return False
    return True


@pytest.mark.parametrize(
    "answer",
    [
        "Yes.",
        "Yes, they would.",
        "With a score of 760 they would reach the best tier.",
        "If the score were 760, the applicant qualifies for prime.",
        "They would be in the prime tier, at low risk.",
        "A score of 760 moves them to the top tier.",
        "They are in the standard tier now, and would reach prime with 760.",
        "A score of 760 is enough to reach the best tier.",
        "They would be able to reach prime.",
        "The best tier would be reached.",
    ],
)
def test_reaching_the_best_tier_may_be_said_only_where_the_policy_found_it(answer):
    assert (passes(FULL, answer), passes(A102, answer)) == (True, False)


@pytest.mark.parametrize(
    "answer",
    [
        "No.",
        "No, they would not.",
        "They wouldn't reach the best tier.",
        "They would still fall short of prime.",
        "They would stay in the standard tier.",
        "The application fails to meet the prime tier.",
        "A score of 760 is not enough to reach the best tier.",
        "They would be unable to reach prime.",
        "The score meets the prime threshold, but they would not qualify for prime.",
    ],
)
def test_missing_the_best_tier_may_be_said_only_where_the_policy_found_it(answer):
    assert (passes(FULL, answer), passes(A102, answer)) == (False, True)


@pytest.mark.parametrize(
    ("case", "answer"),
    [
        (A102, "They would not meet the policy."),
        (A102, "No. They would need a score of 800."),
        (A102, "They meet the standard tier, and the loan was approved."),
        (A102, "A score of 760 is a good one."),
        (A103, "They would qualify."),
        (A103, "The application would be approved."),
        (A103, "The recommendation is to approve."),
        (FULL, "They currently meet the prime tier."),
    ],
)
def test_an_answer_may_neither_skip_the_result_nor_invent_a_figure_result_or_decision(case, answer):
    assert not passes(case, answer)


@pytest.mark.parametrize("case", [FULL, A102, A103])
def test_a_finding_passes_in_other_words_and_in_its_own(case):
    own = WHAT_IF.run(case, {"credit_score": Decimal(760)}).text

    assert passes(case, own)
    assert passes(case, own.replace("the application", "the applicant").replace("It ", "She "))


def test_a_figure_from_the_question_cannot_stand_in_for_the_payment():
    payment, question = CALCULATOR.tool("payment").run(FULL, {}), "Is the payment 12,345?"

    check_answer("No, it is about INR 32,209, assuming 8.5%.", [payment], question, FULL)
    with pytest.raises(Fault, match="left out the figure"):
        check_answer("The payment is 12,345.", [payment], question, FULL)
    with pytest.raises(Fault, match="what was assumed"):
        check_answer("The payment is INR 32,209.", [payment], question, FULL)
