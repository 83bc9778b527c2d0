"""Stops calling a model that is down, so that an outage degrades reviews instead of stalling them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from loandesk.llm.exchange import ModelUnavailable
from loandesk.logs import log

FAILURES_TO_OPEN = 5
PAUSE_S = 5.0
WAIT_FOR_PROBE_S = 10.0


class Breaker:
    """While open, it lets one call through after each pause. One success closes it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._failures = 0
        self._next_probe = 0.0
        self._probe_began: float | None = None

    @property
    def state(self) -> Literal["closed", "open", "probe_due"]:
        with self._changed:
            if self._failures < FAILURES_TO_OPEN:
                return "closed"
            return (
                "open"
                if self._probe_began is not None or time.monotonic() < self._next_probe
                else "probe_due"
            )

    @contextmanager
    def admitted(self, longest_wait_s: float = WAIT_FOR_PROBE_S) -> Iterator[None]:
        """Raises ModelUnavailable."""
        probe = self._admit(longest_wait_s)
        try:
            yield
        finally:
            with self._changed:
                if probe is not None and probe == self._probe_began:  # it never reached the model
                    self._probe_began = None
                    self._changed.notify_all()

    def record(self, *, answered: bool) -> None:
        with self._changed:
            was_down = self._failures >= FAILURES_TO_OPEN
            self._failures = 0 if answered else self._failures + 1
            if self._failures == FAILURES_TO_OPEN:
                log.warning("model_down", detail="Live work falls back to rules, and batch work waits.")
            elif answered and was_down:
                log.info("model_back")
            self._next_probe, self._probe_began = time.monotonic() + PAUSE_S, None
            self._changed.notify_all()

    def _admit(self, longest_wait_s: float) -> float | None:
        """Gives the time if this call is the probe."""
        with self._changed:
            if self._probe_began is not None:
                # The model may be back, and then nobody should fall back for being second.
                left_s = self._probe_began + WAIT_FOR_PROBE_S - time.monotonic()
                self._changed.wait_for(lambda: self._probe_began is None, min(left_s, longest_wait_s))
            if (state := self.state) == "closed":
                return None
            if state == "open":
                raise ModelUnavailable("model_down", may_pass=True)
            self._probe_began = time.monotonic()
            return self._probe_began
