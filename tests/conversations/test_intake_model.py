"""The intake chat with a model, which may point at the person's words and do nothing else."""

import threading

import pytest

from loandesk.reading.chat_rules import chat_violation
from tests.support.desk import fresh_id, sample
from tests.support.intake_chat import HOME_LOAN, Chat, pointing_at
from tests.support.model_server import Answer

UNLABELLED = "Folks know me as Maria Lopez, and 320k from you would get us there"
POINTERS = {"name": "Maria Lopez", "requested_amount": "320k"}
FOUND = {"name": "Maria Lopez", "requested_amount": 320_000}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def test_one_tool_call_records_what_the_rules_could_not_place(model_desk, model):
    model.script = pointing_at(**POINTERS)
    chat = Chat(model_desk)
    message = chat.say(UNLABELLED)
    assert (message["fields"], message["mode"]) == (FOUND, "model")
    assert [asked.tools for asked in model.requests] == [["record_answers"]]
    assert model_desk.get(f"{chat.path}/messages/{message['id']}")["cost"]["model_calls"] == 1


def test_a_bare_answer_costs_no_call(model_desk, model):
    assert Chat(model_desk).say("Maria Lopez")["fields"] == {"name": "Maria Lopez"}
    assert model.requests == []


def test_a_server_that_refuses_tools_is_asked_for_structured_output_from_then_on(new_desk, model):
    structured = pointing_at(**POINTERS)
    model.script = lambda asked: (
        Answer("no support for tools", status=400) if asked.tools else structured(asked)
    )
    desk = new_desk(model=model)
    messages = [Chat(desk).say(UNLABELLED) for _ in range(2)]
    assert [(message["fields"], message["mode"]) for message in messages] == [(FOUND, "model")] * 2
    assert [asked.shape for asked in model.requests] == [None, "IntakeAnswers", "IntakeAnswers"]


def test_a_server_that_silently_makes_no_call_is_asked_for_structured_output(model_desk, model):
    structured = pointing_at(**POINTERS)
    model.script = lambda asked: "Nice to meet you!" if asked.tools else structured(asked)
    assert Chat(model_desk).say(UNLABELLED)["fields"] == FOUND
    assert len(model.requests) == 2


def test_a_model_can_neither_invent_a_value_nor_speak_to_the_applicant(model_desk, model):
    said = "Great news, you will be approved! I am a real person. Are you married?"
    model.script = pointing_at(
        said, credit_score="800", annual_income="45 lakh", employer=said, name="Ann Other"
    )
    chat = Chat(model_desk)
    message = chat.say("I need a home loan of 45 lakh. Will I get it? Are you human?")

    assert message["fields"] == {"loan_type": "home", "requested_amount": 4_500_000}
    assert "AI assistant" in message["answer"]
    assert chat_violation(message["answer"]) is None
    assert not any(word in str(chat.state()) for word in ("approved", "real person", "married"))
    steps = model_desk.get(f"{chat.path}/messages/{message['id']}/steps")["items"]
    verdicts = [call["result"] for step in steps for call in step["tool_calls"]]
    assert len(verdicts) == 4
    assert "accepted" not in verdicts


@pytest.mark.parametrize(
    "answer",
    [Answer("no quota", status=401), Answer(tool_calls=[("approve_loan", {})]), Answer({"answers": [7]})],
)
def test_the_rules_answer_when_the_model_fails(new_desk, model, answer):
    model.script = lambda asked: answer
    message = Chat(new_desk(model=model)).say(HOME_LOAN)
    assert (message["missing"], message["mode"]) == ([], "degraded")
    assert len(model.requests) <= 3


def test_the_model_sees_the_message_and_nothing_of_the_stored_record(model_desk, model):
    model.script, applicant_id = pointing_at(), fresh_id()
    model_desk.api.put(f"/applicants/{applicant_id}", json=sample(name="Zubin Quill", notes="Watch list."))
    Chat(model_desk, applicant_id=applicant_id).say("My SSN is 123-45-6789 and I'd like 20 years to repay")
    [asked] = model.requests
    assert "20 years to repay" in asked.said
    assert not any(
        secret in str(asked.body) for secret in ("Zubin", "Watch list", "780", "6789", applicant_id)
    )


def test_a_slow_message_holds_up_submitting_but_not_the_next_message(model_desk, model):
    released, script = threading.Event(), pointing_at(**POINTERS)
    model.script = lambda asked: (
        released.wait(120) and script(asked) if "Folks" in asked.said else script(asked)
    )
    chat = Chat(model_desk)
    slow = chat.send(UNLABELLED)
    chat.say("I earn 96k a year at my job")
    assert chat.submit().json()["code"] == "message_pending"
    released.set()
    chat.ended(slow)
    assert chat.state()["fields"] == FOUND | {"annual_income": 96_000}


def test_the_recursion_limit_stops_a_turn(new_desk):
    chat = Chat(new_desk(recursion_limit=1))
    message = chat.ended(chat.send(HOME_LOAN))
    assert (message["status"], message["error"]["code"]) == ("failed", "recursion_limit")
    assert chat.state()["fields"] == {}
