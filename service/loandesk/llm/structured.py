"""Structured answers: the schema that asks for one, and tolerant reading of what comes back."""

import json
from functools import cache
from typing import Any

from pydantic import BaseModel

from loandesk.domain.values import Json, escape_unstorable

# Strict mode refuses the others, or they only cost tokens. Our own validation still applies them.
_KEYWORDS = ("type", "enum", "items", "anyOf", "maxItems", "minItems")
_MAX_FALSE_STARTS = 20
_MAX_DEPTH = 50


@cache
def schema_of(shape: type[BaseModel]) -> Json:
    """Short and strict: references inlined, every field required. Don't modify the result."""
    full = shape.model_json_schema()
    return {"title": shape.__name__, **_strict(full, full.get("$defs", {}))}


def with_field(schema: Json, name: str, field: Json) -> Json:
    """The schema with one field replaced, such as by the choices that are open in this case."""
    return schema | {"properties": schema["properties"] | {name: field}}


def one_of(*choices: str) -> Json:
    return {"type": "string", "enum": list(choices)}


def _strict(node: Any, definitions: Json) -> Any:
    if isinstance(node, list):
        return [_strict(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _strict(definitions[node["$ref"].rpartition("/")[2]], definitions)
    kept = {keyword: _strict(node[keyword], definitions) for keyword in _KEYWORDS if keyword in node}
    if "const" in node:
        kept["enum"] = [node["const"]]
    if "properties" in node:
        fields = {name: _strict(field, definitions) for name, field in node["properties"].items()}
        kept |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return kept


def without_reasoning(text: str) -> str:
    return text.rpartition("</think>")[2].strip()


def find_object(text: str) -> Json | None:
    """The first JSON object in a reply, behind any reasoning, fence or chatter."""
    text = without_reasoning(text)
    start = text.find("{")
    for _ in range(_MAX_FALSE_STARTS):
        if start < 0:
            break
        try:
            found: Json = storable_json(json.JSONDecoder(strict=False).raw_decode(text, start)[0])
        except (ValueError, RecursionError):
            start = text.find("{", start + 1)
        else:
            return found
    return None


def storable_json(value: Any, depth: int = _MAX_DEPTH) -> Any:
    if depth < 0:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        return escape_unstorable(value)
    if isinstance(value, list):
        return [storable_json(item, depth - 1) for item in value]
    if isinstance(value, dict):
        return {escape_unstorable(name): storable_json(item, depth - 1) for name, item in value.items()}
    return value
