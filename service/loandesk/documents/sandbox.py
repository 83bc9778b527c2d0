"""Runs a parser in a process of its own, so that a file that hangs or crashes it fails alone.

This limits what a file can use up. It is no jail: the child is the same user, with the same network.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from pydantic import TypeAdapter, ValidationError

from loandesk.documents import refusals
from loandesk.documents.sandbox_child import Exit, answer_type
from loandesk.domain.documents.unreadable import Unreadable
from loandesk.one_core import set_free

MAX_SECONDS = 120  # by the clock, and also of processor time
MAX_MEMORY_BYTES = 1536 * 1024 * 1024  # for the child, and again for a program that it starts
MAX_ANSWER_BYTES = 32 * 1024 * 1024
MAX_CHILDREN = 2
MAX_WAIT_SECONDS = 2  # for a place

_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "TESSDATA_PREFIX")
_places = threading.BoundedSemaphore(MAX_CHILDREN)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class NoPlaceFree(Exception):
    """Other files are being opened. Whoever waited on would hold a thread that other work needs."""


def run_in_turn(function: Callable[[*Arguments], Result], *args: *Arguments) -> Result:
    """As `run_apart`, for jobs, of which there may be many at once."""
    if not _places.acquire(timeout=MAX_WAIT_SECONDS):
        raise NoPlaceFree
    try:
        return run_apart(function, *args)
    finally:
        _places.release()


def run_apart(
    function: Callable[[*Arguments], Result], *args: *Arguments, seconds: float = MAX_SECONDS
) -> Result:
    """Gives what a module-level function returns."""
    adapter = answer_type(function)
    status, answer = _run_child(pickle.dumps((function, args)), seconds)
    try:
        if status == Exit.ANSWERED:
            return adapter.validate_json(answer)[0]
        if status == Exit.REFUSED:
            raise Unreadable(*TypeAdapter(tuple[str, str]).validate_json(answer))
    except ValidationError:
        raise refusals.crashed() from None  # pydantic's message would quote the file
    if status == Exit.NO_RESOURCES:
        raise OSError("The machine had no room to start a program that reads the file.")
    if status == -signal.SIGXCPU:
        raise refusals.too_slow()
    raise refusals.too_big() if status == Exit.NO_MEMORY else refusals.crashed()


def _run_child(request: bytes, seconds: float) -> tuple[int, bytes]:
    lifeline, held_end = os.pipe()  # the child dies when the held end closes
    try:
        deadline = time.monotonic() + seconds
        with _start(lifeline, seconds) as child:
            timer = threading.Timer(seconds, _kill_group, [child])
            try:
                timer.start()
                set_free(child.pid)
                answer = _exchange(child, request)
            finally:
                timer.cancel()
                _kill_group(child)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
    finally:
        os.close(lifeline)
        os.close(held_end)
    if child.returncode < 0 and time.monotonic() >= deadline:
        raise refusals.too_slow()
    # A C library that is refused memory aborts. It grows by doubling, so it may be well short of the limit.
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if len(answer) > MAX_ANSWER_BYTES or (child.returncode < 0 and peak_bytes > MAX_MEMORY_BYTES / 3):
        raise refusals.too_big()
    return child.returncode, answer


def _start(lifeline: int, seconds: float) -> subprocess.Popen[bytes]:
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(os.path.realpath(each) for each in sys.path)
    command = [sys.executable, "-B", "-P", "-m", "loandesk.documents.sandbox_child"]
    return subprocess.Popen(
        [*command, str(lifeline), str(int(seconds) + 1), str(MAX_MEMORY_BYTES)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pass_fds=[lifeline],
        env=environment,
        cwd="/",
        start_new_session=True,
    )


def _exchange(child: subprocess.Popen[bytes], request: bytes) -> bytes:
    assert child.stdin is not None
    assert child.stdout is not None
    with suppress(BrokenPipeError), child.stdin:
        child.stdin.write(request)
    return child.stdout.read(MAX_ANSWER_BYTES + 1)


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for a group that has ended
        os.killpg(child.pid, signal.SIGKILL)
