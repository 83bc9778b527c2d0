"""The body of a request, and each way to make it plainer for a server that refuses it."""

import json
import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from loandesk.domain.values import Json
from loandesk.llm.exchange import Request

CAP_NAMES = ("max_tokens", "max_completion_tokens")
_SCHEMA_IN_WORDS = "Reply with one JSON object that fits this schema, and not with the schema itself:"


class Change(NamedTuple):
    name: str  # what it takes out, as logs show it
    named_by: re.Pattern[str]  # our own names for that, never a provider's words for refusing it
    apply: Callable[[Json], Json]
    guess: bool = True  # worth trying when a refusal names nothing
    about_schema: bool = False  # another agent's schema may not need it


def body_of(request: Request, cap: int, changes: Collection[str], options: Json) -> Json:
    """The operator's options have the last word."""
    body: Json = {
        "messages": [{"role": "system", "content": request.prompt.body}, *request.messages],
        "temperature": 0,
        "stream": True,
        "stream_options": {"include_usage": True},
    }
    if not any(options.get(name) for name in CAP_NAMES):
        body["max_completion_tokens" if "max_tokens" in options else "max_tokens"] = cap
    if request.schema:
        schema = dict(request.schema)
        named = {"name": schema.pop("title"), "strict": True, "schema": schema}
        body["response_format"] = {"type": "json_schema", "json_schema": named}
    for change in CHANGES:
        if change.name in changes:
            body = change.apply(body)
    body = {name: value for name, value in (body | options).items() if value is not None}
    if request.schema and "json_schema" not in body.get("response_format", ()):
        *earlier, last = body["messages"]
        in_words = f"{last['content']}\n\n{_SCHEMA_IN_WORDS} {json.dumps(request.schema)}"
        body["messages"] = [*earlier, last | {"content": in_words}]
    return body if body.get("stream") else _without("stream_options", body)


def naming(*names: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(names)})\b", re.IGNORECASE)


def _without(name: str, body: Json) -> Json:
    return {field: value for field, value in body.items() if field != name}


def _with_newer_cap_name(body: Json) -> Json:
    return {"max_completion_tokens" if name == "max_tokens" else name: value for name, value in body.items()}


def _with_any_json_object(body: Json) -> Json:
    return body | {"response_format": {"type": "json_object"}} if "response_format" in body else body


def _without_strict(body: Json) -> Json:
    return _with_named_schema(body, partial(_without, "strict"))


def _without_keyword(keyword: str, body: Json) -> Json:
    return _with_named_schema(body, lambda named: named | {"schema": _pruned(named["schema"], keyword)})


def _with_named_schema(body: Json, edit: Callable[[Json], Json]) -> Json:
    if named := body.get("response_format", {}).get("json_schema"):
        return body | {"response_format": {"type": "json_schema", "json_schema": edit(named)}}
    return body


def _pruned(schema: Any, keyword: str) -> Any:
    if isinstance(schema, list):
        return [_pruned(choice, keyword) for choice in schema]
    kept = _without(keyword, schema)
    if "properties" in kept:  # a field may have a keyword's name
        kept["properties"] = {name: _pruned(field, keyword) for name, field in kept["properties"].items()}
    return kept | {name: _pruned(kept[name], keyword) for name in ("items", "anyOf") if name in kept}


def _parameter(name: str, *other_names: str, guess: bool = True) -> Change:
    return Change(name, naming(name, *other_names), partial(_without, name), guess)


def _keyword(name: str, guess: bool = False) -> Change:
    return Change(name, naming(name), partial(_without_keyword, name), guess)


# In the order in which they are tried, which keeps the most that an answer needs.
CHANGES = (
    _parameter("temperature"),
    _keyword("maxItems", guess=True),
    _keyword("minItems", guess=True),
    _keyword("additionalProperties"),
    _keyword("anyOf"),
    _keyword("enum"),
    Change("strict", naming("strict"), _without_strict, guess=False),
    Change(
        "json_schema",
        naming("json.schema", "json_object", "response_format.type"),
        _with_any_json_object,
        about_schema=True,
    ),
    _parameter("response_format", "json.schema", "json_object")._replace(about_schema=True),
    _parameter("stream_options", "include_usage", guess=False),
    _parameter("stream", "streaming"),
    Change("max_tokens", naming("max_tokens"), _with_newer_cap_name),
    _parameter("max_completion_tokens", guess=False),
)
