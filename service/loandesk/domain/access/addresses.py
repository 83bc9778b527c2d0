"""Which addresses may be trusted with a sign-in."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_safe_address(url: str, or_loopback: bool) -> bool:
    """It is https, or if that is allowed, plain http that never leaves the machine."""
    try:
        parts = urlsplit(url)
        if not (url.isascii() and url.isprintable() and parts.hostname) or parts.port == 0:
            return False
        if " " in url or "#" in url or "@" in parts.netloc:
            return False
        if parts.scheme == "http" and or_loopback:
            return parts.hostname == "localhost" or ip_address(parts.hostname).is_loopback
    except ValueError:
        return False
    return parts.scheme == "https"
