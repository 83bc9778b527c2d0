"""A token bucket for each caller, in this process."""

import math
import threading
import time
from collections.abc import Callable

from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import TooBusy

APPLICANT_PER_MINUTE = 120
_FORGET_IDLE_PAST = 10_000


class RateLimit:
    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._lock = threading.Lock()
        self._buckets: dict[str, tuple[float, float]] = {}  # tokens left, and when

    def admit(self, caller: Caller) -> None:
        limit = (
            min(self._per_minute, APPLICANT_PER_MINUTE) if caller.role == "applicant" else self._per_minute
        )
        with self._lock:
            moment = self._clock()
            left, then = self._buckets.get(caller.id, (limit, moment))
            left = min(limit, left + (moment - then) * limit / 60)
            if left < 1:
                detail = f"This key is limited to {limit:,} requests a minute."
                raise TooBusy("rate_limited", detail, math.ceil((1 - left) * 60 / limit))
            self._buckets[caller.id] = (left - 1, moment)
            if len(self._buckets) > _FORGET_IDLE_PAST:
                self._buckets = {who: kept for who, kept in self._buckets.items() if moment - kept[1] < 60}
