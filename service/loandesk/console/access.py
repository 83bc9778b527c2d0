"""Every page knows its caller before its route reads the body, and every failure is a page."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.datastructures import FormData

from loandesk.console import cookies
from loandesk.console.held_forms import HeldForm, address_of, form_to_hold
from loandesk.console.pages import is_from_script, redirect, render, render_refusal
from loandesk.domain.errors import Invalid, LoandeskError, TryLater, Unauthenticated
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.sessions import caller_of_session
from loandesk.web.permissions import TheCaller, needs, permission_of
from loandesk.web.problems import invalid_fields, problem, status_of
from loandesk.web.state import state_of

__all__ = [
    "SIGN_IN",
    "TheCaller",
    "TheForm",
    "TheRequester",
    "console_router",
    "needs",
    "public_router",
    "sign_in_form",
]

SIGN_IN = "/console/sign-in"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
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
                response = await self.refuse(request, invalid_fields(error.errors()))
            except LoandeskError as error:
                response = await self.refuse(request, error)
            for name, value in _HEADERS.items():  # a stored file comes with a stricter policy
                response.headers.setdefault(name, value)
            response.headers["Cache-Control"] = "no-store"
            return response

        return as_page

    def guard(self, handle: _Handler) -> _Handler:
        return handle

    async def refuse(self, request: Request, error: LoandeskError) -> Response:
        return _refuse(request, error)


class _StaffRoute(_PublicRoute):
    def guard(self, handle: _Handler) -> _Handler:
        permission = permission_of(self)

        async def guarded(request: Request) -> Response:
            state, secret = state_of(request), cookies.session_secret(request)
            caller = request.state.caller = await run_in_threadpool(caller_of_session, state.services, secret)
            state.key_uses.note(caller)
            state.rate_limit.admit(caller)
            caller.require(permission)
            if request.method not in ("GET", "HEAD"):
                await cookies.check_csrf(request)
            return await handle(request)

        return guarded

    async def refuse(self, request: Request, error: LoandeskError) -> Response:
        """A form that is not at fault itself is held, so that it can be sent again or copied."""
        may_pass_later = isinstance(error, Unauthenticated | TryLater) or error.code == "csrf_failed"
        is_kept = may_pass_later or error.code == "forbidden"  # a role can change while someone types
        held = await form_to_hold(request) if is_kept and not is_from_script(request) else None
        if not held:
            return _refuse(request, error)
        if isinstance(error, Unauthenticated):
            return sign_in_form(request, error, held=held)
        return render_refusal(
            request, "send_again.html" if may_pass_later else "error.html", error, held=held
        )


def console_router(max_body_size: int | None = None) -> APIRouter:
    """For staff, under /console. Each route names its permission with `needs`."""
    return APIRouter(
        prefix="/console", route_class=_StaffRoute, include_in_schema=False, max_body_size=max_body_size
    )


def public_router(max_body_size: int | None = None) -> APIRouter:
    """For pages that need no session."""
    return APIRouter(route_class=_PublicRoute, include_in_schema=False, max_body_size=max_body_size)


def sign_in_form(
    request: Request, error: LoandeskError | None = None, wanted: str = "", held: HeldForm | None = None
) -> Response:
    def page(csrf: str) -> Response:
        has_provider = state_of(request).services.settings.oidc_issuer is not None
        context = {"csrf": csrf, "wanted": wanted, "held": held, "has_provider": has_provider}
        if error:
            return render_refusal(request, "sign_in.html", error, **context)
        return render(request, "sign_in.html", **context)

    return cookies.with_csrf_token(request, page)


def _refuse(request: Request, error: LoandeskError) -> Response:
    if is_from_script(request):
        fields = error.errors if isinstance(error, Invalid) else ()
        return problem(status_of(error), error.code, error.detail, fields)
    if isinstance(error, Unauthenticated):
        wanted = address_of(request)
        comes_back = request.method == "GET" and wanted != "/console"
        return redirect(request, f"{SIGN_IN}?{urlencode({'next': wanted})}" if comes_back else SIGN_IN)
    return render_refusal(request, "error.html", error)


async def _requester(
    caller: TheCaller, once: Annotated[str | None, Form(pattern=r"^[\w-]{1,64}$")] = None
) -> Requester:
    """Each form carries its own `once`, so sending it twice creates one thing."""
    return Requester(caller, once and f"console {once}")


TheRequester = Annotated[Requester, Depends(_requester)]
TheForm = Annotated[FormData, Depends(cookies.form_of)]
