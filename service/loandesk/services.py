"""What a process holds for as long as it runs. The slow imports wait until they are needed."""

import threading
from contextlib import nullcontext
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from loandesk.agents.prompt_library import PromptLibrary, PromptSet
from loandesk.broker.live import LiveFeed
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.policy import Policy
from loandesk.settings import Settings
from loandesk.store import policies, prompts
from loandesk.store.database import Database

if TYPE_CHECKING:
    from loandesk.broker.queue import JobQueue
    from loandesk.llm.gateway import Gateway


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db = Database(settings)
        self.own_worker_is_down = threading.Event()  # the one inside `serve`, while it starts again
        self._policies: dict[int, Policy] = {}  # a published version never changes
        self._library = PromptLibrary(settings.prompts_dir, self._last_used_prompt)
        self._keeping = threading.Lock()
        self._kept: PromptSet | None = None

    @cached_property
    def queue(self) -> "JobQueue":
        from loandesk.broker.queue import JobQueue

        return JobQueue(self.settings)

    @cached_property
    def live(self) -> LiveFeed:
        if self.settings.broker_url is None:
            return LiveFeed()
        from loandesk.broker.redis_live import RedisFeed

        return RedisFeed(self.settings.broker_url.get_secret_value())

    @cached_property
    def gateway(self) -> "Gateway | None":
        if self.settings.model is None:
            return None
        from loandesk.llm.gateway import Gateway

        return Gateway(self.settings, self.settings.model)

    def policy(self, version: int, conn: Connection | None = None) -> Policy:
        """Raises NotFound. Inside a transaction, give its connection."""
        if version not in self._policies:
            with nullcontext(conn) if conn else self.db.read() as reading:
                text = policies.require(reading, version).text
            self._policies[version] = parse_policy(text)
        return self._policies[version]

    def prompts_in_force(self) -> PromptSet:
        """They are stored before any step can name one."""
        with self._keeping:
            current = self._library.current()
            if current is not self._kept:
                with self.db.write() as conn:
                    prompts.keep(conn, current.by_name.values())
                self._kept = current
            return current

    def _last_used_prompt(self, name: str) -> str | None:
        with self.db.read() as conn:
            return prompts.last_loaded(conn, name)
