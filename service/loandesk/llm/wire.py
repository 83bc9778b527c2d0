"""Reads a chat completion, whether the server streams it or sends it whole."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from loandesk.domain.values import Json, escape_unstorable
from loandesk.llm.causes import Cause
from loandesk.llm.exchange import Outcome, Reply, Usage
from loandesk.llm.structured import without_reasoning
from loandesk.llm.usage import usage_in

MAX_REPLY_BYTES = 8 * 1024 * 1024  # a stream wraps each token in a few hundred bytes
MAX_TEXT = 200_000
_CUT_SHORT = ("length", "model_length", "max_tokens")
_BROKEN_OFF = ("error", "insufficient_system_resource")


class _ServerError(Exception):
    """It came in place of a chunk, after the status had said that all was well."""


class _Completion:
    def __init__(self, on_text: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._text: list[str] = []
        self._reasoning_length = 0
        self._refused = False
        self.finish_reason: str | None = None
        self.usage: Usage | None = None

    def add(self, chunk: Json) -> None:
        if chunk.get("error"):
            raise _ServerError
        self.usage = usage_in(chunk) or self.usage
        for choice in (chunk.get("choices") or [])[:1]:
            part = choice.get("delta") or choice.get("message") or {}
            if text := _text_of(part.get("content")):
                self._text.append(text)
                self._on_text(text)
            if refusal := _text_of(part.get("refusal")):
                self._text.append(refusal)
                self._refused = True
            if isinstance(reasoning := part.get("reasoning_content"), str):
                self._reasoning_length += len(reasoning)
            whole = "stop" if "message" in choice else None
            self.finish_reason = choice.get("finish_reason") or self.finish_reason or whole

    def reply(self) -> Reply:
        if not self.finish_reason:
            return self.failure("broken_reply")
        if self.finish_reason in _BROKEN_OFF:
            return self.failure("server_error")
        text = "".join(self._text)
        outcome: Outcome = "ok"
        cause: Cause | None = None
        if self._refused or self.finish_reason == "content_filter":
            outcome = "refused"
        elif len(text) > MAX_TEXT:
            outcome = "truncated"
        elif self.finish_reason in _CUT_SHORT:
            outcome, cause = "truncated", "reasoning_filled_cap" if self._is_mostly_reasoning(text) else None
        return self._ended(outcome, cause, text)

    def failure(self, cause: Cause) -> Reply:
        """Keeps whatever arrived before the fault, since it has been paid for."""
        return self._ended("timeout" if cause == "timeout" else "error", cause, "".join(self._text))

    def _ended(self, outcome: Outcome, cause: Cause | None, text: str) -> Reply:
        reason = escape_unstorable(self.finish_reason) if isinstance(self.finish_reason, str) else None
        text = escape_unstorable(text[:MAX_TEXT])
        return Reply(outcome=outcome, cause=cause, text=text, usage=self.usage, finish_reason=reason)

    def _is_mostly_reasoning(self, text: str) -> bool:
        """Then asking the model to be brief would not help."""
        if self.usage and self.usage.reasoning_tokens:
            return self.usage.reasoning_tokens * 2 >= self.usage.output_tokens
        answer = without_reasoning(text)
        if answer.startswith("<think>") or not answer:
            return True
        return len(answer) * 2 < len(text.strip()) + self._reasoning_length


def read_reply(
    body: Iterable[bytes], streamed: bool, on_text: Callable[[str], None], deadline: float
) -> Reply:
    completion = _Completion(on_text)
    pieces = _limited(body, deadline)
    try:
        for event in _events(pieces) if streamed else [b"".join(pieces)]:
            if event == b"[DONE]":
                completion.finish_reason = completion.finish_reason or "stop"
            else:
                completion.add(json.loads(event))
        return completion.reply()
    except TimeoutError:
        return completion.failure("timeout")
    except ConnectionError:
        return completion.failure("connection_lost")
    except _ServerError:
        return completion.failure("server_error")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return completion.failure("broken_reply")


def _limited(body: Iterable[bytes], deadline: float) -> Iterator[bytes]:
    size = 0
    for piece in body:
        size += len(piece)
        if size > MAX_REPLY_BYTES:
            raise ValueError("the reply is too large")
        if time.monotonic() > deadline:
            raise TimeoutError
        yield piece


def _events(pieces: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for piece in pieces:
        *lines, rest = (rest + piece).split(b"\n")
        yield from (data for line in lines if line.startswith(b"data:") and (data := line[5:].strip()))
    if rest.startswith(b"data:"):
        yield rest[5:].strip()


def _text_of(content: Any) -> str:
    if isinstance(content, list):
        return "".join(part.get("text", "") for part in content)
    return content if isinstance(content, str) else ""
