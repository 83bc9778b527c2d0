"""The live feed between processes, over Redis pub/sub."""

import json
import threading
import time
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from loandesk.broker import causes
from loandesk.broker.address import read_address
from loandesk.broker.live import LiveFeed, News, Progress, Text

_PROGRESS = "loandesk:progress"
_TEXT = "loandesk:text:"  # and the job's id
_TIMEOUT_S = 0.5
_PAUSE_AFTER_FAILURE_S = 2.0
_RESUBSCRIBE_EVERY_S = 0.05
_LOOK_FOR_STREAMS_EVERY_S = 0.1


class RedisFeed(LiveFeed):
    def __init__(self, url: str) -> None:
        super().__init__()
        self._redis = read_address(url).client(
            socket_timeout=_TIMEOUT_S,
            socket_connect_timeout=_TIMEOUT_S,
            socket_keepalive=True,
            retry=Retry(NoBackoff(), 0),
            decode_responses=True,
            max_connections=2**16,
            protocol=2,
        )
        self._paused_until = self._look_again_at = 0.0
        self._streamed: frozenset[str] = frozenset()

    def send(self, job_id: str, news: News) -> None:
        if news == Progress(ended=False) and not self.text_is_wanted(job_id):
            return  # only a stream cares, and one that has just opened polls for it
        channel = _PROGRESS if isinstance(news, Progress) else _TEXT + job_id
        self._try("PUBLISH", channel, json.dumps([job_id, *news]))

    def text_is_wanted(self, job_id: str) -> bool:
        """One question now and then serves all of this worker's jobs."""
        if time.monotonic() >= self._look_again_at:
            self._look_again_at = time.monotonic() + _LOOK_FOR_STREAMS_EVERY_S
            self._streamed = frozenset(self._try("PUBSUB CHANNELS", _TEXT + "*") or ())
        return _TEXT + job_id in self._streamed

    def is_reachable(self) -> bool:
        try:
            return bool(self._redis.ping())
        except redis.RedisError as error:
            causes.report(error)
            return False

    def start_receiving(self) -> None:
        threading.Thread(target=self._receive_forever, name="live-feed", daemon=True).start()

    def _try(self, *command: str) -> Any:
        """News is not worth a wait: after a failure, Redis is left alone for a while."""
        if time.monotonic() < self._paused_until:
            return None
        try:
            return self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except redis.RedisError as error:
            causes.report(error)
            self._paused_until = time.monotonic() + _PAUSE_AFTER_FAILURE_S
            return None

    def _receive_forever(self) -> None:
        while True:
            try:
                with self._redis.pubsub() as pubsub:
                    self._receive(pubsub)
            except (redis.RedisError, OSError) as error:
                causes.report(error)
            except (ValueError, TypeError):  # a message that isn't ours
                pass
            time.sleep(_TIMEOUT_S)

    def _receive(self, pubsub: Any) -> None:
        subscribed: set[str] = set()
        resubscribe_at = 0.0
        while True:
            if time.monotonic() >= resubscribe_at:
                resubscribe_at = time.monotonic() + _RESUBSCRIBE_EVERY_S
                with self._lock:
                    wanted = {_TEXT + job for job, heard in self._listeners.items() if any(heard.values())}
                wanted.add(_PROGRESS)
                if wanted - subscribed:
                    pubsub.subscribe(*wanted - subscribed)
                if subscribed - wanted:
                    pubsub.unsubscribe(*subscribed - wanted)
                subscribed = wanted
            message = pubsub.get_message(ignore_subscribe_messages=True, timeout=_RESUBSCRIBE_EVERY_S)
            if message:
                job_id, *fields = json.loads(message["data"])
                self._deliver(job_id, Progress(*fields) if message["channel"] == _PROGRESS else Text(*fields))
