"""What traces and the log are told of a request. Its path, query, body and sender never are."""

from http import HTTPMethod

from starlette.types import Scope

from loandesk.logs import LineLimit, log
from loandesk.tracing.origins import Origin, remote_span
from loandesk.tracing.spans import NO_SPAN, Span, is_on, start_span
from loandesk.web.problems import CODE_IN_SCOPE
from loandesk.web.request_ids import first_header

REFUSALS_A_MINUTE = 60
NO_ROUTE = "other"
_POLLED = ("/healthz", "/readyz", "/metrics")
_STATIC = ("/console/static/", "/static-offline-docs/", "/favicon.ico")
_METHODS = frozenset(HTTPMethod.__members__)
# Each status has its own allowance, so that a flood of bad keys doesn't hide a caller's 422.
_refusals, _floods = LineLimit(REFUSALS_A_MINUTE), LineLimit(1)


def route_of(scope: Scope) -> str:
    """The template, never the path, which holds ids."""
    return str(getattr(scope.get("route"), "path", NO_ROUTE))


def server_span(scope: Scope, request_id: str) -> Span:
    """`tracestate` and `baggage` are not read: they are the caller's text, and could hold anything."""
    if not is_on() or _is_routine(scope):
        return NO_SPAN
    method = _method_of(scope)
    attributes = {
        "http.request.method": method or "_OTHER",
        "url.scheme": scope["scheme"],
        "http.response.header.x-request-id": [request_id],
    }
    parent = remote_span(first_header(scope, b"traceparent").decode("latin-1"))
    return start_span(method or "HTTP", "server", attributes, Origin(parent))


def note_route(span: Span, scope: Scope) -> None:
    if span is not NO_SPAN and (route := route_of(scope)) != NO_ROUTE:
        span.rename(f"{_method_of(scope) or 'HTTP'} {route}")
        span.set({"http.route": route})


def note_status(span: Span, scope: Scope, status: int) -> None:
    code = scope.get(CODE_IN_SCOPE)
    span.set({"http.response.status_code": status, "loandesk.problem.code": code})
    if status >= 500:
        span.fail(str(status))
    if status < 400 or status == 500 or _is_routine(scope):  # a 500 is logged with its exception
        return
    if _refusals.admits(status):
        log.info("request_refused", method=_method_of(scope), route=route_of(scope), status=status, code=code)
    elif _floods.admits(status):
        detail = f"Only {REFUSALS_A_MINUTE} refusals a minute are logged for a status. /metrics counts all."
        log.info("refusals_not_logged", status=status, detail=detail)


def _method_of(scope: Scope) -> str | None:
    return scope["method"] if scope["method"] in _METHODS else None


def _is_routine(scope: Scope) -> bool:
    path: str = scope["path"]
    return path in _POLLED or path.startswith(_STATIC)
