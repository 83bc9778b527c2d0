"""Where a server is: on this machine, on a private network, or behind a proxy. And whom to trust."""

import socket
import ssl
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from loandesk.domain.errors import Invalid

_THIS_MACHINE = ("localhost", "host.docker.internal", "host.containers.internal")
_PRIVATE_ENDINGS = (".local", ".internal", ".lan", ".home.arpa", ".svc")


def proxy_for(url: str) -> str | None:
    """By the usual variables, except that a request for this machine never leaves it."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    host = _host(url)
    if not proxy or _is_this_machine(host) or _is_exempt(host, parts.port, proxies.get("no", "")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def trusted_authorities() -> ssl.SSLContext:
    try:
        return httpx2.create_ssl_context()
    except OSError:
        raise Invalid(
            "bad_settings", "SSL_CERT_FILE must name a readable file of PEM certificates."
        ) from None


def is_private(url: str) -> bool:
    host = _host(url)
    if address := _as_address(host):
        return not address.is_global
    if _is_this_machine(host) or "." not in host or host.endswith(_PRIVATE_ENDINGS):
        return True
    if proxy_for(url):  # then only the proxy looks the name up
        return False
    try:
        return not any(ip_address(found[4][0]).is_global for found in socket.getaddrinfo(host, None))
    except (OSError, ValueError):
        return False


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removesuffix(".")


def _is_this_machine(host: str) -> bool:
    if address := _as_address(host):
        return address.is_loopback or address.is_unspecified
    return host in (*_THIS_MACHINE, socket.gethostname().lower()) or host.endswith(".localhost")


def _is_exempt(host: str, port: int | None, no_proxy: str) -> bool:
    """The standard library knows names and suffixes, but not ranges such as 10.0.0.0/8."""
    entries = [entry.strip() for entry in no_proxy.split(",")]
    if "*" in entries or proxy_bypass(f"{host}:{port}" if port else host):
        return True
    if any(entry.startswith("*.") and host.endswith(entry[1:].lower()) for entry in entries):
        return True
    address = _as_address(host)
    return address is not None and any(_is_in(address, entry) for entry in entries)


def _is_in(address: IPv4Address | IPv6Address, network: str) -> bool:
    try:
        return address in ip_network(network.strip("[]"), strict=False)
    except ValueError:
        return False


def _as_address(host: str) -> IPv4Address | IPv6Address | None:
    """As the system reads it, which also takes short forms such as 127.1."""
    try:
        address = ip_address(socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)[0][4][0])
    except (OSError, ValueError):
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
