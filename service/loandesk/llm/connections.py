"""Clients for the model's server, each with one connection of its own."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
import openai
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from loandesk.settings import Settings


class Connections:
    """httpx's own pool looks at every connection twice a request, which is dear with a hundred of them."""

    def __init__(self, settings: Settings, model: str) -> None:
        self._template: openai.OpenAI = ChatOpenAI(
            model=model,
            base_url=settings.model_url,
            api_key=SecretStr(settings.key_for_model() or "none"),
            timeout=settings.model_timeout_s,
            max_retries=0,
            use_responses_api=False,
        ).root_client
        self._tls = httpx2.create_ssl_context()
        self._idle: list[openai.OpenAI] = []

    @contextmanager
    def borrowed(self) -> Iterator[openai.OpenAI]:
        """The one used last, whose connection is the likeliest to be open still."""
        try:
            client = self._idle.pop()
        except IndexError:
            client = self._template.with_options(http_client=httpx2.Client(verify=self._tls))
        try:
            yield client
        finally:
            self._idle.append(client)
