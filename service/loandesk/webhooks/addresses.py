"""Where a webhook may go. It is checked when the webhook is added, and again before every attempt."""

import re
from collections.abc import Collection

from loandesk.domain.errors import FieldError, Invalid
from loandesk.settings import Host

# Narrow on purpose: with no user, backslash or escape in the host, no two parsers can disagree about it.
_URL = re.compile(
    r"(?P<scheme>https?)://(?:(?P<name>[\w.-]+)|\[(?P<address>[0-9a-f:.]+)\])(?::(?P<port>[0-9]{1,5}))?"
    r"(?:[/?][!$-\[\]-~]*)?",
    re.ASCII | re.IGNORECASE,
)


def host_of(url: str) -> Host:
    found = _URL.fullmatch(url)
    port = found and int(found["port"] or (443 if found["scheme"].lower() == "https" else 80))
    if not (found and port and port <= 65535):
        raise _refusal(
            "invalid_request",
            "must be an http:// or https:// URL in ASCII, with no user, password, space or #",
        )
    return Host((found["name"] or found["address"]).lower().removesuffix("."), port)


def check_is_allowed(url: str, allowed: Collection[Host]) -> None:
    host = host_of(url)
    if not allowed:
        raise _refusal("host_not_allowed", "can't be used, since LOANDESK_WEBHOOK_HOSTS lists no host")
    if host not in allowed and Host(host.name, None) not in allowed:
        listed = ", ".join(map(str, allowed))
        raise _refusal("host_not_allowed", f"leads to {host}, and LOANDESK_WEBHOOK_HOSTS lists only {listed}")


def _refusal(code: str, detail: str) -> Invalid:
    return Invalid(code, f"The URL {detail}.", [FieldError("/url", detail)])
