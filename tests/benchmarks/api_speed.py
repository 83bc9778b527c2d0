"""Whether the API slows as reviews pile up, or as streams stay open."""

import contextlib
import socket
import statistics

from tests.benchmarks.growing import SIZES, add_copies, in_turn, settle
from tests.benchmarks.rig import median_s
from tests.benchmarks.scripts import after
from tests.support.browser import signed_in
from tests.support.desk import SAMPLES, sample

_ORIGINALS = 10
_REQUESTS = 200
_STREAMS = 500


def growth(rig):
    """Median milliseconds at each size. The two databases are asked in turn."""
    rig.model.script = after(0)
    with rig.desk() as small, rig.desk() as large:
        actions = [
            _actions(desk, _fill(rig, desk, size)) for desk, size in zip((small, large), SIZES, strict=True)
        ]
        return {name: in_turn([each[name] for each in actions], _REQUESTS) for name in actions[0]}


def streams(rig):
    """Polling with no event stream open and with 500, each on a review of its own, in turns."""
    with rig.desk() as desk:
        reviews, pairs = [desk.submit() for _ in range(_STREAMS)], []

        def poll_ms():
            return median_s(lambda: desk.get(f"/reviews/{reviews[0]['id']}"), _REQUESTS * 2) * 1000

        for _ in range(3):
            alone = poll_ms()
            with _streams_open(desk, reviews):
                pairs.append((alone, poll_ms()))
    alone, watched = (statistics.median(times) for times in zip(*pairs, strict=True))
    return {"poll_ms": [round(alone, 2), round(watched, 2)], "ratio": round(watched / alone, 2)}


@contextlib.contextmanager
def _streams_open(desk, reviews):
    headers = f"Host: desk\r\nAuthorization: Bearer {desk.key()}\r\n\r\n"
    with contextlib.ExitStack() as opened:
        for review in reviews:
            stream = opened.enter_context(socket.create_connection(("127.0.0.1", desk.port)))
            stream.sendall(f"GET /reviews/{review['id']}/events HTTP/1.1\r\n{headers}".encode())
            assert b" 200 " in stream.recv(100)
        yield


def _actions(desk, review):
    browser = signed_in(desk, "admin")
    assert "/console/reviews/" in browser.get("/console").text
    return {
        "poll": lambda: desk.get(f"/reviews/{review['id']}"),
        "list": lambda: desk.get("/reviews"),
        "list_awaiting_decision": lambda: desk.get("/reviews", awaiting_decision=True),
        "dashboard": lambda: browser.get("/console").raise_for_status(),
        "metrics": lambda: desk.api.get("/metrics").raise_for_status(),
        "post": desk.submit,
    }


def _fill(rig, desk, size):
    """Copies real reviews, with their applicants, steps and ledger rows, under other ids."""
    with rig.worker(desk, 4):
        for number in range(_ORIGINALS):
            review = desk.review(sample(list(SAMPLES)[number % len(SAMPLES)]))
    job = "lpad(to_hex(copy), 12, '0') || right({}, 20)".format
    applicant = "{} || '-' || copy".format
    earlier = "updated_at - copy * interval '1 minute'"
    changed = {
        "applicants": {
            "id": applicant("id"),
            "latest_review_id": job("latest_review_id"),
            "updated_at": earlier,
        },
        "cases": {"id": applicant("id"), "number": "number + copy"},
        "jobs": {"id": job("id"), "applicant_id": applicant("applicant_id")},
        "steps": {"job_id": job("job_id")},
        "model_calls": {"job_id": job("job_id")},
    }
    for table, values in changed.items():
        add_copies(desk, table, f"generate_series(1, {size // _ORIGINALS - 1}) AS copy", values)
    desk.sql(f"UPDATE counters SET value = value * {size // _ORIGINALS} WHERE name = 'cases'")
    settle(desk)
    assert desk.sql("SELECT count(*) FROM jobs") == [(size,)]
    return review
