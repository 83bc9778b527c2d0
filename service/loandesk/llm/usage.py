"""Reads what a call used. Each provider reports it in its own way."""

from decimal import Decimal
from typing import Any

from loandesk.domain.costs import NANO
from loandesk.domain.values import Json, to_decimal
from loandesk.llm.exchange import Usage

_MAX_TOKENS = 10**8
_MAX_USD = 10**4


def usage_in(chunk: Json) -> Usage | None:
    usage = chunk.get("usage") or (chunk.get("x_groq") or {}).get("usage")
    if not isinstance(usage, dict):
        return None
    of_input, of_output = (usage.get(f"{part}_tokens_details") or {} for part in ("prompt", "completion"))
    counts: list[Any] = [
        usage.get("prompt_tokens"),
        usage.get("completion_tokens", 0 if "total_tokens" in usage else None),
        usage.get("total_tokens") or 0,
        of_input.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or 0,
        of_input.get("cache_write_tokens") or usage.get("cache_creation_input_tokens") or 0,
        of_output.get("reasoning_tokens") or 0,
    ]
    if not all(type(count) is int and 0 <= count <= _MAX_TOKENS for count in counts):
        return None
    given, written, total, cached, cache_written, reasoning = counts
    unlisted = max(total - given - written, 0)  # Gemini counts its thinking only in the total
    cached = min(cached, given)
    tier = chunk.get("service_tier")
    return Usage(
        input_tokens=given,
        output_tokens=written + unlisted,
        cached_tokens=cached,
        cache_write_tokens=min(cache_written, given - cached),
        reasoning_tokens=max(reasoning, unlisted),
        service_tier=tier if isinstance(tier, str) and tier.isalnum() else None,
        reported_nano_usd=_reported_cost(usage),
    )


def _reported_cost(usage: Json) -> int | None:
    parts: list[Any] = [usage.get("cost")]
    if usage.get("is_byok"):  # OpenRouter's figure is then only its fee, and the provider bills the rest
        parts.append((usage.get("cost_details") or {}).get("upstream_inference_cost"))
    if not all(type(part) in (int, float) and 0 <= part <= _MAX_USD for part in parts):
        return None
    return round(sum(map(to_decimal, parts), Decimal()) * NANO)
