"""Why a request to a model got no answer, and what the operator can do about it."""

from typing import Literal

Cause = Literal[
    "bad_key",
    "not_permitted",
    "no_quota",
    "not_found",
    "redirected",
    "rate_limited",
    "server_error",
    "broken_reply",
    "timeout",
    "unknown_host",
    "cannot_connect",
    "connection_lost",
    "untrusted_certificate",
    "wrong_certificate_name",
    "tls_failed",
    "proxy_failed",
    "content_filter",
    "prompt_too_long",
    "parameter_refused",
    "option_refused",
    "request_refused",
    "reasoning_filled_cap",
]

ADVICE: dict[Cause, str] = {
    "bad_key": "The server did not accept the key. Check LOANDESK_MODEL_KEY.",
    "not_permitted": "The key may not use this model, or may not use it from this network or region.",
    "no_quota": "The account has no credit or quota left.",
    "not_found": "The server knows no such model or path. Check LOANDESK_MODEL and LOANDESK_MODEL_URL.",
    "redirected": "The server answered with a redirect, which is never followed. Check LOANDESK_MODEL_URL.",
    "rate_limited": "The provider's rate limit was reached, so calls are being paced.",
    "server_error": "The model's server reported a fault of its own.",
    "broken_reply": "The reply was not a whole chat completion. If none is, check LOANDESK_MODEL_URL.",
    "timeout": "No whole reply came within LOANDESK_MODEL_TIMEOUT_S.",
    "unknown_host": "The host in LOANDESK_MODEL_URL was not found.",
    "cannot_connect": "Nothing accepted a connection at LOANDESK_MODEL_URL.",
    "connection_lost": "The connection broke before the reply was complete.",
    "untrusted_certificate": "The certificate is expired or untrusted. SSL_CERT_FILE can name a private CA.",
    "wrong_certificate_name": "The server's certificate is for another host than LOANDESK_MODEL_URL names.",
    "tls_failed": "No TLS connection could be made. Check whether the server expects http:// instead.",
    "proxy_failed": "The proxy is out of reach, or refused the password or the host. Check HTTPS_PROXY.",
    "content_filter": "The provider's content filter refused this request.",
    "prompt_too_long": "The request is longer than the model's context, or than your plan allows.",
    "parameter_refused": "The server refused the request, so it is being sent again in a plainer form.",
    "option_refused": "The server refused something that LOANDESK_MODEL_OPTIONS sets.",
    "request_refused": (
        "The server refused the request. If it refuses all, check the key, the account's credit "
        "and the model's name. `loandesk model check` shows the server's own words."
    ),
    "reasoning_filled_cap": (
        "The model spent the token cap on reasoning, and gave no answer. "
        "Turn its reasoning down in LOANDESK_MODEL_OPTIONS, or raise LOANDESK_MODEL_MAX_TOKENS."
    ),
}

# The server is working, and another request may well be answered.
ABOUT_ONE_REQUEST: frozenset[Cause] = frozenset({"content_filter", "prompt_too_long", "request_refused"})
