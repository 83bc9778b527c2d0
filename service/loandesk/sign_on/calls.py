"""Requests to the provider. They are async, so that a silent provider ties up no thread."""

import asyncio
import json
import ssl
from collections.abc import Mapping

import httpx2

from loandesk.domain.errors import Unavailable
from loandesk.domain.values import Json
from loandesk.network import proxy_for, trusted_authorities
from loandesk.outages import errors_behind
from loandesk.sign_on.faults import error_code, unusable

TIMEOUT_S = 10
_MAX_BYTES = 1024 * 1024


class Calls:
    def __init__(self) -> None:
        self._tls = trusted_authorities()

    async def ask(
        self, what: str, url: str, headers: Mapping[str, str] | None = None, form: str | None = None
    ) -> Json:
        """A GET, or with a form a POST. `what` names the answer in a refusal. No redirect is followed."""
        try:
            async with asyncio.timeout(TIMEOUT_S):
                status, body = await self._send(url, headers or {}, form)
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, ImportError) as error:
            raise _unreachable(error) from None
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            answer = None
        if status == 200 and isinstance(answer, dict):
            return answer
        if isinstance(answer, dict) and "error" in answer:
            raise _refused(what, error_code(answer["error"]))
        said = "something other than a JSON object" if status == 200 else f"status {status}"
        raise unusable("provider_fault", f"Asked for {what}, the provider answered with {said}.")

    async def _send(self, url: str, headers: Mapping[str, str], form: str | None) -> tuple[int, bytes]:
        sent = {"Accept": "application/json", **headers}
        if form:
            sent["Content-Type"] = "application/x-www-form-urlencoded"
        client = httpx2.AsyncClient(verify=self._tls, proxy=proxy_for(url), trust_env=False, timeout=None)
        async with (
            client,
            client.stream("POST" if form else "GET", url, headers=sent, content=form) as answer,
        ):
            body = b""
            async for piece in answer.aiter_bytes():
                if len(body := body + piece) > _MAX_BYTES:
                    raise unusable("provider_fault", "The provider's answer is over the limit of 1 MB.")
            return answer.status_code, body


def _unreachable(error: Exception) -> Unavailable:
    if any(isinstance(each, ssl.SSLCertVerificationError) for each in errors_behind(error)):
        why = "The provider's certificate is not trusted. SSL_CERT_FILE can name a private CA."
        return unusable("provider_untrusted", why)
    if isinstance(error, TimeoutError):
        return unusable("provider_unreachable", f"The provider did not answer within {TIMEOUT_S} seconds.")
    why = "The provider can't be reached. If that lasts, check LOANDESK_OIDC_ISSUER and any proxy."
    return unusable("provider_unreachable", why)


def _refused(what: str, code: str) -> Unavailable:
    if code in ("invalid_client", "unauthorized_client"):
        why = "The provider refused LOANDESK_OIDC_CLIENT_ID or LOANDESK_OIDC_CLIENT_SECRET."
        return unusable("client_refused", why)
    return unusable("provider_fault", f"Asked for {what}, the provider answered with {code}.")
