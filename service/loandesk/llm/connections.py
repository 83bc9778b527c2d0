"""Clients for the model's server, each with one connection of its own."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx2

from loandesk.domain.errors import Invalid
from loandesk.domain.values import Json
from loandesk.network import proxy_for, trusted_authorities
from loandesk.settings import Settings

_AZURE_ENDINGS = (".azure.com", ".azure.us", ".azure-api.net")
_HEADERS_BY_VARIABLE = {"OPENAI_ORG_ID": "openai-organization", "OPENAI_PROJECT_ID": "openai-project"}


class Connections:
    """httpx's own pool looks at every connection twice a request, which is dear with a hundred of them."""

    def __init__(self, settings: Settings) -> None:
        url, key = urlsplit(settings.model_url), _checked(settings.key_for_model())
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        # Portals show the whole address of the endpoint, and people paste that.
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        is_azure = "api-version" in query or (url.hostname or "").endswith(_AZURE_ENDINGS)
        self.proxy = proxy_for(settings.model_url)
        self._tls = trusted_authorities()
        self._timeout_s = settings.model_timeout_s
        self._url = httpx2.URL(
            url._replace(path=f"{path}/chat/completions", query="", fragment="").geturl(),
            params=query or None,
        )
        self._headers = _headers(key, is_azure)
        self._idle = [self._client()]

    @contextmanager
    def posting(self, body: Json) -> Iterator[httpx2.Response]:
        """On the client that was used last, whose connection is the likeliest to be open still."""
        try:
            client = self._idle.pop()
        except IndexError:
            client = self._client()
        try:
            content = json.dumps(body, separators=(",", ":"))
            with client.stream("POST", self._url, content=content) as response:
                yield response
        finally:
            self._idle.append(client)

    def _client(self) -> httpx2.Client:
        try:
            return httpx2.Client(
                headers=self._headers,
                timeout=self._timeout_s,
                verify=self._tls,
                proxy=self.proxy,
                trust_env=False,
            )
        except (ValueError, ImportError, httpx2.InvalidURL):
            detail = "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http:// or https:// URL."
            raise Invalid("bad_settings", detail) from None


def _headers(key: str | None, is_azure: bool) -> dict[str, str]:
    """With those that OpenAI's own clients take from the environment."""
    headers = {
        "accept": "application/json",
        "content-type": "application/json",
        "user-agent": "Loandesk",
        "authorization": f"Bearer {key or 'none'}",
    }
    if key and is_azure:
        headers["api-key"] = key
    headers |= {
        name: os.environ[given] for given, name in _HEADERS_BY_VARIABLE.items() if given in os.environ
    }
    for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines():
        name, colon, value = line.partition(":")
        if colon:
            headers[name.strip().lower()] = value.strip()
    if not all(text.isascii() and text.isprintable() for text in (*headers, *headers.values())):
        raise Invalid("bad_settings", "An OPENAI_ variable holds a character that can't be sent in a header.")
    return headers


def _checked(key: str | None) -> str | None:
    """A key that was read from a file often ends in a line break, which no header may hold."""
    key = key and key.strip()
    if key and not (key.isascii() and key.isprintable()):
        raise Invalid("bad_settings", "LOANDESK_MODEL_KEY holds a character that can't be sent in a header.")
    return key
