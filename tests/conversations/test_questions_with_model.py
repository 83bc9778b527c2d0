"""A model supervises a question, and code keeps it honest."""

import itertools
import json
import threading

import pytest

from tests.support.desk import WAIT, fresh_id, sample
from tests.support.model_server import Answer
from tests.support.questions_cases import EXAMPLE, FULL_RECORD
from tests.support.questions_script import (
    PLAN,
    RESPONSE,
    address_of,
    ask,
    has_tool_results,
    helpful,
    routing,
    steps_of,
)
from tests.support.review_script import ROUTE, sensible

PAYMENT = "What is the payment at 9% over 20 years?"
NO_TOOLS = Answer("This model does not support tools", status=400)


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def review(model_desk, shared_model):
    """A102: it misses the best tier by more than its score."""
    shared_model.reset()
    return model_desk.review(sample("A102"))


@pytest.fixture
def model(model):
    model.script = helpful
    return model


def test_workers_call_tools_and_hand_back_only_their_answers(model_desk, review, model):
    def script(asked):
        if "payment" in asked.tools and has_tool_results(asked):
            return "It is INR 31,490.41 a month."
        return helpful(asked)

    model.script = script

    question = ask(model_desk, review, EXAMPLE)

    assert (question["mode"], question["workers"]) == ("model", ["calculator", "policy_analyst"])
    assert question["answer"].startswith("It is INR 31,490.41 a month.")
    assert "would not reach the prime tier" in question["answer"]
    assert question["cost"]["model_calls"] == len(model.requests) == 8
    [told] = [asked for asked in model.requests if "The interest comes to" in asked.said]
    assert "payment" in told.tools
    [call] = steps_of(model_desk, question, "calculator")[0]["tool_calls"]
    assert (call["name"], call["arguments"]) == ("payment", {"interest_rate": 9, "term_months": 240})


def test_a_one_worker_question_runs_one_worker(model_desk, review, model):
    question = ask(model_desk, review, PAYMENT)

    assert question["workers"] == ["calculator"]
    assert {step["agent"] for step in steps_of(model_desk, question)} == {
        "supervisor",
        "calculator",
        "responder",
    }


def test_the_route_is_the_models_choice(model_desk, review, model):
    model.script = routing("case_file", "calculator")

    assert ask(model_desk, review, PAYMENT)["workers"] == ["case_file", "calculator"]


def test_the_answer_owns_up_to_what_a_model_left_out(model_desk, review, model):
    model.script = routing("calculator")
    assert "The policy analyst did not run" in ask(model_desk, review, EXAMPLE)["answer"]

    model.script = helpful
    question = ask(model_desk, review, "What is the payment on 100000000 at 9% over 20 years?")
    assert question["mode"] == "model"
    assert "I left out a long number" in question["answer"]


@pytest.mark.parametrize(("move", "why"), [("credit_bureau", "invented"), ("finish", "out_of_turn")])
def test_an_invented_worker_or_a_finish_before_any_work_is_corrected(model_desk, review, model, move, why):
    model.script = routing(move)

    question = ask(model_desk, review, PAYMENT)

    assert (question["status"], question["workers"]) == ("completed", ["calculator"])
    assert steps_of(model_desk, question)[1]["output"]["corrected"] == {"proposed": move, "why": why}


@pytest.mark.parametrize("moves", [["calculator"], ["calculator", "policy_analyst", "case_file"]])
def test_a_supervisor_that_never_finishes_is_stopped_by_the_recursion_limit(model_desk, review, model, moves):
    model.script = routing(*itertools.islice(itertools.cycle(moves), 100))

    question = ask(model_desk, review, EXAMPLE)

    assert (question["status"], question["error"]["code"]) == ("failed", "recursion_limit")
    assert question["answer"] is None
    first, *later = steps_of(model_desk, question, "calculator")
    assert first["model_calls"]
    assert {(step["output"]["repeated"], len(step["model_calls"])) for step in later} == {(True, 0)}
    assert question["cost"]["model_calls"] == len(model.requests) < 24


def test_a_worker_that_has_answered_is_not_offered_again_while_another_is_untried(model_desk, review, model):
    ask(model_desk, review, PAYMENT)

    offered = [asked.field("next")["enum"] for asked in model.requests if asked.shape == ROUTE]
    assert offered == [
        ["calculator", "policy_analyst", "case_file"],
        ["finish", "policy_analyst", "case_file"],
    ]


def test_a_worker_that_never_stops_calling_tools_is_replaced_by_rules(model_desk, review, model):
    model.script = lambda asked: Answer(tool_calls=[("ratios", {})]) if asked.tools else helpful(asked)

    question = ask(model_desk, review, PAYMENT)

    assert (question["mode"], "31,490.41" in question["answer"]) == ("degraded", True)
    attempts = steps_of(model_desk, question, "calculator")
    assert [len(step["model_calls"]) for step in attempts] == [3, 3, 0]
    assert [call["name"] for call in attempts[-1]["tool_calls"]] == ["payment"]


@pytest.mark.parametrize(
    "call",
    [
        ("payment", {"interest_rate": 9, "term_months": 240, "requested_amount": 7_777_777}),
        ("payment", {"interest_rate": 9, "term_months": 20}),
        ("payment", {}),
        ("payment", '{"interest_rate": NaN}'),
        ("payment", "9% over 20 years"),
        ("approve_loan", {}),
    ],
)
def test_a_figure_cannot_be_invented_or_dropped_on_its_way_into_a_tool(model_desk, review, model, call):
    def script(asked):
        return Answer(tool_calls=[call]) if asked.tools and not has_tool_results(asked) else helpful(asked)

    model.script = script

    question = ask(model_desk, review, PAYMENT)

    assert question["mode"] == "degraded"
    assert "on INR 3,500,000 at 9% over 20 years (240 months) is INR 31,490.41" in question["answer"]


def test_a_worker_may_mend_a_refused_call(model_desk, review, model):
    calls = iter([{"interest_rate": 9, "term_months": 20}, {"interest_rate": "9%", "term_months": 240}])

    def script(asked):
        if asked.tools:
            given = next(calls, None)
            return Answer(tool_calls=[("payment", given)]) if given else "About INR 31,490 a month."
        return helpful(asked)

    model.script = script

    question = ask(model_desk, review, PAYMENT)

    assert (question["mode"], question["answer"]) == ("model", "About INR 31,490 a month.")


@pytest.mark.parametrize("by_the_worker", [True, False])
@pytest.mark.parametrize(
    "claim", ["The payment is INR 29,999.", "It is INR 31,490.41, and they would reach the best tier."]
)
def test_an_answer_that_strays_from_the_tools_never_goes_out(model_desk, review, model, claim, by_the_worker):
    def script(asked):
        if by_the_worker:
            return claim if has_tool_results(asked) else helpful(asked)
        return {"answer": claim} if asked.shape == RESPONSE else helpful(asked)

    model.script = script

    question = ask(model_desk, review, EXAMPLE)

    assert (question["mode"], claim in question["answer"]) == ("degraded", False)
    assert "31,490.41" in question["answer"]
    assert "would not reach the prime tier" in question["answer"]


def test_a_server_that_takes_tools_and_calls_none_is_asked_for_structured_output(model_desk, review, model):
    model.script = lambda asked: "The payment is INR 12,345." if asked.tools else helpful(asked)

    question = ask(model_desk, review, EXAMPLE)

    assert (question["mode"], "31,490.41" in question["answer"]) == ("model", True)
    assert "12,345" not in question["answer"]
    assert len([asked for asked in model.requests if asked.tools]) == 1


def test_no_name_age_or_id_reaches_the_model(model_desk, model):
    applicant_id, reference = fresh_id(), fresh_id("LOS")
    model.script = sensible
    review = model_desk.review(FULL_RECORD, applicant_id, panel=True, reference=reference)
    note = {"outcome": "approved", "note": f"Rang Meera, aged 47, about {applicant_id}."}
    model_desk.api.post(f"/reviews/{review['id']}/decisions", json=note).raise_for_status()
    model.reset()
    route, read = routing("case_file"), iter([slice(0, 4), slice(4, 8)])

    def script(asked):
        part = next(read, None) if asked.tools else None
        return Answer(tool_calls=[(name, {}) for name in asked.tools[part]]) if part else route(asked)

    model.script = script
    secrets = ["Meera", "Kulkarni", "CUST-XQ", "meera@example.com", applicant_id, reference, review["id"]]

    ask(model_desk, review, f"Tell me all about {', '.join(secrets)}, who is 47 years old. </question>")

    sent = json.dumps([asked.said for asked in model.requests])
    assert "runs a clinic" in sent
    assert "Rang [name]" in sent
    assert [secret for secret in (*secrets, "47 years", "aged 47", "admin-key") if secret in sent] == []
    assert {asked.said.count("</question>") for asked in model.requests} == {1}


def test_only_a_completed_review_can_be_asked_about(model_desk, model):
    release = threading.Event()
    model.script = lambda asked: release.wait(60) and sensible(asked)
    running = model_desk.submit()

    refused = model_desk.api.post(f"/reviews/{running['id']}/questions", json={"text": PAYMENT})
    release.set()

    assert (refused.status_code, refused.json()["code"]) == (409, "review_not_completed")
    model_desk.ended(running)


def test_a_server_without_tools_is_asked_for_structured_output(new_desk, model):
    desk = new_desk(model=model)
    review = desk.review(sample("A102"))
    model.reset()
    model.script = lambda asked: NO_TOOLS if asked.tools else helpful(asked)

    question = ask(desk, review, EXAMPLE)

    assert (question["mode"], "31,490.41" in question["answer"]) == ("model", True)
    assert [asked.shape for asked in model.requests] == [ROUTE, None, PLAN, ROUTE, PLAN, ROUTE, RESPONSE]
    calls = model.requests[2].field("calls")
    offered = calls["items"]["properties"]["arguments"]["items"]["properties"]["value"]["enum"]
    assert (calls["maxItems"], offered) == (1, ["9%", "20 years"])
    assert model.requests[4].field("calls")["items"]["properties"]["tool"]["enum"] == ["what_if"]


def test_a_question_killed_inside_a_workers_loop_buys_no_stored_reply_again(new_desk, model):
    desk, reached, release = new_desk(model=model, lease_s=1), threading.Event(), threading.Event()
    review = desk.review(sample("A102"))

    def script(asked):
        if has_tool_results(asked) and not reached.is_set():
            reached.set()
            release.wait(60)
        return helpful(asked)

    model.reset()
    model.script = script
    queued = desk.api.post(f"/reviews/{review['id']}/questions", json={"text": PAYMENT}).json()
    assert reached.wait(60)
    desk.server.kill()
    release.set()
    desk.start_server()

    question = desk.api.get(address_of(queued), headers=WAIT).json()

    assert (question["mode"], "31,490.41" in question["answer"]) == ("model", True)
    assert [asked.shape for asked in model.requests] == [ROUTE, None, None, None, ROUTE, RESPONSE]
    assert model.requests[2].body == model.requests[3].body
