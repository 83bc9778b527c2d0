"""Clients for the model's server, each with one connection of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx2
import openai

from loandesk.domain.errors import Invalid
from loandesk.network import proxy_for, trusted_authorities
from loandesk.settings import Settings

_AZURE_ENDINGS = (".azure.com", ".azure.us", ".azure-api.net")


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
        self._template = openai.OpenAI(
            base_url=url._replace(path=path, query="", fragment="").geturl(),
            default_query=query,
            api_key=key or "none",
            default_headers={"api-key": key} if key and is_azure else None,
            timeout=settings.model_timeout_s,
            max_retries=0,
            http_client=self._http_client(),
        )
        self._idle = [self._template]

    @contextmanager
    def borrowed(self) -> Iterator[openai.OpenAI]:
        """The one used last, whose connection is the likeliest to be open still."""
        try:
            client = self._idle.pop()
        except IndexError:
            client = self._template.with_options(http_client=self._http_client())
        try:
            yield client
        finally:
            self._idle.append(client)

    def _http_client(self) -> httpx2.Client:
        try:
            return httpx2.Client(verify=self._tls, proxy=self.proxy, trust_env=False)
        except (ValueError, ImportError, httpx2.InvalidURL):
            detail = "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY must be an http:// or https:// URL."
            raise Invalid("bad_settings", detail) from None


def _checked(key: str | None) -> str | None:
    """A key that was read from a file often ends in a line break, which no header may hold."""
    key = key and key.strip()
    if key and not (key.isascii() and key.isprintable()):
        raise Invalid("bad_settings", "LOANDESK_MODEL_KEY holds a character that can't be sent in a header.")
    return key
