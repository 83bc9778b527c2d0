"""Thirty questions that a model wrote and labelled without sight of the code.

`asks` is the correct reading, and `says` what a look-up must tell. The code's author, a model, added both.
"""

import json
import re
from pathlib import Path

import pytest

from loandesk.agents.questions.responder import NOT_UNDERSTOOD
from tests.support.questions_cases import STRETCHED, answered, reviewed

_LINES = (Path(__file__).parents[1] / "data/case_questions.jsonl").read_text("utf-8").splitlines()
ROWS = [json.loads(line) for line in _LINES]
CASE = reviewed(STRETCHED | {"stable_income_years": 6})


def is_right(row, answer):
    """An amount may be given in whole units."""
    if not row["answerable"]:
        return answer.startswith("I can't answer")
    given = [float(each.replace(",", "")) for each in re.findall(r"[0-9][0-9,]*(?:\.[0-9]+)?", answer)]
    has_figures = all(
        any(abs(each - wanted) <= (1 if wanted > 1000 else 0.01) for each in given)
        for wanted in row["figures"]
    )
    return has_figures and all(words in answer for words in row["says"])


def test_rules_answer_rightly_or_decline():
    answers = [(row, answered(CASE, row["text"])["answer"]) for row in ROWS]

    given = [is_right(row, answer) for row, answer in answers if answer != NOT_UNDERSTOOD]

    assert given == [True, True]


@pytest.mark.parametrize("row", ROWS, ids=[row["text"][:40] for row in ROWS])
def test_a_correct_reading_is_never_overruled(row):
    outcome = answered(CASE, row["text"], *row["asks"])

    assert outcome["faults"] == []
    assert is_right(row, outcome["answer"]), outcome["answer"]
