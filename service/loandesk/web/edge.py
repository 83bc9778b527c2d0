"""The outermost layer: it counts requests, and makes sure that every failure is a problem document."""

from prometheus_client import Counter
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from loandesk.logs import log
from loandesk.outages import Cause, OutageLog, shortage_behind
from loandesk.web.problems import problem

MAX_BODY_BYTES = 1024 * 1024
_METHODS = ("GET", "HEAD", "POST", "PUT", "DELETE")
_SAFETY_HEADERS = [(b"x-content-type-options", b"nosniff")]
_shortages = OutageLog("overloaded")

HTTP_REQUESTS = Counter(
    "loandesk_http_requests", "Requests to this process.", ["method", "route", "status"], registry=None
)


class Edge:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = replaced = False

        async def send_counted(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
                method = scope["method"] if scope["method"] in _METHODS else "other"
                HTTP_REQUESTS.labels(method, _route_of(scope), message["status"]).inc()
            await send(message)

        async def send_as_problem(message: Message) -> None:
            nonlocal replaced
            if message.get("status") == 413 and dict(message["headers"])[b"content-type"].startswith(
                b"text/plain"
            ):
                replaced = True  # Starlette's own refusal
                megabytes = scope.get(MAX_BODY_SIZE_SCOPE_KEY, MAX_BODY_BYTES) // MAX_BODY_BYTES
                refusal = problem(413, "body_too_large", f"The body is over the limit of {megabytes} MB.")
                await refusal(scope, receive, send_counted)
            elif not replaced:
                await send_counted(message)

        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            return await problem(400, "nul_in_url", "The URL holds a NUL character.")(
                scope, receive, send_counted
            )
        try:
            await self._app(scope, receive, send_as_problem)
        except ClientDisconnect:
            return None
        except Exception as error:
            failure = _failure(error, _route_of(scope))
            if not started:
                await failure(scope, receive, send_counted)
        return None


def _failure(error: Exception, route: str) -> Response:
    if shortage := shortage_behind(error):
        _shortages.report(Cause(shortage, "Raise the process's limits, or give it less work."))
        return problem(503, "overloaded", "The service is overloaded.", headers={"Retry-After": "2"})
    log.exception("request_failed", route=route)
    return problem(500, "internal_error", "Loandesk hit a fault of its own. Its log has the place.")


def _route_of(scope: Scope) -> str:
    """The template, never the path, which holds ids."""
    return str(getattr(scope.get("route"), "path", "other"))
