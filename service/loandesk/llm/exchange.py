"""What goes to a model and what comes back."""

from dataclasses import dataclass
from typing import Literal

from loandesk.domain.values import Frozen, Json
from loandesk.llm.prompts import Prompt

Outcome = Literal[
    "ok",
    "refused",  # by the model or its content filter
    "truncated",
    "timeout",
    "rate_limited",
    "error",  # unreachable, a 5xx, or a broken reply
    "rejected",  # bad key, no quota, unknown model: asking again won't help
    "unsupported",  # the server doesn't take one of our parameters
]


@dataclass(frozen=True)
class Request:
    prompt: Prompt
    messages: tuple[Json, ...]  # after the system prompt, in OpenAI's format
    schema: Json | None = None  # JSON Schema of the answer; its title names it
    tools: tuple[Json, ...] = ()  # in OpenAI's format


class ToolRequest(Frozen):
    id: str
    name: str
    arguments: str  # JSON, unchecked


class Usage(Frozen):
    input_tokens: int  # cached ones included
    output_tokens: int  # reasoning included
    cached_tokens: int = 0
    service_tier: str | None = None


class Reply(Frozen):
    """The end of one HTTP request, however it went."""

    outcome: Outcome
    text: str = ""
    tool_requests: tuple[ToolRequest, ...] = ()
    usage: Usage | None = None
    http_status: int | None = None
    retry_after_s: float | None = None
    never_ran: bool = False  # refused or unreachable, so surely not billed

    @property
    def answered(self) -> bool:
        return self.outcome in ("ok", "refused", "truncated")


class ModelUnavailable(Exception):
    """No reply can be had. `reason` is an outcome, or names the limit that was reached."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
