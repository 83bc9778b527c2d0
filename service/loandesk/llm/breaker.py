"""Stops calling a model that is down, so that an outage degrades reviews instead of stalling them."""

import threading
import time
from collections.abc import Callable

FAILURES_TO_OPEN = 5
PAUSE_S = 5.0


class Breaker:
    """While open, it lets one call through after each pause. One success closes it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._failures = 0
        self._next_probe = 0.0

    def allows_call(self) -> bool:
        with self._lock:
            if self._failures < FAILURES_TO_OPEN:
                return True
            if self._clock() < self._next_probe:
                return False
            self._next_probe = self._clock() + PAUSE_S
            return True

    def record(self, *, answered: bool) -> None:
        with self._lock:
            self._failures = 0 if answered else self._failures + 1
            self._next_probe = self._clock() + PAUSE_S
