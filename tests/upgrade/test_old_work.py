"""After an upgrade, the work that a release left goes on as it would have under that release."""

import re
from copy import deepcopy

import pytest

from tests.support.questions_script import READING
from tests.upgrade import probes
from tests.upgrade.answers import but_for_currencies, no_longer_said, without
from tests.upgrade.installation import working
from tests.upgrade.releases import read

FIRST_RELEASE = "f664d48"
BOUGHT_FOR_QUESTIONS = ("Route", "tools", "CaseAnswer", READING)


@pytest.fixture(scope="module")
def upgraded(site):
    with working(*site) as desk:
        yield desk


@pytest.fixture(scope="module", autouse=True)
def finished(upgraded, held):
    """Before any test, so that the model has been asked for nothing else."""
    return probes.finish_open_jobs(upgraded, held)


@pytest.fixture(scope="module")
def went_on(kept):
    return read(kept / "went_on.json")


@pytest.fixture(autouse=True)
def old_chains_hold_afterwards(upgraded, held):
    yield
    upgraded.cli("audit", "verify", "--head", held["heads"]["model-panel"])


def without_wording_and_cost(question):
    """A question now takes one call, and code words its answer. The figures and the workers must stay."""
    figures = re.findall(r"INR [0-9,]+[0-9](?:\.[0-9]+)?|would meet the \w+ tier", question["answer"])
    return without(question, "answer", "cost") | {"says": dict.fromkeys(figures, True)}


def comparable(jobs):
    return {name: without_wording_and_cost(job) if "question" in name else job for name, job in jobs.items()}


def test_queued_and_half_run_jobs_end_as_they_would_have(finished, went_on, kept):
    jobs = deepcopy(went_on["finish_open_jobs"]["jobs"])
    if kept.parent.name == FIRST_RELEASE:  # it advised having made fewer late payments, which nobody can do
        assert "late payments 2 lower" in jobs["half-run"]["result"]["path_to_approval"].pop(0)["text"]

    assert no_longer_said(comparable(jobs), comparable(finished["jobs"])) == []


def test_no_stored_reply_is_bought_again(upgraded, held, finished, went_on):
    by_agent = upgraded.get(f"{held['open_jobs']['half-run']}/cost")["by_agent"]

    # Each open question is read afresh in one call, in place of all that the release bought for it.
    for_reviews = [each for each in went_on["finish_open_jobs"]["bought"] if each not in BOUGHT_FOR_QUESTIONS]
    assert finished["bought"] == sorted([*for_reviews, READING, READING])
    assert {agent: (cost["model_calls"], cost["unpriced_calls"]) for agent, cost in by_agent.items()} == {
        "case_intake": (1, 0),
        "risk_policy_checker": (1, 0),
        "lending_decision": (2, 1),  # the call that was in flight, and its repeat
    }


def test_an_applicant_finishes_an_old_intake_with_its_link_and_gets_a_review(upgraded, held, went_on):
    changes = no_longer_said(went_on["finish_intake"], probes.finish_intake(upgraded, held))

    assert but_for_currencies(changes) == []


def test_an_old_review_takes_a_new_decision(upgraded, held, went_on):
    assert no_longer_said(went_on["decide"], probes.decide(upgraded, held)) == []


def test_an_old_review_takes_a_new_question(upgraded, held, went_on):
    then, now = went_on["question"], probes.question(upgraded, held)

    assert no_longer_said(without_wording_and_cost(then), without_wording_and_cost(now)) == []
