import json
from pathlib import Path
from typing import get_args

import pytest

from loandesk.domain.conversations.coach import Intent
from loandesk.reading.intents import classify_intent

# Model-written and model-labelled.
QUESTIONS = (Path(__file__).parents[1] / "data/questions.jsonl").read_text().splitlines()


@pytest.mark.parametrize("intent", get_args(Intent))
def test_at_least_three_in_four_questions_of_each_intent_are_recognised(intent):
    texts = [question["text"] for question in map(json.loads, QUESTIONS) if question["intent"] == intent]
    assert sum(classify_intent(text) == intent for text in texts) / len(texts) >= 0.75


@pytest.mark.parametrize(
    "text",
    [
        "Which lender should I use for my mortgage?",
        "Best index fund for retirement?",
        "A good budgeting app?",
        "Should I buy Zentrova?",
    ],
)
def test_asking_which_product_to_choose_is_advice_seeking_whatever_the_topic(text):
    assert classify_intent(text) == "advice_seeking"


def test_asking_which_of_ones_own_loans_to_repay_is_about_debt():
    assert classify_intent("Which loan do I pay off first?") == "debt"


def test_asking_for_a_product_that_has_nothing_to_do_with_money_is_off_topic():
    assert classify_intent("What is the best app for chess?") == "off_topic"


def test_household_matters_are_spending_only_when_money_comes_into_it():
    assert classify_intent("What do you cook for dinner?") == "off_topic"
    assert classify_intent("What do you cook for dinner on $4?") == "spending"


@pytest.mark.parametrize(
    "text", ["Where do you spend your free time?", "Can I freeze beef stock?", "Do I owe her an apology?"]
)
def test_a_money_word_in_another_sense_is_off_topic(text):
    assert classify_intent(text) == "off_topic"


def test_talk_of_a_forum_is_off_topic_even_when_it_names_a_topic():
    assert classify_intent("Could the mods add a student loan guide?") == "off_topic"


def test_case_spacing_and_quotation_marks_make_no_difference():
    assert classify_intent("WHAT’S  THE BEST\n“CREDIT CARD”?") == "advice_seeking"


@pytest.mark.parametrize("text", ["", " \n", "???", "你好"])
def test_text_without_known_words_is_off_topic(text):
    assert classify_intent(text) == "off_topic"
