"""Waiting for a job's end."""

import asyncio
from types import SimpleNamespace

from loandesk.broker.live import LiveFeed, Progress
from loandesk.web.watching import Watchers


def test_a_job_that_ends_just_before_the_wait_begins_is_not_waited_for():
    live = LiveFeed()
    read_too_early = SimpleNamespace(job_id="J1", ended=False)
    live.send("J1", Progress(ended=True))

    waiting = Watchers(SimpleNamespace(live=live)).until_ended(read_too_early, 3600, lambda: "read again")

    assert asyncio.run(asyncio.wait_for(waiting, 30)) == "read again"


def test_only_ends_are_remembered_and_only_the_latest():
    live = LiveFeed()
    for number in range(1001):
        live.send(str(number), Progress(ended=True))
    live.send("running", Progress(ended=False))

    assert [live.has_just_ended(id_) for id_ in ("0", "1", "1000", "running")] == [False, True, True, False]
