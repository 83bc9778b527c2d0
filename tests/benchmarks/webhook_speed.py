"""What a webhook costs the reviews, whether its receiver answers at once or never."""

import statistics
import threading

from tests.support.processes import wait_until
from tests.support.receiver import Receiver
from tests.support.review_script import sensible

_REVIEWS, _ROUNDS, _SLOTS = 300, 3, 32
_RECEIVERS = ("none", "quick", "hanging")


def measure(rig):
    rig.model.script = sensible
    rounds = [[_reviews_a_second(rig, kind) for kind in _RECEIVERS] for _ in range(_ROUNDS)]
    rates = dict(zip(_RECEIVERS, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    return {
        kind: {"reviews_a_second": round(rate, 1), "ratio": round(rate / rates["none"], 2)}
        for kind, rate in rates.items()
    }


def _reviews_a_second(rig, kind):
    let_go = threading.Event()
    with Receiver() as receiver, rig.desk(webhook_hosts=None if kind == "none" else receiver.host) as desk:
        receiver.answer = lambda received: (kind == "quick" or let_go.wait()) and 204
        if kind != "none":
            desk.api.post("/webhooks", json={"url": receiver.url}).raise_for_status()
        for _ in range(_REVIEWS):
            desk.submit()
        with rig.worker(desk, _SLOTS):
            still_open = "SELECT 1 FROM jobs WHERE finished_at IS NULL LIMIT 1"
            wait_until(lambda: not desk.sql(still_open), "the backlog", 600, every_s=0.5)
            if kind != "none":
                receiver.at("/", _REVIEWS if kind == "quick" else 1)
        let_go.set()
        [(took,)] = desk.sql("SELECT max(finished_at) - min(finished_at) FROM jobs")
    return (_REVIEWS - 1) / took.total_seconds()
