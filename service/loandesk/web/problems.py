"""Errors as RFC 9457 problems. This is the one place that maps them to HTTP."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from loandesk.domain import errors
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.errors import FieldError, Invalid, LoandeskError, TryLater
from loandesk.domain.values import Frozen, escape_unstorable
from loandesk.web.uploads import no_room_for_upload

MEDIA_TYPE = "application/problem+json"
CODE_IN_SCOPE = "loandesk.problem_code"
_MAX_ERRORS = 50


class Malformed(LoandeskError):
    """A request that can't be read at all."""


class WrongMediaType(LoandeskError):
    pass


class ProblemField(Frozen):
    pointer: str = Field(description="A JSON pointer into the body, or `/query/…`, `/path/…` or `/header/…`.")
    detail: str


class Problem(Frozen):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable: programs can rely on it.")
    detail: str
    errors: list[ProblemField] | None = Field(None, description="With a 422.")


class _ProblemResponse(Response):
    """Leaves its code where the log and the request's span can find it."""

    code: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[CODE_IN_SCOPE] = self.code
        await super().__call__(scope, receive, send)


_STATUSES: Mapping[type[LoandeskError], int] = {
    Malformed: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Stale: 412,
    errors.TooLarge: 413,
    WrongMediaType: 415,
    Invalid: 422,
    errors.TooBusy: 429,
    errors.Unavailable: 503,
}
_CODES = {400: "bad_request", 404: "not_found", 405: "method_not_allowed", 413: "body_too_large"}


def status_of(error: LoandeskError) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(error, kind))


def problem(
    status: int,
    code: str,
    detail: str,
    fields: Sequence[FieldError] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    listed = [
        ProblemField(pointer=escape_unstorable(pointer), detail=escape_unstorable(text))
        for pointer, text in fields or [FieldError("", detail)]
    ]
    body = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        code=code,
        detail=escape_unstorable(detail),
        errors=listed if status == 422 else None,
    )
    response = _ProblemResponse(body.model_dump_json(exclude_none=True), status, headers, MEDIA_TYPE)
    response.code = code
    return response


def invalid_fields(faults: Sequence[Any]) -> Invalid:
    """From pydantic's errors, leaving out the input that they quote."""
    fields = [FieldError(_pointer(fault["loc"]), _explain(fault)) for fault in faults[:_MAX_ERRORS]]
    first = "; ".join(f"{pointer.lstrip('/') or 'the body'} {detail}" for pointer, detail in fields[:3])
    stop = "" if first.endswith(("?", ".")) else "."
    return Invalid("invalid_request", f"The request is not valid: {first}{stop}", fields)


def _pointer(location: Sequence[str | int]) -> str:
    parts = location[1:] if location and location[0] == "body" else location
    return "".join("/" + str(part)[:80].replace("~", "~0").replace("/", "~1") for part in parts)


def _explain(fault: Any) -> str:
    if fault["type"] == "extra_forbidden":
        close = get_close_matches(str(fault["loc"][-1])[:80].lower(), Applicant.model_fields, 1, 0.75)
        hint = f"; did you mean {close[0]}?" if close and close[0] != fault["loc"][-1] else ""
        return f"is not a known field{hint}"
    plain = {
        "missing": "is required",
        "tuple_type": "should be a list",
        "string_unicode": "must not contain an unpaired surrogate",
    }
    message: str = plain.get(fault["type"], fault["msg"]).removeprefix("Value error, ")
    for subject in ("Input ", "String ", "Tuple ", "List "):
        message = message.removeprefix(subject)
    return message


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(LoandeskError)
    async def ours(_request: Request, error: LoandeskError) -> Response:
        status, headers = status_of(error), {}
        if isinstance(error, TryLater):
            headers["Retry-After"] = str(error.retry_after_s)
        if status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        return problem(
            status, error.code, error.detail, error.errors if isinstance(error, Invalid) else (), headers
        )

    @app.exception_handler(RequestValidationError)
    async def validation(request: Request, error: RequestValidationError) -> Response:
        return await ours(request, invalid_fields(error.errors()))

    @app.exception_handler(OSError)
    async def system(request: Request, error: OSError) -> Response:
        if refusal := no_room_for_upload(error):
            return await ours(request, refusal)
        raise error

    @app.exception_handler(HTTPException)
    async def framework(request: Request, error: HTTPException) -> Response:
        if refusal := no_room_for_upload(
            error.__cause__
        ):  # FastAPI blames the form for any failure to read it
            return await ours(request, refusal)
        code = _CODES.get(error.status_code, "bad_request")
        return problem(error.status_code, code, str(error.detail), headers=error.headers)


def wrong_part(name: str, detail: str) -> Invalid:
    """Of a multipart form."""
    return Invalid(
        "invalid_request", f"The request is not valid: {name} {detail}.", [FieldError(f"/{name}", detail)]
    )
