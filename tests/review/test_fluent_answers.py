"""Forty correct answers, written without sight of the checks, are accepted first time."""

import json
from pathlib import Path

import pytest

from tests.support.review_script import ADVICE, INTAKE, POLICY, sensible

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/fluent_answers.jsonl").read_text("utf-8").splitlines()
]
AGENTS = {INTAKE: "case_intake", POLICY: "risk_policy_checker", ADVICE: "lending_decision"}
REVIEWERS = {
    "financial risk reviewer": "financial_risk",
    "fraud reviewer": "fraud",
    "the deal": "deal_structure",
}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def agent_of(asked):
    return AGENTS.get(asked.shape) or next(name for words, name in REVIEWERS.items() if words in asked.system)


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_fluent_answer_is_accepted_first_time(model_desk, model, case):
    model.script = lambda asked: case["answers"].get(agent_of(asked)) or sensible(asked)

    review = model_desk.review(case["record"], panel=True)

    for agent in case["answers"]:
        [step] = model_desk.steps(review, agent)
        assert (agent, step["output"]["source"], len(step["model_calls"])) == (agent, "model", 1)
