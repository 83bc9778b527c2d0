"""A busy worker's threads share one core, and are freed when the work ends."""

import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from loandesk import one_core


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="There is only one core.")
def test_the_other_threads_are_gathered_only_while_the_process_is_busy(monkeypatch):
    clocks = SimpleNamespace(monotonic=lambda: passed_s, process_time=lambda: used_s)
    monkeypatch.setattr(one_core, "time", clocks)
    passed_s = used_s = 0
    every_core, chooser, seen = os.sched_getaffinity(0), one_core.OneCore(), []

    with ThreadPoolExecutor(1) as choosing, ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        for share in (0.4, 0.9, 0.1):
            passed_s, used_s = passed_s + 1, used_s + share
            choosing.submit(chooser.choose).result()
            seen.append((os.sched_getaffinity(0), other.submit(os.sched_getaffinity, 0).result()))
            assert choosing.submit(os.sched_getaffinity, 0).result() == every_core

    quiet, busy, quiet_again = seen
    assert quiet == quiet_again == (every_core, every_core)
    assert busy in [({core}, {core}) for core in every_core]
