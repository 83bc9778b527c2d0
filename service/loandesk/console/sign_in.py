"""Signing in and out."""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Form, Query, Request, Response
from fastapi.responses import JSONResponse

from loandesk.console import cookies
from loandesk.console.access import SIGN_IN, TheForm, public_router, sign_in_form
from loandesk.console.held_forms import held_by_sign_in, is_from_our_origin, own_page
from loandesk.console.pages import is_from_script, redirect, render
from loandesk.domain.errors import Forbidden, Unauthenticated
from loandesk.usecases import sessions
from loandesk.web.edge import MAX_BODY_BYTES
from loandesk.web.state import TheServices

router = public_router(max_body_size=2 * MAX_BODY_BYTES)  # room for a held form of the largest size
_SEND_AGAIN = "send_again.html"


@router.get("/")
async def home(request: Request) -> Response:
    return redirect(request, "/console")


@router.get(SIGN_IN)
def sign_in_page(request: Request, wanted: Annotated[str, Query(alias="next")] = "") -> Response:
    return sign_in_form(request, wanted=wanted)


@router.get("/console/session")
def session(request: Request, services: TheServices) -> Response:
    """For a page that has been open a while: who is signed in now, and the token for their forms."""
    name = None
    with suppress(Unauthenticated):
        name = sessions.caller_of_session(services, cookies.session_secret(request)).name
    found = {"name": name, "has_provider": services.settings.oidc_issuer is not None}
    return cookies.with_csrf_token(request, lambda csrf: JSONResponse(found | {"csrf": csrf}))


@router.post(SIGN_IN)
def sign_in(
    request: Request,
    services: TheServices,
    form: TheForm,
    has_token: Annotated[bool, Depends(cookies.has_csrf_token)],
    key: Annotated[str, Form()] = "",
    link: Annotated[str, Form()] = "",
    wanted: Annotated[str, Form(alias="next")] = "",
) -> Response:
    # Signing in from another tab has put this page's own token out of date too.
    held = held_by_sign_in(form) if has_token or is_from_our_origin(request) else None
    if not (has_token or held):
        raise cookies.csrf_failed()
    try:
        if held and "elsewhere" in form:
            request.state.caller = sessions.caller_of_session(services, cookies.session_secret(request))
            return render(request, _SEND_AGAIN, held=held, error=cookies.csrf_failed())
        secret = sessions.sign_in_by_link(services, link) if link else sessions.sign_in(services, key.strip())
    except (Unauthenticated, Forbidden) as error:
        if is_from_script(request):
            raise
        return sign_in_form(request, error, wanted=wanted, held=held)
    sessions.sign_out(services, cookies.session_secret(request))
    if held:
        request.state.caller = sessions.caller_of_session(services, secret)
        response = render(request, _SEND_AGAIN, held=held, csrf=cookies.csrf_token(secret))
    elif is_from_script(request):
        response = Response(status_code=204)
    else:
        response = redirect(request, own_page(wanted))
    cookies.set_session(request, response, secret)
    return response


@router.post("/console/sign-out", dependencies=[Depends(cookies.check_csrf)])
def sign_out(request: Request, services: TheServices) -> Response:
    sessions.sign_out(services, cookies.session_secret(request))
    response = redirect(request, SIGN_IN, "You have signed out.")
    cookies.set_cookie(request, response, cookies.SESSION, "", 0)
    if services.settings.oidc_issuer:
        cookies.remember_sign_out(request, response)
    return response
