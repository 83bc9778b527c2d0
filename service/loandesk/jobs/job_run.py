"""The `Run` that agents are given."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, cast

from loandesk.agents.prompt_library import PromptSet
from loandesk.agents.run import LiveTextFilter, NewStep
from loandesk.broker.live import LiveFeed, Text
from loandesk.domain.audit.chain import ACCEPTED
from loandesk.domain.values import Json, escape_unstorable
from loandesk.jobs.claimed_job import ClaimedJob
from loandesk.jobs.kind import Input
from loandesk.llm.exchange import ModelUnavailable, Reply, Request

if TYPE_CHECKING:
    from loandesk.jobs.asking import Asker


class JobRun(Generic[Input]):
    def __init__(self, claimed: ClaimedJob, prompts: PromptSet) -> None:
        self._claimed = claimed
        self.services, self.job = claimed.services, claimed.job
        self.settings, self.prompts = claimed.services.settings, prompts
        self.input = cast(Input, claimed.outputs[ACCEPTED])
        self._asker: Asker | None = None
        if gateway := self.services.gateway:
            from loandesk.jobs import asking

            self._asker = asking.Asker(claimed, gateway)

    @property
    def degraded(self) -> bool:
        return self._claimed.degraded

    def recorded(self, key: str) -> Json | None:
        return self._claimed.outputs.get(key)

    def record(self, step: NewStep) -> None:
        self._claimed.add_step(step)

    def flush(self) -> None:
        self._claimed.flush()

    def ask(
        self, key: str, agent: str, attempt: int, request: Request, live_text: LiveTextFilter | None
    ) -> Reply:
        if self._asker is None:
            raise ModelUnavailable("no_model")

        def listener() -> Callable[[str], None]:
            # No unchecked word of an answer to an applicant is ever streamed.
            if live_text is None or self._claimed.kind.audience == "applicant":
                return lambda piece: None
            return _LiveText(
                self.services.live, self.job.id, Text(key, agent, attempt, 0, ""), live_text()
            ).add

        return self._asker.ask(key, agent, request, listener)


class _LiveText:
    """Holds a reply's pieces until someone is watching, so that a latecomer still reads it from the start."""

    def __init__(self, feed: LiveFeed, job_id: str, blank: Text, to_prose: Callable[[str], str]) -> None:
        self._feed, self._job_id, self._blank, self._to_prose = feed, job_id, blank, to_prose
        self._held: list[str] = []
        self._sent = 0

    def add(self, piece: str) -> None:
        self._held.append(piece)
        if self._feed.text_is_wanted(self._job_id):
            text, self._held = escape_unstorable(self._to_prose("".join(self._held))), []
            if text:
                self._feed.send(self._job_id, self._blank._replace(offset=self._sent, text=text))
                self._sent += len(text)
