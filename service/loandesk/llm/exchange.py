"""What goes to a model and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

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
    tools: tuple[Json, ...] = ()  # in OpenAI's format


class ToolRequest(Frozen):
    id: str
    name: str
    arguments: str  # JSON, unchecked
    echo: Json = Field(default_factory=dict)  # the provider's own fields, which it needs back with this call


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

    outcome: Outcome
    text: str = ""
    tool_requests: tuple[ToolRequest, ...] = ()
    echo: Json = Field(
        default_factory=dict
    )  # the provider's own fields, which it needs back with the tool calls
    usage: Usage | None = None
    cause: Cause | None = None  # why there is no answer
    http_status: int | None = None
    retry_after_s: float | None = None
    never_ran: bool = False  # refused or unreachable, so surely not billed
    # The server's own words. They may quote the request, so they are never stored or logged.
    complaint: str = Field("", exclude=True, repr=False)

    @property
    def answered(self) -> bool:
        """Whether an agent has something to check."""
        return self.outcome in ("ok", "refused", "truncated") and self.cause is None

    def with_results(self, results: Sequence[tuple[ToolRequest, str]]) -> list[Json]:
        """The messages that carry this reply's tool calls, and what each gave, back to the model."""
        calls = [
            call.echo
            | {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments},
            }
            for call, _ in results
        ]
        said = self.echo | {"role": "assistant", "content": self.text or None, "tool_calls": calls}
        return [said, *({"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results)]


class ModelUnavailable(Exception):
    """No reply can be had. `reason` is an outcome, or names the limit that was reached."""

    def __init__(self, reason: str, *, may_pass: bool = False, last: Reply | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.may_pass = may_pass  # the same request could be answered later, so a batch waits
        self.cause = last.cause if last else None
        self.retry_after_s = last.retry_after_s if last else None
