"""Search through a SearXNG-compatible server, kept to the lender's listed domains. No page is fetched."""

import asyncio
import html
import json
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

import httpx2

from loandesk.domain.values import escape_unstorable
from loandesk.reading.coach.material import MAX_PASSAGE_CHARACTERS, MAX_TITLE_CHARACTERS, Passage

TIMEOUT_S = 3.0
MAX_REPLY_BYTES = 512 * 1024
MAX_RESULTS = 2
# No user name and no backslash: browsers and parsers disagree about the host of such addresses.
_PLAIN_ADDRESS = re.compile(
    r"https?://[a-z0-9.-]{1,253}(?::[0-9]{1,5})?(?:[/?#][!#-;=?-\[\]-~]{0,500})?", re.I | re.A
)
_TAG = re.compile(r"<[^<>]{0,200}>")


class SearchFailed(Exception):
    """The message is a short code, safe to log."""


def search_web(url: str, domains: Sequence[str], query: str) -> list[Passage]:
    """Raises SearchFailed."""
    hosts = [host for host in map(_host_of, domains) if host]
    if not query or not hosts:
        return []
    sites = " OR ".join(f"site:{host}" for host in hosts)
    passages: dict[str, Passage] = {}
    for result in _results(url, f"{query} {sites}"):
        if isinstance(result, dict) and _is_listed(address := str(result.get("url")), hosts):
            title = _plain(result.get("title"), MAX_TITLE_CHARACTERS)
            if text := _plain(result.get("content"), MAX_PASSAGE_CHARACTERS):
                passages.setdefault(
                    address, Passage(id=address, title=title or address, text=text, url=address)
                )
    return list(passages.values())[:MAX_RESULTS]


def _host_of(domain: str) -> str:
    """People list "example.org" as "*.example.org" or "https://example.org/" too."""
    host = domain.lower().rpartition("://")[2].partition("/")[0].strip("*.")
    try:
        return host.encode("idna").decode()
    except UnicodeError:
        return ""


def _is_listed(address: str, hosts: Sequence[str]) -> bool:
    if not _PLAIN_ADDRESS.fullmatch(address):
        return False
    host = (urlsplit(address).hostname or "").removesuffix(".")
    return any(host == listed or host.endswith(f".{listed}") for listed in hosts)


def _plain(value: object, limit: int) -> str:
    text = html.unescape(_TAG.sub("", value[: limit * 4])) if isinstance(value, str) else ""
    return escape_unstorable(" ".join(text.split()))[:limit]


def _results(url: str, query: str) -> list[object]:
    try:
        reply = json.loads(asyncio.run(_fetch(url, query)))
    except TimeoutError:
        raise SearchFailed("timeout") from None
    except (httpx2.HTTPError, httpx2.InvalidURL):
        raise SearchFailed("unreachable") from None
    except (ValueError, RecursionError):
        raise SearchFailed("unreadable") from None
    results = reply.get("results") if isinstance(reply, dict) else None
    if not isinstance(results, list):
        raise SearchFailed("unreadable")
    return results


async def _fetch(url: str, query: str) -> bytes:
    """Asynchronous only for the wall-clock deadline: a per-read timeout never ends a dripping reply."""
    given = httpx2.URL(url)
    endpoint = given.copy_with(path=given.path.rstrip("/").removesuffix("/search") + "/search")
    endpoint = endpoint.copy_merge_params({"q": query, "format": "json"})
    body = bytearray()
    async with (
        httpx2.AsyncClient(timeout=None, trust_env=False, headers={"Accept-Encoding": "identity"}) as client,
        asyncio.timeout(TIMEOUT_S),
        client.stream("GET", endpoint) as response,
    ):
        if response.status_code != 200:
            raise SearchFailed(f"http_{response.status_code}")
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > MAX_REPLY_BYTES:
                raise SearchFailed("too_large")
    return bytes(body)
