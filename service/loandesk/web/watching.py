"""Waits for jobs without holding a thread or a connection."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from loandesk.broker.live import News, Progress
from loandesk.domain.errors import Unavailable
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.outages import shortage_behind
from loandesk.services import Services
from loandesk.usecases.jobs import AnyJob, progress_of

_POLL_EVERY_S = 1.0
_POLL_BATCH = 1000
_READERS = 2  # so that a crowd of watchers can't take the threads and connections of other requests
_MAX_UNREAD_NEWS = 5000

Found = TypeVar("Found")
Inbox = asyncio.Queue[News]


class Watchers:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._readers = CapacityLimiter(_READERS)
        self._inboxes: dict[Inbox, str] = {}
        self._last_seen: dict[Inbox, tuple[str, int]] = {}
        self.closing = False  # set from a signal handler

    @contextmanager
    def watching(self, job_id: str, with_text: bool) -> Iterator[Inbox]:
        inbox, loop = Inbox(), asyncio.get_running_loop()

        def deliver(news: News) -> None:
            if inbox.qsize() < _MAX_UNREAD_NEWS or isinstance(news, Progress):
                with suppress(RuntimeError):  # the loop has closed
                    loop.call_soon_threadsafe(inbox.put_nowait, news)

        self._inboxes[inbox] = job_id
        try:
            with self._services.live.listening(job_id, deliver, with_text):
                yield inbox
        finally:
            del self._inboxes[inbox]
            self._last_seen.pop(inbox, None)

    async def read(self, query: Callable[[], Found]) -> Found:
        try:
            return await to_thread.run_sync(query, limiter=self._readers)
        except RuntimeError as error:
            if shortage_behind(error):  # as with the database, whoever waits can ask again
                raise Unavailable("overloaded", "The service is overloaded.", 2) from error
            raise

    async def until_ended(self, job: AnyJob, wait_s: float, read: Callable[[], AnyJob]) -> AnyJob:
        """The job once it has ended, or as it is when the time is up."""
        if job.ended or not wait_s:
            return job
        # The job has been accepted, so a database that fails now must not turn that into an error.
        with self.watching(job.job_id, with_text=False) as inbox, suppress(Unavailable):
            if not self._services.live.has_just_ended(job.job_id):
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait_s):
                        while await inbox.get() != Progress(ended=True):
                            pass
            job = await self.read(read)
        return job

    async def poll_forever(self) -> None:
        """News can be lost, so the database is asked too: one query for everyone who waits."""
        while True:
            await asyncio.sleep(_POLL_EVERY_S)
            if self.closing:
                for inbox in self._inboxes:
                    inbox.put_nowait(Progress(ended=True))
                continue
            try:
                await self._poll()
            except Unavailable:
                self._last_seen.clear()

    def missed(self, inbox: Inbox) -> None:
        """The watcher couldn't act on its news, and wants it again."""
        self._last_seen.pop(inbox, None)

    async def _poll(self) -> None:
        job_ids = iter(set(self._inboxes.values()))
        found: dict[str, tuple[str, int]] = {}
        while batch := list(islice(job_ids, _POLL_BATCH)):
            found |= await self.read(partial(progress_of, self._services, batch))
        for inbox, job_id in self._inboxes.items():
            if (progress := found.get(job_id)) and progress != self._last_seen.get(inbox):
                self._last_seen[inbox] = progress
                inbox.put_nowait(Progress(ended=progress[0] in ENDED_STATUSES))
