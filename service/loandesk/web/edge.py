"""The outermost layer: it names and counts requests, and makes every failure a problem document."""

from prometheus_client import Counter
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from loandesk.logs import log, request_id
from loandesk.outages import Cause, OutageLog, shortage_behind
from loandesk.tracing.spans import Span
from loandesk.web import request_ids
from loandesk.web.problems import problem
from loandesk.web.request_reports import note_route, note_status, route_of, server_span

MAX_BODY_BYTES = 1024 * 1024
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")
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
        own_id = request_ids.request_id_of(scope)
        before = request_id.set(own_id)
        with server_span(scope, own_id) as span:
            try:
                return await self._answer(scope, receive, send, own_id, span)
            finally:
                note_route(span, scope)
                request_id.reset(before)

    async def _answer(self, scope: Scope, receive: Receive, send: Send, own_id: str, span: Span) -> None:
        started = replaced = False

        async def send_counted(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                message["headers"] = [
                    *message["headers"],
                    *_SAFETY_HEADERS,
                    (request_ids.HEADER, own_id.encode()),
                ]
                method = scope["method"] if scope["method"] in _METHODS else "other"
                HTTP_REQUESTS.labels(method, route_of(scope), message["status"]).inc()
                note_status(span, scope, message["status"])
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
            failure = _failure(error, route_of(scope), started)
            if not started:
                await failure(scope, receive, send_counted)
            span.fail(type(error).__name__)
        return None


def _failure(error: Exception, route: str, was_answering: bool) -> Response:
    if shortage := shortage_behind(error):
        _shortages.report(Cause(shortage, "Raise the process's limits, or give it less work."))
        return problem(503, "overloaded", "The service is overloaded.", headers={"Retry-After": "2"})
    log.exception("request_failed", route=route, status=None if was_answering else 500)
    return problem(500, "internal_error", "Loandesk hit a fault of its own. Its log has the place.")
