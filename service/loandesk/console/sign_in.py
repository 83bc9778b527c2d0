"""Signing in and out."""

import re
from typing import Annotated

from fastapi import Depends, Form, Query, Request, Response

from loandesk.console import cookies
from loandesk.console.access import SIGN_IN, public_router
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.errors import Forbidden, Unauthenticated
from loandesk.domain.ids import new_secret
from loandesk.usecases import sessions
from loandesk.web.state import TheServices

router = public_router()
_FROM_OUR_FORM = [Depends(cookies.check_csrf)]
_OWN_PAGE = re.compile(r"/console(?:[/?][!-\[\]-~]*)?")


@router.get("/")
async def home(request: Request) -> Response:
    return redirect(request, "/console")


@router.get(SIGN_IN)
def sign_in_page(request: Request, wanted: Annotated[str, Query(alias="next")] = "") -> Response:
    # Until there is a session, the cookie holds a secret that opens nothing, for the CSRF token's sake.
    secret = cookies.session_secret(request) or new_secret("")
    response = render(request, "sign_in.html", csrf=cookies.csrf_token(secret), wanted=wanted)
    if not cookies.session_secret(request):
        cookies.set_cookie(request, response, cookies.SESSION, secret, None)
    return response


@router.post(SIGN_IN, dependencies=_FROM_OUR_FORM)
def sign_in(
    request: Request,
    services: TheServices,
    key: Annotated[str, Form()] = "",
    link: Annotated[str, Form()] = "",
    wanted: Annotated[str, Form(alias="next")] = "",
) -> Response:
    try:
        secret = sessions.sign_in_by_link(services, link) if link else sessions.sign_in(services, key.strip())
    except (Unauthenticated, Forbidden) as error:
        return render_refusal(request, "sign_in.html", error, wanted=wanted)
    sessions.sign_out(services, cookies.session_secret(request))
    response = redirect(request, wanted if _OWN_PAGE.fullmatch(wanted) else "/console")
    lifetime_s = int(sessions.SESSION_LIFETIME.total_seconds())
    cookies.set_cookie(request, response, cookies.SESSION, secret, lifetime_s)
    return response


@router.post("/console/sign-out", dependencies=_FROM_OUR_FORM)
def sign_out(request: Request, services: TheServices) -> Response:
    sessions.sign_out(services, cookies.session_secret(request))
    response = redirect(request, SIGN_IN, "You have signed out.")
    cookies.set_cookie(request, response, cookies.SESSION, "", 0)
    return response
