"""The span of one request to a model. No prompt goes in, and no text that the server wrote."""

from urllib.parse import SplitResult, urlsplit

from loandesk.domain.values import Json
from loandesk.llm.exchange import Reply
from loandesk.llm.request_body import CAP_NAMES
from loandesk.settings import Settings
from loandesk.tracing.gen_ai import provider_name
from loandesk.tracing.spans import NO_SPAN, Span, is_on, start_span

_FINISH_REASONS = ("stop", "length", "model_length", "max_tokens", "content_filter", "tool_calls", "error")


def chat_span(settings: Settings, body: Json, agent: str, number: int) -> Span:
    """`number` is that of the call's row in the job's ledger."""
    if not is_on():
        return NO_SPAN
    url, temperature = urlsplit(settings.model_url), body.get("temperature")
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": provider_name(settings.model_url),
        "gen_ai.agent.name": agent,
        "gen_ai.request.model": settings.model,
        "gen_ai.request.max_tokens": next((body[name] for name in CAP_NAMES if name in body), None),
        "gen_ai.request.temperature": float(temperature) if isinstance(temperature, int | float) else None,
        "gen_ai.request.stream": bool(body.get("stream")),
        "gen_ai.output.type": "json" if "response_format" in body else None,
        "server.address": url.hostname,
        "server.port": _port_of(url),
        "loandesk.call.number": number,
    }
    return start_span(f"chat {settings.model}", "client", attributes)


def _port_of(url: SplitResult) -> int | None:
    try:
        return url.port or (443 if url.scheme == "https" else 80)
    except ValueError:  # out of range, which the call will report
        return None


def note_reply(span: Span, reply: Reply) -> None:
    if span is NO_SPAN:
        return
    span.set({"loandesk.call.outcome": reply.outcome, "http.response.status_code": reply.http_status})
    if reason := reply.finish_reason:
        span.set({"gen_ai.response.finish_reasons": [reason if reason in _FINISH_REASONS else "other"]})
    if used := reply.usage:
        span.set(
            {
                "gen_ai.usage.input_tokens": used.input_tokens,
                "gen_ai.usage.output_tokens": used.output_tokens,
                "gen_ai.usage.cache_read.input_tokens": used.cached_tokens or None,
                "gen_ai.usage.cache_write.input_tokens": used.cache_write_tokens or None,
                "gen_ai.usage.reasoning.output_tokens": used.reasoning_tokens or None,
            }
        )
    if reply.cause:
        span.fail(reply.cause)
