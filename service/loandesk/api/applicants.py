"""Applicants."""

from typing import Annotated, Any

from fastapi import Path, Request, Response
from pydantic import Field, model_validator

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.application.stored_record import Status, without_read_only
from loandesk.domain.conversations.intake.request import Reopening
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.usecases import applicants
from loandesk.usecases.applicants import StoredApplicant
from loandesk.usecases.reopening import Reopened, reopen
from loandesk.web.state import TheServices, base_url

router = api_router("Applicants")


class ApplicantBody(Applicant):
    """An application. Absent or null means unknown. What GET gives can be edited and sent back."""

    status: Status | None = Field(None, json_schema_extra={"readOnly": True})

    @model_validator(mode="before")
    @classmethod
    def _without_our_fields(cls, given: Any) -> Any:
        return without_read_only(given)


@router.put(
    "/applicants/{applicant_id}",
    dependencies=needs("write"),
    responses={201: {"model": StoredApplicant, "description": "Created"}},
)
def put_applicant(
    response: Response,
    services: TheServices,
    caller: TheCaller,
    applicant_id: Annotated[ApplicantId, Path(examples=["A104"])],
    body: ApplicantBody,
) -> StoredApplicant:
    """Stores or replaces the whole record."""
    stored, saved = applicants.put_applicant(services, caller, applicant_id, body, body.status)
    response.status_code = 201 if saved == "created" else 200
    return stored


@router.get("/applicants/{applicant_id}", dependencies=needs("read"))
def get_applicant(services: TheServices, applicant_id: str) -> StoredApplicant:
    return applicants.get_applicant(services, applicant_id)


@router.get("/applicants", dependencies=needs("read"))
def list_applicants(
    services: TheServices, status: Status | None = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[StoredApplicant]:
    """In the order of their ids."""
    return applicants.list_applicants(services, status, cursor, limit)


@router.post("/applicants/{applicant_id}/reopen", dependencies=needs("write"))
def reopen_applicant(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    applicant_id: str,
    wanted: Reopening | None = None,
) -> Reopened:
    """Back to `intake`, with the record, reviews and decisions kept. A client may only from `flagged`."""
    return reopen(services, requester, applicant_id, wanted or Reopening(), base_url(request))
