"""The process that `sandbox.run_apart` starts. It limits itself, calls one function, and writes JSON."""

import errno
import fcntl
import json
import os
import pickle
import resource
import select
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from types import GenericAlias
from typing import Any, TypeVar, get_type_hints

from pydantic import ConfigDict, TypeAdapter

from loandesk.domain.documents.unreadable import Unreadable

Result = TypeVar("Result")


class Exit(IntEnum):
    ANSWERED = 0
    REFUSED = 10
    NO_MEMORY = 11
    NO_RESOURCES = 12  # the machine's fault and not the file's


def answer_type(function: Callable[..., Result]) -> TypeAdapter[tuple[Result]]:
    """The result travels in a tuple, since pydantic takes no settings for a bare model."""
    wrapped: Any = GenericAlias(tuple, get_type_hints(function, include_extras=True)["return"])
    return TypeAdapter(wrapped, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


def main(lifeline: int, seconds: int, memory_bytes: int) -> None:
    _die_with_parent(lifeline)
    _limit(resource.RLIMIT_CPU, seconds, spare=1)  # the spare second lets SIGXCPU come before SIGKILL
    _limit(resource.RLIMIT_AS, memory_bytes)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_FSIZE, 0)
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that what a library prints is not taken for the answer
    status, answer = _call()
    output.write(answer)
    output.flush()
    os._exit(status)  # the parent kills the group once the pipe closes, so that must come last


def _call() -> tuple[Exit, bytes]:
    try:
        function, args = pickle.load(sys.stdin.buffer)
        return Exit.ANSWERED, answer_type(function).dump_json((function(*args),))
    except Unreadable as refusal:
        return Exit.REFUSED, json.dumps([refusal.code, refusal.detail]).encode()
    except MemoryError:
        return Exit.NO_MEMORY, b""
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE):
            return Exit.NO_RESOURCES, b""
        raise


def _die_with_parent(lifeline: int) -> None:
    """Has Linux kill this group when the pipe closes. A thread could not, while a parser holds the GIL."""
    if sys.platform == "linux":
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    closed = select.poll()
    closed.register(lifeline, select.POLLIN)
    if closed.poll(0):
        sys.exit(1)


def _limit(kind: int, most: int, spare: int = 0) -> None:
    with suppress(ValueError):  # the limit is lower already, or the platform lacks it
        resource.setrlimit(kind, (most, most + spare))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
