"""Spaces a process's calls after a 429, at the rate that the provider was seen to allow."""

import threading
import time
from collections.abc import Callable

LONGEST_PAUSE_S = 60.0
_FIRST_PAUSE_S = 0.5  # when the provider doesn't say; it doubles while nothing is accepted
_LONGEST_GUESSED_PAUSE_S = 8.0
_SLOWEST_RATE = 2.0  # calls a second; the pauses keep to any lower limit
_ENOUGH_TO_MEASURE = 8  # accepted calls
_MARGIN = 0.95
_DOUBLES_AFTER_S = 20.0
_FORGET_AFTER_S = 90.0


class Pacer:
    """A 429 pauses every call. Later ones show the limit: the calls that were accepted between them.

    The pace then rises, slowly at first, until it meets the limit again or no longer holds anything back.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._limited_at = self._paused_until = float("-inf")
        self._count_from(clock())
        self._rate: float | None = None
        self._next_live = self._next_any = float("-inf")
        self.pauses_in_a_row = 0  # with no call accepted between them

    def book(self, live: bool) -> float:
        """The time at which a call may go. Live calls go ahead of a batch's."""
        with self._lock:
            earliest = max(self._clock(), self._paused_until)
            if self._rate is None or earliest > self._paused_until + _FORGET_AFTER_S:
                return earliest
            at = max(earliest, self._next_live if live else self._next_any)
            gap_s = 0.5 ** (((at - self._paused_until) / _DOUBLES_AFTER_S) ** 2) / self._rate
            self._next_any = max(self._next_any, at) + gap_s
            self._next_live = at + gap_s if live else self._next_live
            return at

    def is_void(self, booked_at: float, booked_for: float) -> bool:
        """Whether a pause has begun between a booking and its time, so that it must be made again."""
        return booked_at < self._limited_at < booked_for

    def accepted(self, sent_at: float) -> None:
        with self._lock:
            if sent_at > self._limited_at:
                self._accepted += 1
                self.pauses_in_a_row = 0

    def limited(self, sent_at: float, retry_after_s: float | None) -> None:
        with self._lock:
            now = self._clock()
            if sent_at < self._paused_until or (retry_after_s or 0) > LONGEST_PAUSE_S:
                return  # the pause has answered it already, or nobody should sit through this one
            if now > self._paused_until + _FORGET_AFTER_S:
                self._rate, self.pauses_in_a_row = None, 0
                self._count_from(now)
            elif self._accepted >= _ENOUGH_TO_MEASURE:
                self._rate = max(_MARGIN * self._accepted / (now - self._counted_from), _SLOWEST_RATE)
                self._count_from(now)
            elif self.pauses_in_a_row:  # a time in which nothing is accepted says nothing of the rate
                self._count_from(now)
            guessed_s = min(_FIRST_PAUSE_S * 2 ** min(self.pauses_in_a_row, 10), _LONGEST_GUESSED_PAUSE_S)
            self._limited_at, self._paused_until = now, now + (retry_after_s or guessed_s)
            self._next_live = self._next_any = now
            self.pauses_in_a_row += 1

    def _count_from(self, now: float) -> None:
        self._accepted, self._counted_from = 0, now
