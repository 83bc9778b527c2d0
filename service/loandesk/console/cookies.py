"""The console's cookies, and the CSRF token that goes with the session's."""

import hmac
from collections.abc import Callable

from fastapi import Request, Response
from starlette.datastructures import FormData

from loandesk.domain.documents.limits import MAX_DOCUMENTS
from loandesk.domain.errors import Forbidden
from loandesk.domain.ids import new_secret, sha256
from loandesk.usecases.sessions import SESSION_LIFETIME
from loandesk.web.state import base_url, prefix_of

SESSION = "loandesk_session"
NOTICE = "loandesk_notice"
VIEW = "loandesk_view"  # of the queue, from which cases are being taken
SIGNED_OUT = "loandesk_signed_out"
CSRF_HEADER = "x-csrf-token"
_SIGN_OUT_KEPT_S = 365 * 86_400


def set_cookie(request: Request, response: Response, name: str, value: str, max_age: int | None) -> None:
    """A `max_age` of 0 removes it."""
    secure = request.url.scheme == "https" or base_url(request).startswith("https://")
    path = f"{prefix_of(request)}/console"
    response.set_cookie(name, value, max_age, path=path, secure=secure, httponly=True, samesite="lax")


def set_session(request: Request, response: Response, secret: str) -> None:
    set_cookie(request, response, SESSION, secret, int(SESSION_LIFETIME.total_seconds()))


def remember_sign_out(request: Request, response: Response) -> None:
    """The next single sign-on then has the provider ask who is there, though its own session lives on."""
    set_cookie(request, response, SIGNED_OUT, "1", _SIGN_OUT_KEPT_S)


def session_secret(request: Request) -> str:
    return request.cookies.get(SESSION, "")


def csrf_token(secret: str) -> str:
    return sha256(f"csrf {secret}")


def with_csrf_token(request: Request, respond: Callable[[str], Response]) -> Response:
    """Until there is a session, the cookie holds a secret that opens nothing, for the token's sake."""
    secret = session_secret(request) or new_secret("")
    response = respond(csrf_token(secret))
    if not session_secret(request):
        set_cookie(request, response, SESSION, secret, None)
    return response


async def form_of(request: Request) -> FormData:
    return await request.form(max_files=MAX_DOCUMENTS, max_fields=500)


async def has_csrf_token(request: Request) -> bool:
    secret = session_secret(request)
    sent = request.headers.get(CSRF_HEADER) or (await form_of(request)).get("csrf")
    return bool(secret) and hmac.compare_digest(sha256(str(sent)), sha256(csrf_token(secret)))


async def check_csrf(request: Request) -> None:
    if not await has_csrf_token(request):
        raise csrf_failed()


def csrf_failed() -> Forbidden:
    detail = "This form is out of date, or cookies are blocked. Reload the page and try again."
    return Forbidden("csrf_failed", detail)
