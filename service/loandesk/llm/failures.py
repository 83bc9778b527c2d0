"""Reads an error from a model's server, or from the way to it, and names its cause."""

import json
import re
import socket
import ssl
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime

import httpx2

from loandesk.llm.causes import Cause
from loandesk.llm.exchange import Outcome, Reply
from loandesk.outages import errors_behind

_MAX_COMPLAINT = 2000
_MAX_DEPTH = 6
_NAME_MISMATCHES = (62, 64)  # OpenSSL's codes, for a host name and for an address
# The codes that providers document. They say more than the status: Gemini's bad key is a 400.
_BY_CODE: dict[str, Cause] = {
    "content_filter": "content_filter",
    "content_policy_violation": "content_filter",
    "responsibleaipolicyviolation": "content_filter",
    "invalid_prompt": "content_filter",
    "context_length_exceeded": "prompt_too_long",
    "exceed_context_size_error": "prompt_too_long",
    "insufficient_quota": "no_quota",
    "budget_exceeded": "no_quota",
    "invalid_api_key": "bad_key",
    "api_key_invalid": "bad_key",
    "model_not_found": "not_found",
    "model_decommissioned": "not_found",
    "invalid_model": "not_found",
}
_BY_STATUS: dict[int, Cause] = {
    401: "bad_key",
    402: "no_quota",
    403: "not_permitted",
    404: "not_found",
    405: "not_found",
    407: "proxy_failed",
    408: "server_error",
    409: "server_error",
    410: "not_found",
    413: "prompt_too_long",
    429: "rate_limited",
}
_OUTCOMES: dict[Cause, Outcome] = {
    "rate_limited": "rate_limited",
    "server_error": "error",
    "content_filter": "refused",
}


def refusal_in(response: httpx2.Response) -> Reply:
    """For an answer whose status is not a success."""
    fields = _fields_of(response.text)
    words = [
        text
        for name, text in fields
        if name in ("", "error", "message", "msg", "detail", "param", "loc", "raw")
    ]
    complaint = " ".join(words)[:_MAX_COMPLAINT]
    cause = _cause(response.status_code, fields, complaint)
    return Reply(
        outcome=_OUTCOMES.get(cause, "rejected"),
        cause=cause,
        http_status=response.status_code,
        retry_after_s=_retry_after(response.headers, dict(fields).get("retryDelay", "")),
        never_ran=True,
        complaint=complaint,
    )


def _cause(status: int, fields: list[tuple[str, str]], complaint: str) -> Cause:
    if status >= 500:
        return "server_error"
    if status < 400:
        return "redirected"
    for name, text in fields:
        if name in ("code", "type", "reason") and text.lower() in _BY_CODE:
            return _BY_CODE[text.lower()]
        if name == "flagged_input":  # OpenRouter's moderation, which comes as a 403
            return "content_filter"
    if status == 429 and "insufficient_quota" in complaint:  # a gateway passes the code on in its message
        return "no_quota"
    return _BY_STATUS.get(status, "request_refused")


def _fields_of(body: str) -> list[tuple[str, str]]:
    """Every text in an error, with the name of its field. Each provider nests them in its own way."""
    try:
        return list(_texts(json.loads(body), "", _MAX_DEPTH))
    except (ValueError, RecursionError):
        return [("", body)]


def _texts(value: object, name: str, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value.encode(errors="replace").decode()
    elif isinstance(value, list) and depth:
        for item in value:
            yield from _texts(item, name, depth - 1)
    elif isinstance(value, dict) and depth:
        for field, item in value.items():
            yield from _texts(item, field, depth - 1)


def _retry_after(headers: httpx2.Headers, in_body: str) -> float | None:
    """Gemini gives it in the body, such as "12s"."""
    usual = headers.get("retry-after", "")
    for given, per_second in ((headers.get("retry-after-ms", ""), 1000), (usual, 1), (in_body[:-1], 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20})?", given.strip()):
            return float(given) / per_second
    try:
        return max(0.0, parsedate_to_datetime(usual).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None


def no_reply(error: BaseException, through_proxy: bool) -> Reply:
    """For a request that ended before any answer came."""
    chain = errors_behind(error)

    def has(*kinds: type[BaseException]) -> bool:
        return any(isinstance(link, kinds) for link in chain)

    if not has(httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
        if has(httpx2.TimeoutException):
            return Reply(outcome="timeout", cause="timeout")
        return Reply(outcome="error", cause="connection_lost")
    cause: Cause = "cannot_connect"
    if any(getattr(link, "verify_code", None) in _NAME_MISMATCHES for link in chain):
        cause = "wrong_certificate_name"
    elif has(ssl.SSLCertVerificationError):
        cause = "untrusted_certificate"
    elif has(ssl.SSLError):
        cause = "tls_failed"
    elif through_proxy:
        cause = "proxy_failed"
    elif has(socket.gaierror):
        cause = "unknown_host"
    return Reply(outcome="timeout" if has(httpx2.ConnectTimeout) else "error", cause=cause, never_ran=True)
