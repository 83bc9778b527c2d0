"""The console's cookies, and the CSRF token that goes with the session's."""

import hmac

from fastapi import Request, Response

from loandesk.domain.errors import Forbidden
from loandesk.domain.ids import sha256
from loandesk.web.state import base_url

SESSION = "loandesk_session"
NOTICE = "loandesk_notice"
CSRF_HEADER = "x-csrf-token"


def set_cookie(request: Request, response: Response, name: str, value: str, max_age: int | None) -> None:
    """A `max_age` of 0 removes it."""
    secure = request.url.scheme == "https" or base_url(request).startswith("https://")
    response.set_cookie(name, value, max_age, path="/console", secure=secure, httponly=True, samesite="lax")


def session_secret(request: Request) -> str:
    return request.cookies.get(SESSION, "")


def csrf_token(secret: str) -> str:
    return sha256(f"csrf {secret}")


async def check_csrf(request: Request) -> None:
    secret = session_secret(request)
    sent = request.headers.get(CSRF_HEADER) or (await request.form(max_files=5, max_fields=500)).get("csrf")
    if not (secret and hmac.compare_digest(sha256(str(sent)), sha256(csrf_token(secret)))):
        detail = "This form is out of date, or cookies are blocked. Reload the page and try again."
        raise Forbidden("csrf_failed", detail)
