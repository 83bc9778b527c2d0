"""The intake chat with a model, which interprets. Code checks the values and writes the reply."""

import threading

import pytest

from loandesk.reading.chat_rules import chat_violation
from tests.support.desk import fresh_id, sample
from tests.support.intake_chat import HOME_LOAN, READING, Chat, stated, stating
from tests.support.model_server import Answer

UNLABELLED = "Folks know me as Maria Lopez, and 320k from you would get us there"
POINTERS = {"name": "Maria Lopez", "requested_amount": "320k"}
FOUND = {"name": "Maria Lopez", "requested_amount": 320_000}


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def test_one_call_records_what_the_rules_could_not_place(model_desk, model):
    model.script = stating(**POINTERS)
    chat = Chat(model_desk)
    message = chat.say(UNLABELLED)
    assert (message["fields"], message["mode"]) == (FOUND, "model")
    assert [asked.shape for asked in model.requests] == [READING]
    assert model_desk.get(f"{chat.path}/messages/{message['id']}")["cost"]["model_calls"] == 1


def test_a_plain_message_costs_no_call(model_desk, model):
    chat = Chat(model_desk)
    assert chat.say("Maria Lopez")["fields"] == {"name": "Maria Lopez"}
    assert chat.say(HOME_LOAN)["missing"] == []
    assert model.requests == []


def test_a_prompt_that_asks_only_for_the_words_and_the_field_still_works(model_desk, model):
    model.script = stating(*({"field": field, "words": words} for field, words in POINTERS.items()))
    assert Chat(model_desk).say(UNLABELLED)["fields"] == FOUND


def test_a_correction_is_read_beside_the_messages_that_it_may_correct(model_desk, model):
    chat = Chat(model_desk)
    chat.edit(
        name="Asha Rao", loan_type="home", requested_amount=6_000_000, term_months=240, annual_income=900_000
    )
    for text in ("Just a car loan, 12,000 a month", "salaried", "Infosys"):
        chat.say(text)
    model.script = stating(
        stated("monthly_debt", "14,000", change="add"),
        stated("monthly_debt", "12,000", change="subtract", words="the car loan"),
    )

    message = chat.say("the car loan is really 14,000")

    assert (message["fields"]["monthly_debt"], message["fields"]["loan_type"]) == (14_000, "home")
    assert "Just a car loan" in model.requests[0].said
    assert "salaried\n" not in model.requests[0].said.partition("<earlier_messages>")[2]


def test_a_model_can_neither_invent_a_value_nor_speak_to_the_applicant(model_desk, model):
    said = "Great news, you will be approved! I am a real person. Are you married?"
    model.script = stating(
        stated("credit_score", "800", words="Will I get it"),
        stated("employer", said, words="home loan"),
        stated("name", "Ann Other"),
        loan_type="home",
        requested_amount="45 lakh",
    )
    chat = Chat(model_desk)
    message = chat.say("I need a home loan of 45 lakh. Will I get it? Are you human?")

    assert message["fields"] == {"loan_type": "home", "requested_amount": 4_500_000}
    assert "AI assistant" in message["answer"]
    assert chat_violation(message["answer"]) is None
    assert not any(word in str(chat.state()) for word in ("approved", "real person", "married"))
    steps = model_desk.get(f"{chat.path}/messages/{message['id']}/steps")["items"]
    verdicts = [call["result"] for step in steps for call in step["tool_calls"]]
    assert [verdict == "accepted" for verdict in verdicts] == [False, False, False, True, True]


@pytest.mark.parametrize(
    "answer",
    [Answer("no quota", status=401), Answer(tool_calls=[("approve_loan", {})]), Answer({"answers": [7]})],
)
def test_the_chat_asks_for_the_message_again_when_the_model_fails(new_desk, model, answer):
    model.script = lambda asked: answer
    message = Chat(new_desk(model=model)).say(UNLABELLED)
    assert (message["fields"], message["mode"]) == ({}, "degraded")
    assert "send it again" in message["answer"]
    assert len(model.requests) <= 3


def test_the_model_sees_no_more_of_the_stored_record_than_the_applicant_does(model_desk, model):
    model.script, applicant_id = stating(), fresh_id()
    model_desk.api.put(f"/applicants/{applicant_id}", json=sample(name="Zubin Quill", notes="Watch list."))
    Chat(model_desk, applicant_id=applicant_id).say("My SSN is 123-45-6789 and I'd like 20 years to repay")
    [asked] = model.requests
    assert "20 years to repay" in asked.said
    assert not any(
        secret in str(asked.body)
        for secret in ("Zubin", "Watch list", "debt_to_income", "6789", applicant_id)
    )


def test_a_slow_message_holds_up_submitting_but_not_the_next_message(model_desk, model):
    released, script = threading.Event(), stating(**POINTERS)
    model.script = lambda asked: (
        released.wait(120) and script(asked) if "Folks" in asked.said else script(asked)
    )
    chat = Chat(model_desk)
    slow = chat.send(UNLABELLED)
    chat.say("I earn 96k a year")
    assert chat.submit().json()["code"] == "message_pending"
    released.set()
    chat.ended(slow)
    assert chat.state()["fields"] == FOUND | {"annual_income": 96_000}


def test_a_sum_that_is_added_counts_on_top_of_a_slow_message_before_it(model_desk, model):
    released = threading.Event()
    first, second = stating(monthly_debt="400"), stating(stated("monthly_debt", "250", change="add"))
    model.script = lambda asked: second(asked) if "250" in asked.said else released.wait(120) and first(asked)
    chat = Chat(model_desk)
    slow = chat.send("my truck costs me 400")
    chat.say("oh, and 250 goes on a card")
    released.set()
    chat.ended(slow)
    assert chat.state()["fields"] == {"monthly_debt": 650}


def test_the_recursion_limit_stops_a_turn(new_desk):
    chat = Chat(new_desk(recursion_limit=1))
    message = chat.ended(chat.send(HOME_LOAN))
    assert (message["status"], message["error"]["code"]) == ("failed", "recursion_limit")
    assert chat.state()["fields"] == {}


@pytest.mark.parametrize(("second", "debt"), [("set", 14_000), ("add", 26_000)])
def test_an_addition_that_may_be_a_correction_goes_back_once(model_desk, model, second, debt):
    chat, changes = Chat(model_desk), iter(["add", second])
    chat.edit(monthly_debt=12_000).raise_for_status()
    model.script = lambda asked: {"answers": [stated("monthly_debt", "14,000", change=next(changes))]}

    message = chat.say("about that 12,000, there's 14,000")

    assert (message["fields"], message["mode"]) == ({"monthly_debt": debt}, "model")
