"""Spaces a process's calls after a 429, at the rate that the provider was seen to allow."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

LONGEST_PAUSE_S = 60.0
_FIRST_PAUSE_S = 0.5  # when the provider doesn't say; it doubles while nothing is accepted
_LONGEST_GUESSED_PAUSE_S = 8.0
_SLOWEST_RATE = 2.0  # calls a second; the pauses keep to any lower limit
_ENOUGH_TO_MEASURE = 8  # accepted calls
_MARGIN = 0.95
_DOUBLES_AFTER_S = 20.0
_FORGET_AFTER_S = 90.0


class Booking(NamedTuple):
    at: float
    pauses: int  # how many had begun when it was made
    is_end_of_pause: bool


class Pacer:
    """A 429 pauses every call. Later ones show the limit: the calls that were accepted between them.

    The pace then rises, slowly at first, until it meets the limit again or no longer holds anything back.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._limited_at = self._paused_until = self._next_live = self._next_any = float("-inf")
        self._pauses, self._is_paused = 0, False
        self._rate: float | None = None
        # A call counts as accepted unless it is refused, since a refusal comes much sooner than an answer.
        self._accepted = self._accepted_before_last_pause = 0
        self._counted_from: float | None = None
        self.vain_pauses = 0  # in a row, with no call accepted between them

    def book(self, live: bool) -> Booking:
        """Wait until its time, and then ask whether it holds. Live calls go ahead of a batch's."""
        with self._lock:
            now = self._now()
            if self._is_paused or self._rate is None:
                return Booking(max(now, self._paused_until), self._pauses, self._is_paused)
            at = max(now, self._next_live if live else self._next_any)
            gap_s = 0.5 ** (((at - self._paused_until) / _DOUBLES_AFTER_S) ** 2) / self._rate
            self._next_any = max(self._next_any, at) + gap_s
            self._next_live = at + gap_s if live else self._next_live
            return Booking(at, self._pauses, is_end_of_pause=False)

    def holds(self, booking: Booking) -> bool:
        with self._lock:
            self._now()
            if booking.is_end_of_pause:
                return self._rate is None
            return booking.pauses == self._pauses or self._limited_at >= booking.at

    def sending(self) -> float:
        """Gives the time, for `limited`."""
        with self._lock:
            now = self._now()
            self._accepted += 1
            return now

    def limited(self, sent_at: float, retry_after_s: float | None) -> None:
        with self._lock:
            now = self._now()
            if self._counted_from is not None and sent_at >= self._counted_from:
                self._accepted -= 1
            if sent_at < self._paused_until or (retry_after_s or 0) > LONGEST_PAUSE_S:
                return  # a pause has answered it already, or nobody should sit through this one
            guessed_s = min(_FIRST_PAUSE_S * 2 ** min(self.vain_pauses, 10), _LONGEST_GUESSED_PAUSE_S)
            self._limited_at, self._paused_until = now, now + (retry_after_s or guessed_s)
            self._pauses, self._is_paused = self._pauses + 1, True

    def _now(self) -> float:
        """Also catches up with the end of a pause, or of the pacing."""
        now = self._clock()
        if self._is_paused and now >= self._paused_until:
            self._is_paused, self._next_live, self._next_any = False, self._paused_until, self._paused_until
            self._measure()
        if now > self._paused_until + _FORGET_AFTER_S:
            self._rate, self._counted_from, self.vain_pauses = None, None, 0
        return now

    def _measure(self) -> None:
        """At the end of a pause, when the refusals of the calls before it are in."""
        since = self._counted_from
        if since is None or self._accepted <= self._accepted_before_last_pause:
            # A time in which nothing is accepted says nothing of the rate.
            self.vain_pauses += 1
            self._accepted, self._counted_from = 0, self._paused_until
        else:
            self.vain_pauses = 0
            if self._accepted >= _ENOUGH_TO_MEASURE:
                self._rate = max(_MARGIN * self._accepted / (self._paused_until - since), _SLOWEST_RATE)
                self._accepted, self._counted_from = 0, self._paused_until
        self._accepted_before_last_pause = self._accepted
