"""Says why a server can't be used, in our own words: the server's may quote data or a URL."""

import errno
import threading
import time
from typing import NamedTuple

from loandesk.logs import log

_REPEAT_AFTER_S = 60


class Cause(NamedTuple):
    name: str  # stable, so that alerts can match it
    advice: str


class OutageLog:
    """Logs each cause once a minute at most, however many requests and retries meet it."""

    def __init__(self, event: str) -> None:
        self._event = event
        self._lock = threading.Lock()
        self._quiet_until: dict[str, float] = {}

    def report(self, cause: Cause) -> None:
        with self._lock:
            if time.monotonic() < self._quiet_until.get(cause.name, 0):
                return
            self._quiet_until[cause.name] = time.monotonic() + _REPEAT_AFTER_S
        log.warning(self._event, cause=cause.name, detail=cause.advice)


def errors_behind(error: BaseException) -> list[BaseException]:
    """The error, then what it wraps, and so on. Libraries wrap the socket's error several times."""
    chain = [error]
    while (behind := chain[-1].__cause__ or chain[-1].__context__) and behind not in chain:
        chain.append(behind)
    return chain


def shortage_behind(error: BaseException) -> str | None:
    """What the process has run out of, if that is the error. Such a fault passes."""
    if isinstance(error, RuntimeError) and error.args == ("can't start new thread",):  # it has no class
        return "out_of_threads"
    if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        return "out_of_open_files"
    return None
