"""Applicants."""

from typing import Annotated, Any, TypeVar

from fastapi import Path, Query, Request, Response
from pydantic import Field, model_validator

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.field_types import ApplicantId
from loandesk.domain.application.stored_record import Status, without_read_only
from loandesk.domain.cases.history import HistoryEntry
from loandesk.domain.conversations.intake.request import Reopening
from loandesk.domain.pages import DEFAULT_LIMIT, Page, page_of
from loandesk.domain.values import Frozen, Note, ShortText
from loandesk.usecases import applicants
from loandesk.usecases.applicants import StoredApplicant
from loandesk.usecases.assignments import assign
from loandesk.usecases.history import history_of
from loandesk.usecases.legal_holds import set_legal_hold
from loandesk.usecases.reopening import Reopened, reopen
from loandesk.usecases.withdrawal import withdraw
from loandesk.web.etags import VersionsSeen, etag
from loandesk.web.state import TheServices, base_url

router = api_router("Applicants")
_Applicant = TypeVar("_Applicant", bound=StoredApplicant)


class ApplicantBody(Applicant):
    """An application. Absent or null means unknown. What GET gives can be edited and sent back."""

    status: Status | None = Field(None, json_schema_extra={"readOnly": True})

    @model_validator(mode="before")
    @classmethod
    def _without_our_fields(cls, given: Any) -> Any:
        return without_read_only(given)


class Why(Frozen):
    reason: Note | None = Field(None, description="For the application's history.")


class Assignment(Frozen):
    assigned_to: ShortText | None = Field(
        description="The name of an underwriter's key. Null releases the case."
    )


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
    seen: VersionsSeen,
) -> StoredApplicant:
    """Stores or replaces the whole record."""
    stored, saved = applicants.put_applicant(services, caller, applicant_id, body, body.status, seen)
    response.status_code = 201 if saved == "created" else 200
    return _tagged(response, stored)


@router.get("/applicants/{applicant_id}", dependencies=needs("read"))
def get_applicant(response: Response, services: TheServices, applicant_id: str) -> StoredApplicant:
    """Send its `ETag` as `If-Match` with a change, to be told if someone else made one first."""
    return _tagged(response, applicants.get_applicant(services, applicant_id))


@router.get("/applicants", dependencies=needs("read"))
def list_applicants(
    services: TheServices, status: Status | None = None, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[StoredApplicant]:
    """In the order of their ids."""
    return applicants.list_applicants(services, status, cursor, limit)


@router.post("/applicants/{applicant_id}/reopen", dependencies=needs("write"))
def reopen_applicant(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    applicant_id: str,
    seen: VersionsSeen,
    wanted: Reopening | None = None,
) -> Reopened:
    """Back to `intake`, with the record, reviews and decisions kept.

    A client may only from `flagged` or `incomplete`.
    """
    reopened = reopen(services, requester, applicant_id, wanted or Reopening(), base_url(request), seen)
    return _tagged(response, reopened)


@router.post("/applicants/{applicant_id}/withdraw", dependencies=needs("write"))
def withdraw_applicant(
    response: Response,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    seen: VersionsSeen,
    why: Why | None = None,
) -> StoredApplicant:
    """The applicant no longer wants the loan. An approved or denied application must be reopened first."""
    return _tagged(response, withdraw(services, caller, applicant_id, _reason(why), seen))


@router.put("/applicants/{applicant_id}/assignment", dependencies=needs("decide"))
def assign_applicant(
    services: TheServices, caller: TheCaller, applicant_id: str, body: Assignment
) -> StoredApplicant:
    return assign(services, caller, applicant_id, body.assigned_to)


@router.put("/applicants/{applicant_id}/legal-hold", dependencies=needs("erase"))
def place_legal_hold(
    services: TheServices, caller: TheCaller, applicant_id: str, why: Why | None = None
) -> StoredApplicant:
    """It can't be erased until the hold is lifted."""
    return set_legal_hold(services, caller, applicant_id, True, _reason(why))


@router.delete("/applicants/{applicant_id}/legal-hold", dependencies=needs("erase"))
def lift_legal_hold(services: TheServices, caller: TheCaller, applicant_id: str) -> StoredApplicant:
    return set_legal_hold(services, caller, applicant_id, False, "")


@router.get("/applicants/{applicant_id}/history", dependencies=needs("read"))
def list_history(
    services: TheServices,
    applicant_id: str,
    cursor: Annotated[str | None, Query(pattern="^[0-9]{0,9}$")] = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[HistoryEntry]:
    """Every edit, review, reopening, decision and notice, oldest first."""
    start = int(cursor or 0)
    return page_of(history_of(services, applicant_id)[start:], limit, lambda _: str(start + limit))


def _reason(why: Why | None) -> str:
    return (why and why.reason) or ""


def _tagged(response: Response, applicant: _Applicant) -> _Applicant:
    response.headers["ETag"] = etag(applicant.version)
    return applicant
