"""Thirty questions that a model wrote and labelled without sight of the code.

`asks` is the correct reading, and `says` what a look-up must tell. The code's author, a model, added both.
"""

import json

import pytest

from loandesk.agents.questions.responder import NOT_UNDERSTOOD
from tests.support.blind_sets import CASE_QUESTIONS, answers_rightly, asked_about
from tests.support.questions_cases import RulesRun, answered


def test_rules_answer_rightly_or_decline():
    answers = [(row, answered(asked_about(), row["text"])["answer"]) for row in CASE_QUESTIONS]

    given = [answers_rightly(row, answer) for row, answer in answers if answer != NOT_UNDERSTOOD]

    assert given == [True, True]


@pytest.mark.parametrize("row", CASE_QUESTIONS, ids=[row["text"][:40] for row in CASE_QUESTIONS])
def test_a_correct_reading_is_never_overruled(row):
    outcome = answered(asked_about(), row["text"], *row["asks"])

    assert outcome["faults"] == []
    assert answers_rightly(row, outcome["answer"]), outcome["answer"]


def test_each_example_in_the_prompt_is_a_reading_that_code_follows():
    prompt = RulesRun().prompts["question_reader"].body
    examples = [block.split("\n") for block in prompt.partition("Examples:\n\n")[2].split("\n\n")[:-1]]

    faults = [answered(asked_about(), text, *json.loads(reply)["asks"])["faults"] for text, reply in examples]

    assert faults == [[]] * prompt.count('{"asks":[{')
