"""A model says what is asked. Code checks its figures against the question, and does the arithmetic."""

import pytest

from loandesk.agents.questions.responder import NOT_UNDERSTOOD
from tests.support.policies import format_2_text, tier
from tests.support.questions_cases import FULL_RECORD, answered, reviewed
from tests.support.questions_format_2 import ALONE, AUTO_POLICY, JOINT
from tests.support.questions_script import asking, change, solving, to

FULL, ONE, TWO = reviewed(FULL_RECORD), reviewed(ALONE, AUTO_POLICY), reviewed(JOINT, AUTO_POLICY)
INCOME, DEBT, RATE, TERM = "annual_income", "monthly_debt", "interest_rate", "term_months"


@pytest.mark.parametrize(
    ("case", "question", "read_as", "understood"),
    [
        (
            FULL,
            "Say income falls 10%",
            change(INCOME, "down_by", "10%"),
            "down by INR 180,000 to INR 1,620,000",
        ),
        (FULL, "On a raise of 5k a month?", change(INCOME, "up_by", "5k a month"), "up by INR 60,000"),
        (FULL, "If monthly pay is 90k?", to(INCOME, "90k", "monthly pay is 90k"), "at INR 1,080,000"),
        (FULL, "Earning six lakh?", to(INCOME, "600000"), "at INR 600,000"),
        (FULL, "Earning 6 lakh?", to(INCOME, "6"), "at INR 600,000"),
        (FULL, "Earning 9 LPA?", to(INCOME, "9 LPA"), "at INR 900,000"),
        (FULL, "Earning 90 grand?", to(INCOME, "90 grand"), "at INR 90,000"),
        (FULL, "Add five years?", change(TERM, "up_by", "60"), "up by 5 years"),
        (FULL, "Earning half a million?", to(INCOME, "500,000"), "at INR 500,000"),
        (FULL, "If her pay doubles?", change(INCOME, "times", "2"), "at INR 3,600,000"),
        (FULL, "If we halve the loan?", change("requested_amount", "down_by", "50%"), "to INR 2,000,000"),
        (FULL, "If the debt is halved?", change(DEBT, "down_by", "halved"), "at INR 2,500"),
        (FULL, "Rates up 50 bps?", change(RATE, "up_by", "50 bps"), "up by 0.5% to 9%"),
        (FULL, "Rates up by 1%?", change(RATE, "up_by", "1%"), "up by 1% to 9.5%"),
        (FULL, "Over 20 years?", to(TERM, "240 months"), "at 20 years"),
        (FULL, "Over 20 years?", to(TERM, "20"), "at 20 years"),
        (FULL, "Stretch it to 30?", to(TERM, "30 years"), "at 30 years"),
        (FULL, "¿Y a veinte años?", to(TERM, "20 years"), "at 20 years"),
        (
            FULL,
            "After another year in the job?",
            change("stable_income_years", "up_by", "1 year"),
            "to 5 years",
        ),
        (FULL, "With 25% down?", to("down_payment", "25%"), "at INR 1,250,000"),
        (FULL, "A fee of 24,000 a year?", change(DEBT, "up_by", "24,000 a year"), "up by INR 2,000"),
        (FULL, "A bike at 2k a month?", to("new_debt", "2k a month"), "up by INR 2,000 to INR 7,000"),
        (FULL, "The 2k card goes?", to("cleared_debt", "2k"), "down by INR 2,000 to INR 3,000"),
        (FULL, "The card goes?", to("cleared_debt", "", "card goes"), "monthly debt at INR 0"),
        (ONE, "If they rent it out?", to("occupancy", "investment", "rent it out"), "set to investment"),
        (ONE, "Never owned before?", to("first_time_buyer", "yes", "Never owned"), "buyer set to yes"),
        (TWO, "If he earns 10% more?", change(f"second_borrower_{INCOME}", "up_by", "10%"), "USD 39,600"),
        (TWO, "Without her husband?", to("second_borrower", "0", "Without her husband"), "no co-borrower"),
    ],
)
def test_a_figure_that_follows_plainly_from_the_question_is_taken(case, question, read_as, understood):
    outcome = answered(case, question, asking("what_if", read_as))

    assert outcome["faults"] == []
    assert understood in outcome["understood_as"]
    assert "does not use" not in outcome["answer"]


@pytest.mark.parametrize(
    "read_as",
    [
        asking("what_if", to("credit_score", "760")),
        asking("what_if", to(INCOME, "2,400,000")),
        asking("what_if", to(INCOME, "6 lakh or 9%")),
        asking("what_if", to(TERM, "6 lakh")),
        asking("what_if", to(TERM, "9%")),
        asking("what_if", to(DEBT, "0", "paid off the car")),
        asking("what_if", to("occupancy", "boat", "And")),
        asking("what_if", to("reserve_months", "6")),
        asking("what_if", to("age", "6")),
        asking("balance", after="5 years"),
        asking("prediction"),
        solving("luck"),
        solving(TERM, "happiness", "under", "9%"),
        solving(TERM, "tier", "at_least", "Platinum"),
    ],
)
def test_a_reading_that_the_question_does_not_bear_out_is_sent_back_and_then_declined(read_as):
    outcome = answered(ONE, "And with 6 lakh more, at 9%?", read_as)

    assert (len(outcome["faults"]), outcome["answer"]) == (2, NOT_UNDERSTOOD)


@pytest.mark.parametrize(
    ("asks", "says"),
    [
        ([asking("payment"), asking(None, quote="will rates fall")], "I can't answer “will rates fall” from"),
        ([asking("payment"), asking(None, quote="made up")], "I can't answer one part of the question"),
        ([asking("payment", to(RATE, "9%"), to(None, "", "a guarantor"))], "This leaves out “a guarantor”"),
        ([asking("payment")], "This answer does not use “9%”"),
        ([asking("what_if", to(None, "", "a guarantor"))], "I can't answer that from this review"),
        ([asking("balance")], "Say after how many years"),
        ([asking("payment")] * 7, "at most 6 things"),
    ],
)
def test_the_answer_says_what_it_leaves_out(asks, says):
    assert says in answered(FULL, "EMI at 9% with a guarantor, and will rates fall?", *asks)["answer"]


def test_the_size_of_a_new_loan_is_not_taken_for_its_monthly_payment():
    outcome = answered(FULL, "With a car loan of 8 lakh?", asking("what_if", to("new_debt", "8 lakh")))

    assert "Give its monthly payment" in outcome["answer"]


def test_a_limit_that_the_question_does_not_hold_gives_way_to_the_policys():
    outcome = answered(FULL, "Income needed?", solving(INCOME, "debt_to_income_ratio", "under", "55%"))

    assert ("55" in outcome["answer"], "standard tier's rule" in outcome["answer"]) == (False, True)


def test_a_figure_too_large_to_work_with_is_refused():
    huge = "999,999,999,999,999 crore"

    outcome = answered(FULL, f"Earning {huge}?", asking("what_if", to(INCOME, huge)))

    assert "too large" in outcome["answer"]


@pytest.mark.parametrize(
    "extra", [asking("result", quote="Why was this held"), asking("payment", to(RATE, "3%"), quote="At 3%")]
)
def test_an_ask_that_is_copied_from_the_prompt_or_made_up_is_dropped(extra):
    outcome = answered(FULL, "EMI at 9%?", asking("payment", to(RATE, "9%")), extra)

    assert outcome == answered(FULL, "EMI at 9%?", asking("payment", to(RATE, "9%")))


def test_two_values_of_one_fact_are_each_answered():
    outcome = answered(FULL, "EMI at 9 or 10%?", asking("payment", to(RATE, "9%"), to(RATE, "10%")))

    assert [figure in outcome["answer"] for figure in ("33,567.85", "36,348.03")] == [True, True]


def test_a_limit_on_the_payment_gives_the_loan_that_it_repays():
    read_as = solving("requested_amount", "monthly_payment", "at_most", "30,000 a month")

    assert "at most INR 3,725,657" in answered(FULL, "What does 30,000 a month buy?", read_as)["answer"]


def test_a_policy_with_no_limit_on_debt_gets_a_common_one_and_says_so():
    case = reviewed(FULL_RECORD | {"loan_type": "personal"})

    answer = answered(case, "Income needed?", solving(INCOME))["answer"]

    assert "No rule of the policy rests on the annual income" in answer
    assert "at most 43%" in answer


@pytest.mark.parametrize(
    "read_as",
    [
        solving(TERM),
        solving(TERM, "tier", "at_least", "standard"),
        solving(RATE),
        solving(INCOME, "debt_to_income_ratio", "under", "30%"),
        asking("what_if", change(RATE, "up_by", "1%")),
        asking("balance", after="1 year"),
    ],
)
def test_no_value_that_rests_on_age_is_worked_out(read_as):
    policy = format_2_text(
        tier("age + term_months / 12 <= 70", "debt_to_income_ratio < 40%"),
        top={"age_rules_lawful_because": "The law allows it"},
        outputs={"interest_rate": "if(age >= 40, 7%, 8%)"},
    )

    answer = answered(reviewed(FULL_RECORD, policy), "Under 30%, up 1%, in 1 year?", read_as)["answer"]

    assert "rests on age" in answer
    assert not [secret for secret in ("276", "7%", "8%", "28,271") if secret in answer]


def test_a_sum_whose_scale_was_not_read_is_sent_back():
    outcome = answered(FULL, "Earning 9 peti?", asking("what_if", to(INCOME, "9 peti")))

    assert ("needs its scale" in outcome["faults"][0], outcome["workers"]) == (True, [])
