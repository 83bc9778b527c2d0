"""Live news of jobs: that one has moved on, and an agent's text as it is written."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Progress(NamedTuple):
    """There is something new in the database."""

    ended: bool


class Text(NamedTuple):
    step_key: str
    agent: str
    attempt: int
    offset: int  # how much came before it; 0 starts the text afresh
    text: str


News = Progress | Text
Listener = Callable[[News], None]
_ENDS_KEPT = 1000


class LiveFeed:
    """Within one process. Listeners are called on the sender's thread, and must not wait."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: dict[str, dict[Listener, bool]] = {}
        self._just_ended: OrderedDict[str, None] = OrderedDict()

    def send(self, job_id: str, news: News) -> None:
        self._deliver(job_id, news)

    def text_is_wanted(self, job_id: str) -> bool:
        with self._lock:
            return any(self._listeners.get(job_id, {}).values())

    @contextmanager
    def listening(self, job_id: str, listener: Listener, with_text: bool) -> Iterator[None]:
        with self._lock:
            self._listeners.setdefault(job_id, {})[listener] = with_text
        try:
            yield
        finally:
            with self._lock:
                del self._listeners[job_id][listener]
                if not self._listeners[job_id]:
                    del self._listeners[job_id]

    def has_just_ended(self, job_id: str) -> bool:
        """For someone who began to listen too late for that news."""
        with self._lock:
            return job_id in self._just_ended

    def is_reachable(self) -> bool:
        return True

    def start_receiving(self) -> None:
        """Call once, in a process that will listen."""

    def _deliver(self, job_id: str, news: News) -> None:
        with self._lock:
            if news == Progress(ended=True):
                self._just_ended[job_id] = None
                if len(self._just_ended) > _ENDS_KEPT:
                    self._just_ended.popitem(last=False)
            listeners = list(self._listeners.get(job_id, {}).items())
        for listener, with_text in listeners:
            if with_text or isinstance(news, Progress):
                listener(news)
