"""The OpenAPI description: what FastAPI derives, with our keys and our errors."""

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi

from loandesk.api.routers import ROUTERS
from loandesk.api.webhook_payloads import add_webhook_payloads
from loandesk.domain.policy.versions import NewPolicy
from loandesk.domain.values import Json
from loandesk.web.problems import MEDIA_TYPE, Problem

_OPEN_PATHS = ("/healthz", "/readyz")
_USUAL_BODIES = ("application/json", "application/octet-stream", "multipart/form-data")
_RELEASED_WITH_NULL = ("open_intake", "run_backtest")  # what was released may not be narrowed
_PROBLEMS = {
    "400": ("Malformed", "The request can't be read."),
    "401": ("NoKey", "The key is missing, unknown or revoked."),
    "403": ("WrongRole", "The key's role may not do this."),
    "404": ("NotFound", "There is no such thing."),
    "409": ("Conflict", "Its present state doesn't allow this."),
    "412": ("Stale", "It has changed since the version in `If-Match`."),
    "413": ("TooLarge", "The body is over the limit."),
    "415": ("WrongMediaType", "The body is not of the type that the route takes."),
    "422": ("Invalid", "A field is wrong. `errors` says which, and why."),
    "429": ("TooBusy", "A rate limit or the queue's limit was reached. See `Retry-After`."),
    "503": ("Unavailable", "The database is down. See `Retry-After`."),
}


def describe(app: FastAPI) -> Json:
    if app.openapi_schema is None:
        named = APIRouter(generate_unique_id_function=lambda route: route.name)
        for router in ROUTERS:
            named.include_router(router)
        document = get_openapi(
            title=app.title, version=app.version, description=app.description, routes=named.routes
        )
        _add_components(document["components"])
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                _simplify_optional_body(operation)
                _set_unusual_bodies_apart(operation.get("requestBody", {}))
                if path not in _OPEN_PATHS:
                    _add_problems(path, method, operation)
        add_webhook_payloads(document)
        app.openapi_schema = document
    return app.openapi_schema


def _add_components(components: Json) -> None:
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas = components["schemas"] | problem.pop("$defs") | {"Problem": problem}
    schemas["NewPolicy"] = NewPolicy.model_json_schema()  # its route reads the body itself
    components["schemas"] = {name: schemas[name] for name in sorted(schemas) if "ValidationError" not in name}
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    components["responses"] = {
        name: {"description": text, "content": content} for name, text in _PROBLEMS.values()
    }
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}


def _simplify_optional_body(operation: Json) -> None:
    """FastAPI also offers `null` for it, and a generated client then fails when the body is left out."""
    body = operation.get("requestBody")
    if body and not body.get("required") and operation["operationId"] not in _RELEASED_WITH_NULL:
        content = body["content"]["application/json"]
        match content["schema"]:
            case {"anyOf": [model, {"type": "null"}]}:
                content["schema"] = model


def _set_unusual_bodies_apart(body: Json) -> None:
    """openapi-python-client warns of any other media type in `content`."""
    content = body.get("content", {})
    if others := {name: content.pop(name) for name in list(content) if name not in _USUAL_BODIES}:
        body["x-other-content"] = others
        body["description"] = f"The file itself may also be sent as `{'`, `'.join(others)}`."


def _add_problems(path: str, method: str, operation: Json) -> None:
    statuses = ["400", "401", "403", "429", "503"]
    statuses += ["404"] if "{" in path or method != "get" else []
    statuses += ["409"] if method != "get" else []
    statuses += ["412"] if any(each["name"] == "if-match" for each in operation.get("parameters", ())) else []
    statuses += ["413", "415"] if "requestBody" in operation else []
    statuses += ["422"] if "422" in operation["responses"] else []
    problems = {status: {"$ref": f"#/components/responses/{_PROBLEMS[status][0]}"} for status in statuses}
    operation["responses"] = dict(sorted((operation["responses"] | problems).items()))
    operation["security"] = [{"key": []}]
