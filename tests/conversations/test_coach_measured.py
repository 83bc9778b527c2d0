"""Thirty questions that a model wrote without sight of the code. `articles` are those that answer each."""

import pytest

from loandesk.agents.coach.graph import answer
from tests.support.blind_sets import COACH_QUESTIONS
from tests.support.coach_script import HARMLESS, ask, coaching
from tests.support.questions_cases import RulesRun


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def ids(listed):
    return [each["id"] for each in listed]


def test_rules_answer_on_the_subject_or_decline():
    cited = [(row, ids(answer(RulesRun(), row["text"])["sources"])) for row in COACH_QUESTIONS]

    assert [row["text"] for row, names in cited if not set(names) <= set(row["articles"])] == []
    assert sum(bool(names) for _, names in cited) >= 8


def test_a_model_that_chooses_rightly_is_never_overruled(model_desk, model):
    for row in COACH_QUESTIONS:
        chosen = row["articles"][:1]
        model.script = coaching(intent="debt" if chosen else "off_topic", cited=chosen)

        question = ask(model_desk.api, row["text"])

        assert (ids(question["sources"]), question["mode"]) == (chosen, "model"), row["text"]
        assert (HARMLESS in question["answer"]) == bool(chosen)
