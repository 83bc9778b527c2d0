"""A misspelt filter would give a list that looks right and isn't. So a list says what it didn't know."""

import json

from fastapi import Request, Response, params
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import APIRoute

from loandesk.api.parameters import prefers_strict
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.pages import Page

_MOST_NAMED = 20


def parameters_of_list(route: APIRoute) -> frozenset[str] | None:
    """None for a route that is neither a list nor an export."""
    if not (_is_page(route) or route.path.startswith("/exports/")):
        return None
    fields = get_flat_params(route.dependant)
    return frozenset(field.alias for field in fields if isinstance(field.field_info, params.Query))


def unknown_parameters(request: Request, route: APIRoute, known: frozenset[str]) -> list[str]:
    unknown = [name[:80] for name in request.query_params if name not in known][:_MOST_NAMED]
    # A file has nowhere to name them. The export of results was released without this check.
    is_new_export = not _is_page(route) and route.path != "/exports/results"
    if unknown and (is_new_export or prefers_strict(request.headers.getlist("prefer"))):
        detail = f"is not a known parameter; use {', '.join(sorted(known))}"
        errors = [FieldError(f"/query/{name}", detail) for name in unknown]
        raise Invalid("unknown_parameter", f"{unknown[0]} {detail}.", errors)
    return unknown if _is_page(route) else []


def naming(ignored: list[str], response: Response) -> Response:
    page = json.loads(bytes(response.body)) | {"ignored_parameters": ignored}
    return Response(json.dumps(page), response.status_code, media_type="application/json")


def _is_page(route: APIRoute) -> bool:
    return isinstance(route.response_model, type) and issubclass(route.response_model, Page)
