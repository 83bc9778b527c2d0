"""Policies."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request, Response
from pydantic import ValidationError

from loandesk.api.access import TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.domain.policy.versions import (
    SHORT_POLICY,
    NewPolicy,
    PolicyDiff,
    PolicyVersion,
    PublishedPolicy,
    StoredPolicy,
)
from loandesk.domain.yaml_file import decode_text
from loandesk.usecases import policies
from loandesk.web.json_body import JsonRequest
from loandesk.web.problems import WrongMediaType, invalid_fields
from loandesk.web.state import TheServices

router = api_router("Policies")
_Version = Annotated[int, Path(ge=1, examples=[1])]
_YAML_TYPES = ("application/yaml", "application/x-yaml", "text/yaml", "text/x-yaml", "text/plain")
_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": {"$ref": "#/components/schemas/NewPolicy"}},
        "application/yaml": {"schema": {"type": "string"}, "example": SHORT_POLICY},
    },
}


async def _policy_text(request: Request) -> str:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type in _YAML_TYPES:
        return decode_text(await request.body())
    if media_type != "application/json":
        detail = 'Send the file with Content-Type: application/yaml, or {"text": ...} as application/json.'
        raise WrongMediaType("unsupported_media_type", detail)
    assert isinstance(request, JsonRequest)
    try:
        return NewPolicy.model_validate(await request.json()).text
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


@router.post(
    "/policies",
    status_code=201,
    dependencies=needs("publish_policies"),
    openapi_extra={"requestBody": _BODY},
    responses={200: {"model": PublishedPolicy, "description": "This text is the active version already."}},
)
def publish_policy(
    response: Response,
    services: TheServices,
    requester: TheRequester,
    text: Annotated[str, Depends(_policy_text)],
) -> PublishedPolicy:
    """Makes it the active version. To roll back, publish an earlier one's text. A 422 names each line."""
    policy, was_active = policies.publish(services, requester, text)
    response.status_code = 200 if was_active else 201
    response.headers["Location"] = f"/policies/{policy.version}"
    return policy


@router.get("/policies", dependencies=needs("read_policies"))
def list_policies(
    services: TheServices, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[PolicyVersion]:
    """Newest first."""
    return policies.list_policies(services, cursor, limit)


@router.get("/policies/active", dependencies=needs("read_policies"))
def get_active_policy(services: TheServices) -> StoredPolicy:
    """The version that new reviews use."""
    return policies.get_policy(services)


@router.get("/policies/{version}", dependencies=needs("read_policies"))
def get_policy(services: TheServices, version: _Version) -> StoredPolicy:
    """A published version never changes."""
    return policies.get_policy(services, version)


@router.get("/policies/{version}/diff", dependencies=needs("read_policies"))
def compare_policies(
    services: TheServices,
    version: _Version,
    against: Annotated[int | None, Query(ge=1, description="By default, the version before.")] = None,
) -> PolicyDiff:
    """The lines that differ between two versions."""
    return policies.compare(services, version, against)
