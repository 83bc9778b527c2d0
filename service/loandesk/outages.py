"""Says why the database or the broker can't be used, in our own words: a server's may quote data or a URL."""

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
