"""Steps and model calls, as callers read them."""

import json
from collections.abc import Sequence
from datetime import datetime

from pydantic import Field

from loandesk.domain.audit.chain import Head, SealedStep, seal
from loandesk.domain.values import Frozen, Json, now, rfc3339


class ModelCall(Frozen):
    number: int
    model: str
    outcome: str = Field(
        description="`ok`, or how it failed. `lost` means that a worker died before the reply."
    )
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int | None
    usd: str | None = Field(description="Null when the usage or the price is unknown.")
    rates: dict[str, str] | None = Field(description="Dollars a million tokens.")
    prompt_hash: str
    started_at: datetime
    finished_at: datetime | None
    raw_reply: str | None = Field(description="Null for the client role.")
    tool_requests: list[Json]


class Step(Frozen):
    seq: int
    agent: str
    attempt: int
    output: Json
    tool_calls: list[Json]
    model_calls: list[ModelCall]
    policy_version: int | None
    prompt_hash: str | None
    model: str | None
    started_at: datetime
    finished_at: datetime
    prev_hash: str
    hash: str
    erased: bool = Field(False, description="Its content is gone. The job's last step says who erased it.")

    @classmethod
    def opened(cls, sealed: SealedStep) -> "Step":
        content = json.loads(sealed.content or '{"output": {}, "tool_calls": [], "model_calls": []}')
        fields = json.loads(sealed.header) | content | {"hash": sealed.hash, "erased": not sealed.content}
        return cls.model_validate({name: fields[name] for name in cls.model_fields})

    def without_raw_replies(self) -> "Step":
        calls = [
            call.model_copy(update={"raw_reply": None, "tool_requests": []}) for call in self.model_calls
        ]
        return self.model_copy(update={"model_calls": calls})


def is_decision(step: Json) -> bool:
    return bool(step["key"].startswith("decision/"))


def is_follow_up(step: Json) -> bool:
    return step["agent"] == "human" and not is_decision(step)


def seal_step(
    head: Head,
    key: str,
    agent: str,
    output: Json,
    *,
    policy_version: int | None,
    attempt: int = 1,
    started_at: datetime | None = None,
    tool_calls: Sequence[Json] = (),
    model_calls: Sequence[Json] = (),
    prompt_hash: str | None = None,
    finished_at: datetime | None = None,
    in_header: Json | None = None,
) -> SealedStep:
    """What is `in_header` outlives an erasure, so it must hold no personal data."""
    finished_at = finished_at or now()
    metadata = (in_header or {}) | {
        "key": key,
        "agent": agent,
        "attempt": attempt,
        "policy_version": policy_version,
        # A reply stored before a restart may have come from an earlier version of the prompt.
        "prompt_hash": model_calls[-1]["prompt_hash"] if model_calls else prompt_hash,
        "model": model_calls[-1]["model"] if model_calls else None,
        "started_at": rfc3339(started_at or finished_at),
        "finished_at": rfc3339(finished_at),
    }
    return seal(head, metadata, {"output": output, "tool_calls": tool_calls, "model_calls": model_calls})
