"""Serving under a path, such as https://example.com/loans, behind a proxy.

All other code writes addresses from the service's own root. They gain the prefix here, on their way out.
"""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Text from users and models has had its quotation marks escaped, so it can't match.
_ADDRESS = re.compile(r"""( (?:href|src|action|formaction|data-address|data-events)=")(?=/(?!/))""")
_API_DOCS = ("/docs", "/openapi.json")


def page_under(prefix: str, html: str) -> str:
    return _ADDRESS.sub(lambda found: found[1] + prefix, html) if prefix else html


class Prefix:
    """The proxy may leave the prefix on or take it off, unless it begins like one of our own paths."""

    def __init__(self, app: ASGIApp, prefix: str, own_folders: Collection[str]) -> None:
        self._app, self._prefix = app, prefix
        self._may_arrive = prefix.split("/")[1] not in own_folders

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if self._may_arrive and f"{scope['path']}/".startswith(f"{self._prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._prefix) or "/"
            scope["raw_path"] = scope["raw_path"].removeprefix(self._prefix.encode()) or b"/"
        if scope["path"] in _API_DOCS:
            # They write their own addresses from `root_path`, which the router takes off the path.
            scope["root_path"], scope["path"] = self._prefix, self._prefix + scope["path"]

        async def send_with_prefix(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                location = headers.get("location", "")
                if message["status"] == 307:  # Starlette's answer to a stray slash names the host
                    location = _without_our_host(location, scope)
                if location.startswith("/"):
                    headers["location"] = self._prefix + location
            await send(message)

        return await self._app(scope, receive, send_with_prefix)


def _without_our_host(location: str, scope: Scope) -> str:
    url = urlsplit(location)
    is_ours = url.netloc == Headers(scope=scope).get("host")
    return url._replace(scheme="", netloc="").geturl() if is_ours else location
