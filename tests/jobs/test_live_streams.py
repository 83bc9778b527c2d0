"""A review, live."""

import contextlib
import socket
import threading

from tests.support.desk import events
from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.review_script import POLICY, except_for, sensible

PROSE = 'The "prime" checks\nall held, café and all. ' * 4


def test_steps_and_readable_text_arrive_while_the_model_is_still_writing(model_desk, model):
    watching, read = threading.Event(), threading.Event()
    slowly = Answer({"justification": PROSE, "policy_status": "met"}, between_tokens_s=0.02, before_end=read)
    model.script = except_for(POLICY, lambda asked: watching.wait(60) and slowly)
    review, text, seen = model_desk.submit(), "", []

    for name, _, data in events(model_desk.api, f"/reviews/{review['id']}/events"):
        watching.set()
        seen.append((name, data))
        if name == "token" and data["agent"] == "risk_policy_checker":
            assert data["offset"] == len(text)
            text += data["text"]
            if text.strip() == PROSE.strip():
                read.set()

    assert read.is_set()
    assert [data for name, data in seen if name == "step"] == model_desk.steps(review)
    assert seen[-1] == ("status", {"status": "completed"})


def test_a_reconnect_has_no_gap_and_no_repeat(model_desk, model):
    release = threading.Event()
    model.script = except_for(POLICY, lambda asked: release.wait(60) and sensible(asked))
    review, ids = model_desk.submit(), []
    path = f"/reviews/{review['id']}/events"

    for name, event_id, _ in events(model_desk.api, path):
        ids += [event_id] if name == "step" else []
        if len(ids) == 3:
            break
    release.set()
    later = events(model_desk.api, path, **{"Last-Event-ID": ids[-1]})
    ids += [event_id for name, event_id, _ in later if name == "step"]

    assert ids == [str(step["seq"]) for step in model_desk.steps(review)]


def test_500_open_streams_hold_no_thread_or_connection_that_others_need(model_desk, model):
    release = threading.Event()
    model.script = lambda asked: release.wait(120) and sensible(asked)
    review = model_desk.submit()
    wait_until(lambda: model.requests, "the first call")
    request = (
        f"GET /reviews/{review['id']}/events HTTP/1.1\r\nHost: desk\r\nConnection: close\r\n"
        f"Authorization: Bearer {model_desk.key()}\r\n\r\n"
    )
    with contextlib.ExitStack() as opened:
        streams = []
        for _ in range(500):
            connection = opened.enter_context(socket.create_connection(("127.0.0.1", model_desk.port), 60))
            connection.sendall(request.encode())
            streams.append(opened.enter_context(connection.makefile("rb")))
        assert all(b"200" in stream.readline() for stream in streams)

        assert model_desk.get(f"/reviews/{review['id']}")["status"] == "running"
        release.set()

        assert all(b'{"status": "completed"}' in stream.read() for stream in streams)
