"""Every API route knows its caller before it reads a byte of the body."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Request, Response, params
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute

from loandesk.api.unknown_parameters import naming, parameters_of_list, unknown_parameters
from loandesk.domain.errors import Unauthenticated
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.keys import authenticate
from loandesk.web.json_body import JsonRequest
from loandesk.web.permissions import TheCaller, needs, permission_of
from loandesk.web.state import state_of

__all__ = ["TheCaller", "TheRequester", "api_router", "needs"]


class _GuardedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        permission = permission_of(self)
        takes_json = self.body_field is not None and not isinstance(self.body_field.field_info, params.Form)
        known = parameters_of_list(self)

        async def guarded(original: Request) -> Response:
            request, state = JsonRequest(original.scope, original.receive), state_of(original)
            scheme, _, secret = request.headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secret.strip():
                raise Unauthenticated("missing_key", "Send a key as `Authorization: Bearer KEY`.")
            caller = request.state.caller = await run_in_threadpool(
                authenticate, state.services, secret.strip()
            )
            state.key_uses.note(caller)
            state.rate_limit.admit(caller)
            caller.require(permission)
            if takes_json:
                await request.check_body()
            ignored = [] if known is None else unknown_parameters(request, self, known)
            response = await handle(request)
            return naming(ignored, response) if ignored else response

        return guarded


def api_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=_GuardedRoute)


async def _requester(
    request: Request,
    key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            min_length=1,
            max_length=255,
            description="Repeating the request with the same key gives what the first one created.",
        ),
    ] = None,
) -> Requester:
    return Requester(request.state.caller, key)


TheRequester = Annotated[Requester, Depends(_requester)]
