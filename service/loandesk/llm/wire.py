"""Reads a chat completion, whether the server streams it or sends it whole."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from loandesk.domain.values import Json, escape_unstorable
from loandesk.llm.exchange import Outcome, Reply, ToolRequest, Usage

MAX_REPLY_BYTES = 8 * 1024 * 1024  # a stream wraps each token in a few hundred bytes
MAX_TEXT = 200_000
_MAX_TOKENS = 10**8


class _Completion:
    def __init__(self, on_text: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._text: list[str] = []
        self._tools: dict[Any, dict[str, str]] = {}
        self._refused = False
        self.finish_reason: str | None = None
        self.usage: Usage | None = None

    def add(self, chunk: Json) -> None:
        if chunk.get("error"):
            raise ValueError("the server reported an error")
        self.usage = _usage(chunk) or self.usage
        for choice in (chunk.get("choices") or [])[:1]:
            part = choice.get("delta") or choice.get("message") or {}
            if text := _text_of(part.get("content")):
                self._text.append(text)
                self._on_text(text)
            if refusal := _text_of(part.get("refusal")):
                self._text.append(refusal)
                self._refused = True
            for position, call in enumerate(part.get("tool_calls") or []):
                self._add_tool_call(call.get("index", position), call)
            whole = "stop" if "message" in choice else None
            self.finish_reason = choice.get("finish_reason") or self.finish_reason or whole

    def _add_tool_call(self, index: int, call: Json) -> None:
        known = self._tools.get(index)
        if known and call.get("id") and known["id"] not in ("", call["id"]):
            # Some servers number every call zero.
            self._tools[known["id"]] = self._tools.pop(index)
        tool = self._tools.setdefault(index, {"id": "", "name": "", "arguments": ""})
        function = call.get("function") or {}
        arguments = function.get("arguments") or ""
        tool["id"] = str(call.get("id") or tool["id"])
        tool["name"] = str(function.get("name") or tool["name"])
        tool["arguments"] += arguments if isinstance(arguments, str) else json.dumps(arguments)

    def reply(self, failure: Outcome | None) -> Reply:
        text = "".join(self._text)
        outcome: Outcome = "ok"
        if failure or not self.finish_reason:
            outcome = failure or "error"
        elif self._refused or self.finish_reason == "content_filter":
            outcome = "refused"
        elif self.finish_reason == "length" or len(text) > MAX_TEXT:
            outcome = "truncated"
        tools = tuple(
            ToolRequest(**{field: escape_unstorable(value[:MAX_TEXT]) for field, value in tool.items()})
            for tool in self._tools.values()
        )
        return Reply(
            outcome=outcome, text=escape_unstorable(text[:MAX_TEXT]), tool_requests=tools, usage=self.usage
        )


def read_reply(
    body: Iterable[bytes], streamed: bool, on_text: Callable[[str], None], deadline: float
) -> Reply:
    """Keeps whatever arrived before a fault, since it has been paid for."""
    completion = _Completion(on_text)
    pieces = _limited(body, deadline)
    try:
        for event in _events(pieces) if streamed else [b"".join(pieces)]:
            if event == b"[DONE]":
                completion.finish_reason = completion.finish_reason or "stop"
            else:
                completion.add(json.loads(event))
    except TimeoutError:
        return completion.reply("timeout")
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, ConnectionError):
        return completion.reply("error")
    return completion.reply(None)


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


def _usage(chunk: Json) -> Usage | None:
    usage = chunk.get("usage")
    if not isinstance(usage, dict):
        return None
    cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
    counts: list[Any] = [usage.get("prompt_tokens"), usage.get("completion_tokens"), cached]
    if not all(type(count) is int and 0 <= count <= _MAX_TOKENS for count in counts):
        return None
    tier = chunk.get("service_tier")
    return Usage(
        input_tokens=counts[0],
        output_tokens=counts[1],
        cached_tokens=min(cached, counts[0]),
        service_tier=tier if isinstance(tier, str) and tier.isalnum() else None,
    )
