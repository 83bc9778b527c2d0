"""Something that the provider publishes, kept so that visitors can't make us flood it with requests."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from loandesk.domain.errors import Unavailable

_FAILURE_KEPT_S = 2

Value = TypeVar("Value")


class Kept(Generic[Value]):
    def __init__(self, fetch: Callable[[], Awaitable[Value]], lifetime_s: float) -> None:
        self._fetch, self._lifetime_s = fetch, lifetime_s
        self._lock = asyncio.Lock()
        self._found: Value | Unavailable
        self._fresh_until = self._may_drop_at = float("-inf")

    async def get(self) -> Value:
        """Those who ask at once share one request, and its failure."""
        async with self._lock:
            if time.monotonic() >= self._fresh_until:
                try:
                    self._found, kept_s = await self._fetch(), self._lifetime_s
                except Unavailable as fault:
                    self._found, kept_s = fault, _FAILURE_KEPT_S
                self._fresh_until = time.monotonic() + kept_s
            if isinstance(self._found, Unavailable):
                raise self._found.with_traceback(None)
            return self._found

    def drop(self, at_most_every_s: float) -> None:
        if time.monotonic() >= self._may_drop_at:
            self._fresh_until, self._may_drop_at = float("-inf"), time.monotonic() + at_most_every_s
