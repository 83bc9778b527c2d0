"""Someone who is waiting gets the fallback in time, however long the model takes."""

import threading

import pytest

from loandesk.settings import Settings
from tests.support import coach_script, questions_script
from tests.support.desk import sample
from tests.support.intake_chat import Chat


def test_every_conversation_falls_back_while_the_model_is_still_hanging(new_desk, model):
    desk, released = new_desk(model=model, reply_within_s=1, model_timeout_s=3600), threading.Event()
    review, working = desk.review(sample()), model.script
    model.script = lambda asked: released.wait(120) and working(asked)
    try:
        jobs = [
            Chat(desk).say("Folks know me as Maria Lopez"),
            coach_script.ask(desk.api),
            questions_script.ask(desk, review, "Suppose that the moon were nearer?"),
        ]
        assert [(job["status"], job["mode"]) for job in jobs] == [("completed", "degraded")] * 3
    finally:
        released.set()
    assert desk.review(sample())["mode"] == "model"  # a reply that was cut short is no outage


@pytest.mark.parametrize(
    ("given", "seconds"),
    [({}, 30), ({"model_timeout_s": 10}, 30), ({"model_timeout_s": 600}, 600), ({"reply_within_s": 5}, 5)],
)
def test_the_wait_is_thirty_seconds_unless_the_operator_expects_a_slow_model(given, seconds):
    assert Settings(**given).longest_wait_for_reply_s == seconds
