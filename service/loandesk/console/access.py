"""Every page knows its caller before it reads a byte of the body, and every failure is a page."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute

from loandesk.console import cookies
from loandesk.console.pages import is_from_script, redirect, render_refusal
from loandesk.domain.errors import Invalid, LoandeskError, Unauthenticated
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.sessions import caller_of_session
from loandesk.web.permissions import TheCaller, needs, permission_of
from loandesk.web.problems import invalid_fields, problem, status_of
from loandesk.web.state import state_of

__all__ = ["SIGN_IN", "TheCaller", "TheRequester", "console_router", "needs", "public_router"]

SIGN_IN = "/console/sign-in"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}

_Handler = Callable[[Request], Coroutine[Any, Any, Response]]


class _PublicRoute(APIRoute):
    def get_route_handler(self) -> _Handler:
        handle = self.guard(super().get_route_handler())

        async def as_page(request: Request) -> Response:
            try:
                response = await handle(request)
            except RequestValidationError as error:
                response = _refuse(request, invalid_fields(error.errors()))
            except LoandeskError as error:
                response = _refuse(request, error)
            response.headers.update(_HEADERS)
            return response

        return as_page

    def guard(self, handle: _Handler) -> _Handler:
        return handle


class _StaffRoute(_PublicRoute):
    def guard(self, handle: _Handler) -> _Handler:
        permission = permission_of(self)

        async def guarded(request: Request) -> Response:
            state, secret = state_of(request), cookies.session_secret(request)
            caller = request.state.caller = await run_in_threadpool(caller_of_session, state.services, secret)
            state.rate_limit.admit(caller)
            caller.require(permission)
            if request.method not in ("GET", "HEAD"):
                await cookies.check_csrf(request)
            return await handle(request)

        return guarded


def console_router(max_body_size: int | None = None) -> APIRouter:
    """For staff, under /console. Each route names its permission with `needs`."""
    return APIRouter(
        prefix="/console", route_class=_StaffRoute, include_in_schema=False, max_body_size=max_body_size
    )


def public_router() -> APIRouter:
    """For pages that need no session."""
    return APIRouter(route_class=_PublicRoute, include_in_schema=False)


def _refuse(request: Request, error: LoandeskError) -> Response:
    if is_from_script(request):
        fields = error.errors if isinstance(error, Invalid) else ()
        return problem(status_of(error), error.code, error.detail, fields)
    if isinstance(error, Unauthenticated):
        wanted = f"{quote(request.url.path)}?{request.url.query}".removesuffix("?")
        comes_back = request.method == "GET" and wanted != "/console"
        return redirect(request, f"{SIGN_IN}?{urlencode({'next': wanted})}" if comes_back else SIGN_IN)
    return render_refusal(request, "error.html", error)


async def _requester(
    caller: TheCaller, once: Annotated[str | None, Form(pattern=r"^[\w-]{1,64}$")] = None
) -> Requester:
    """Each form carries its own `once`, so sending it twice creates one thing."""
    return Requester(caller, once and f"console {once}")


TheRequester = Annotated[Requester, Depends(_requester)]
