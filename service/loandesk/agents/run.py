"""All that an agent may ask of the job that it is part of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from loandesk.agents.prompt_library import PromptSet
from loandesk.domain.values import Json
from loandesk.llm.exchange import Reply, Request
from loandesk.llm.prompts import Prompt
from loandesk.settings import Settings

# Called for each request. It gives what turns each piece of the reply into the text to show live, if any.
LiveTextFilter = Callable[[], Callable[[str], str]]


@dataclass(frozen=True)
class NewStep:
    key: str  # unique in the job, and the same when the job is resumed
    agent: str
    attempt: int
    output: Json
    started_at: datetime
    tool_calls: Sequence[Json] = ()
    prompt: Prompt | None = None


class Run(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def prompts(self) -> PromptSet: ...

    @property
    def degraded(self) -> bool:
        """Whether a step so far had to fall back to rules."""

    def recorded(self, key: str) -> Json | None:
        """The output of a step that an earlier try of this job stored."""

    def record(self, step: NewStep) -> None:
        """Adds a step, with the model calls made under its key. It is stored with the job's next write."""

    def flush(self) -> None:
        """Stores the recorded steps now."""

    def ask(
        self, key: str, agent: str, attempt: int, request: Request, live_text: LiveTextFilter | None
    ) -> Reply:
        """A stored reply if there is one, else a new one. Raises ModelUnavailable."""
