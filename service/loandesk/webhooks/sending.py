"""Signs events and posts them, as the Standard Webhooks specification lays down."""

import asyncio
import socket
import ssl
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import httpx2
from standardwebhooks import Webhook

from loandesk.domain.errors import Invalid
from loandesk.domain.values import now
from loandesk.domain.webhooks import ANSWER_WITHIN_S, Answer, FailureCause
from loandesk.network import proxy_for, trusted_authorities
from loandesk.outages import errors_behind
from loandesk.settings import Host
from loandesk.webhooks.addresses import check_is_allowed

_MOST_READ_BYTES = 64 * 1024
_READ_FOR_S = 1


class Message(NamedTuple):
    id: str
    body: bytes


class Sender:
    def __init__(self, allowed: Collection[Host], answer_within_s: float = ANSWER_WITHIN_S) -> None:
        self._allowed, self._answer_within_s = allowed, answer_within_s
        self._tls = trusted_authorities()

    def send(self, url: str, secrets: Sequence[str], messages: Sequence[Message]) -> list[Answer]:
        """All at once. It is async inside so that the time limit holds for a receiver that drips, too."""
        try:
            check_is_allowed(url, self._allowed)
        except Invalid:
            return [Answer("host_not_allowed")] * len(messages)
        return asyncio.run(self._send_all(url, secrets, messages))

    async def _send_all(self, url: str, secrets: Sequence[str], messages: Sequence[Message]) -> list[Answer]:
        try:
            # Unlike a client, a transport has no means to follow a redirect.
            transport = httpx2.AsyncHTTPTransport(verify=self._tls, proxy=proxy_for(url))
        except (ValueError, ImportError, httpx2.InvalidURL):
            return [Answer("proxy_failed")] * len(messages)
        async with transport:
            return await asyncio.gather(*(self._post(transport, url, secrets, each) for each in messages))

    async def _post(
        self, transport: httpx2.AsyncHTTPTransport, url: str, secrets: Sequence[str], message: Message
    ) -> Answer:
        try:
            request = httpx2.Request("POST", url, headers=_headers(secrets, message), content=message.body)
            async with asyncio.timeout(self._answer_within_s):
                response = await transport.handle_async_request(request)
        except (httpx2.TransportError, httpx2.InvalidURL, OSError, UnicodeError) as error:
            return Answer(_cause_of(error, url))
        await _discard_body(response)
        if response.is_success:
            return Answer(None, response.status_code)
        retry_after = response.headers.get("retry-after", "")[:9]
        return Answer(
            "redirected" if response.is_redirect else "bad_status",
            response.status_code,
            int(retry_after) if retry_after.isdecimal() else 0,
        )


def _headers(secrets: Sequence[str], message: Message) -> dict[str, str]:
    moment = now()
    return {
        "content-type": "application/json",
        "user-agent": "Loandesk",
        "webhook-id": message.id,
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": " ".join(
            Webhook(each).sign(message.id, moment, message.body) for each in secrets
        ),
    }


async def _discard_body(response: httpx2.Response) -> None:
    """Hanging up unread would fill the receiver's log with resets. It may be personal, so none is kept."""
    with suppress(httpx2.TransportError, OSError):
        async with asyncio.timeout(_READ_FOR_S):
            async for _ in response.aiter_raw():
                if response.num_bytes_downloaded > _MOST_READ_BYTES:
                    break
    await response.aclose()


def _cause_of(error: Exception, url: str) -> FailureCause:
    def is_behind(*kinds: type[Exception]) -> bool:
        return any(isinstance(each, kinds) for each in errors_behind(error))

    if isinstance(error, TimeoutError):
        return "timeout"
    if isinstance(error, httpx2.ConnectError) and is_behind(ssl.SSLError):
        return "tls_failed"
    if isinstance(error, httpx2.ProxyError) or (isinstance(error, httpx2.ConnectError) and proxy_for(url)):
        return "proxy_failed"
    return (
        "name_not_found"
        if is_behind(socket.gaierror, UnicodeError, httpx2.InvalidURL)
        else "connection_failed"
    )
