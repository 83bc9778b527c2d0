"""Signing in through the lender's OpenID Connect provider."""

from typing import TYPE_CHECKING, Annotated

from fastapi import Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from loandesk.console import cookies
from loandesk.console.access import public_router, sign_in_form
from loandesk.console.held_forms import own_page
from loandesk.console.pages import redirect, render
from loandesk.domain.access.attempts import ATTEMPT_LIFETIME, Attempt
from loandesk.domain.errors import Forbidden, LoandeskError, NotFound
from loandesk.outages import Cause, OutageLog
from loandesk.usecases import people, sessions
from loandesk.web.state import TheServices, base_url, state_of

if TYPE_CHECKING:
    from loandesk.sign_on.provider import Provider

router = public_router()
_CALLBACK = "/console/sign-on/callback"
_OTHER_TAB = "/console/sign-on/done"
_ATTEMPT = "loandesk_sign_on_"  # a cookie for each, so that two tabs don't spoil each other's
# Proxies refuse a request whose cookies are too long.
_MAX_ATTEMPTS, _MAX_ATTEMPT_LENGTH = 5, 800
_failures = OutageLog("sign_on_failed")


@router.get("/console/sign-on")
async def start(request: Request, wanted: Annotated[str, Query(alias="next")] = "") -> Response:
    """Pages link here. A form can't, since `form-action` covers the redirect to the provider too."""
    provider, attempt = await _provider(request), Attempt.new(own_page(wanted))
    if len(attempt.text) > _MAX_ATTEMPT_LENGTH:
        attempt = Attempt.new(own_page(""))
    afresh = cookies.SIGNED_OUT in request.cookies
    try:
        address = await provider.address_for(attempt, base_url(request) + _CALLBACK, afresh)
    except LoandeskError as error:
        return _failed(request, error, attempt.wanted)
    response = redirect(request, address)
    # Each value begins with its time.
    under_way = sorted((text, name) for name, text in request.cookies.items() if _is_attempt(name))
    for _, name in under_way[: 1 - _MAX_ATTEMPTS]:
        cookies.set_cookie(request, response, name, "", 0)
    lifetime_s = int(ATTEMPT_LIFETIME.total_seconds())
    cookies.set_cookie(request, response, _cookie_for(attempt.state), attempt.text, lifetime_s)
    return response


@router.get(_CALLBACK)
async def finish(request: Request, services: TheServices, state: str = "") -> Response:
    provider, cookie, wanted = await _provider(request), _cookie_for(state), ""
    try:
        # A provider may leave the state out of a refusal. That signs nobody in, so it needs no attempt.
        provider.check_answer(request.query_params)
        attempt = Attempt.resumed(request.cookies.get(cookie, ""), state)
        wanted = own_page(attempt.wanted)
        identity = await provider.identify(
            attempt, base_url(request) + _CALLBACK, request.query_params["code"]
        )
        secret = await run_in_threadpool(people.sign_in_person, services, attempt, identity)
        await run_in_threadpool(sessions.sign_out, services, cookies.session_secret(request))
    except LoandeskError as error:
        response = _failed(request, error, wanted)
        if isinstance(error, Forbidden):  # or the provider would never let them choose another account
            cookies.remember_sign_out(request, response)
    else:
        response = redirect(request, wanted)
        cookies.set_session(request, response, secret)
        cookies.set_cookie(request, response, cookies.SIGNED_OUT, "", 0)
    if cookie in request.cookies and _is_attempt(cookie):
        cookies.set_cookie(request, response, cookie, "", 0)
    return response


@router.get(_OTHER_TAB)
def done(request: Request, services: TheServices) -> Response:
    """For someone whose unsent form is waiting in another tab."""
    caller = sessions.caller_of_session(services, cookies.session_secret(request))
    return render(request, "signed_in.html", name=caller.name)


async def _provider(request: Request) -> "Provider":
    provider = await run_in_threadpool(lambda: state_of(request).provider)  # the first use imports Authlib
    if provider is None:
        raise NotFound("not_found", "Single sign-on is not set up here.")
    return provider


def _failed(request: Request, error: LoandeskError, wanted: str) -> Response:
    if not isinstance(error, Forbidden):  # which names the person, and is in the access log
        _failures.report(Cause(error.code, error.detail))
    return sign_in_form(request, error, wanted=wanted)


def _cookie_for(state: str) -> str:
    return _ATTEMPT + state[:16]


def _is_attempt(cookie: str) -> bool:
    """A browser may send a name that no response can set."""
    return cookie.startswith(_ATTEMPT) and cookie.isascii() and cookie.isidentifier()
