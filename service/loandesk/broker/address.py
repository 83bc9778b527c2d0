"""Reads the broker's URL for every client. Left alone, kombu and redis-py disagree on its TLS parts."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

import kombu
import redis
from redis.connection import parse_url

from loandesk.domain.errors import Invalid

_UNVERIFIED = ("none", "cert_none", "0", "false")


class Address(NamedTuple):
    url: str  # without the options below
    tls: dict[str, Any]  # redis-py's ssl_* options; empty for a plain connection

    def client(self, **options: Any) -> redis.Redis:
        return redis.Redis.from_url(self.url, **self.tls, **options)


def read_address(url: str) -> Address:
    address = _with_tls_apart(url)
    try:  # neither connects yet
        address.client().connection_pool.make_connection()
        _ = int(kombu.Connection(address.url, ssl=address.tls).virtual_host.strip("/") or 0)
    except (ValueError, TypeError, redis.RedisError):
        detail = "LOANDESK_BROKER_URL must look like redis://:PASSWORD@HOST:6379/0, with rediss:// for TLS."
        raise Invalid("bad_settings", f"{detail} Its database number or a parameter is not valid.") from None
    return address


def _with_tls_apart(url: str) -> Address:
    base, _, query = url.partition("?")
    given = dict(parse_qsl(query))
    tls = {name: given.pop(name) for name in list(given) if name.startswith("ssl_")}
    if not (tls or base.startswith("rediss://")):
        return Address(url, {})
    # Any other word verifies, so that a typing error can't turn the check off.
    tls["ssl_cert_reqs"] = "none" if tls.get("ssl_cert_reqs", "").lower() in _UNVERIFIED else "required"
    try:
        typed = parse_url(f"redis://?{urlencode(tls)}")  # type: ignore[no-untyped-call]
        redis.SSLConnection(**typed)  # which connects to nothing yet
    except (ValueError, TypeError):
        raise Invalid(
            "bad_settings", "LOANDESK_BROKER_URL has an ssl_ parameter that is not valid."
        ) from None
    return Address(f"rediss://{base.partition('://')[2]}?{urlencode(given)}".removesuffix("?"), typed)
