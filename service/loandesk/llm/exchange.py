"""What goes to a model and what comes back."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ConfigDict, Field

from loandesk.domain.values import Frozen, Json
from loandesk.llm.causes import Cause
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


class Usage(Frozen):
    input_tokens: int  # those read from a cache or written to it included
    output_tokens: int  # reasoning included
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0
    service_tier: str | None = None
    reported_nano_usd: int | None = None  # the provider's own figure


class Reply(Frozen):
    """The end of one HTTP request, however it went."""

    model_config = ConfigDict(extra="ignore")  # a reply that an earlier release stored may list tool calls

    outcome: Outcome
    text: str = ""
    usage: Usage | None = None
    cause: Cause | None = None  # why there is no answer
    http_status: int | None = None
    retry_after_s: float | None = None
    never_ran: bool = False  # refused or unreachable, so surely not billed
    # The server's own words. They may quote the request, so they are never stored or logged.
    complaint: str = Field("", exclude=True, repr=False)
    finish_reason: str | None = Field(None, exclude=True, repr=False)

    @property
    def answered(self) -> bool:
        """Whether an agent has something to check."""
        return self.outcome in ("ok", "refused", "truncated") and self.cause is None


class ModelUnavailable(Exception):
    """No reply can be had. `reason` is an outcome, or names the limit that was reached."""

    def __init__(self, reason: str, *, may_pass: bool = False, last: Reply | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.may_pass = may_pass  # the same request could be answered later, so a batch waits
        self.cause = last.cause if last else None
        self.retry_after_s = last.retry_after_s if last else None
