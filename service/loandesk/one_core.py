"""Keeps a busy worker's threads on one core, on Linux.

Only one thread runs Python at a time. On several cores they hand that turn over at every system call,
which costs a full worker a third of its time. On one core, a thread mostly keeps it.
"""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path

CHOOSE_EVERY_S = 1.0
_BUSY_SHARE = 0.5  # of a core. Threads that are starved on theirs fall below it, and so are freed.
_LAST_CORE = 36  # among the fields of a thread's stat file that follow its name
_ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()


class OneCore:
    """The thread that chooses stays free, so the system wakes it on a core with room. The others follow."""

    def __init__(self) -> None:
        self._clock_s, self._cpu_s = time.monotonic(), time.process_time()
        self._is_gathered = False

    def choose(self) -> None:
        clock_s, cpu_s = time.monotonic(), time.process_time()
        is_busy = cpu_s - self._cpu_s > _BUSY_SHARE * (clock_s - self._clock_s)
        self._clock_s, self._cpu_s = clock_s, cpu_s
        if is_busy or self._is_gathered:
            self._is_gathered = is_busy
            cores = _own_core() if is_busy else _ALLOWED
            for thread in threading.enumerate():
                if thread.native_id and thread is not threading.current_thread():
                    _move(thread.native_id, cores)


def set_free(child_pid: int) -> None:
    """A child process would otherwise inherit the one core."""
    _move(child_pid, _ALLOWED)


def _own_core() -> set[int]:
    try:
        return {int(Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()[_LAST_CORE])}
    except OSError:
        return _ALLOWED


def _move(task_id: int, cores: set[int]) -> None:
    if len(_ALLOWED) > 1:
        with suppress(OSError):  # it has ended, or the system forbids this, which is only for speed
            os.sched_setaffinity(task_id, cores)
