"""The intake chat."""

from functools import partial
from typing import Annotated

from fastapi import Body, Request, Response

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.jobs import accepted, add_job_routes, polled
from loandesk.api.parameters import Cursor, Limit, WaitSeconds
from loandesk.domain.conversations.intakes import Intake, IntakeEdit, IntakeMessage, NewIntake
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import Forbidden
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.jobs.kinds import INTAKE_MESSAGE
from loandesk.usecases import intake_edits, intake_messages, intake_submission, intakes
from loandesk.usecases.intakes import OpenedIntake
from loandesk.usecases.jobs import JobAddress
from loandesk.web.etags import VersionsSeen, etag
from loandesk.web.state import TheServices, base_url

router = api_router("Intakes")
_EXAMPLE = {"text": "I'm Asha Rao. I need a home loan of 45 lakh over 20 years, and I earn 1.5 lakh a month."}


@router.post("/intakes", status_code=201, dependencies=needs("write"))
def open_intake(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    new: NewIntake | None = None,
) -> OpenedIntake:
    """Gives the applicant's link. Only its hash is kept, so no other route can show it."""
    opened = intakes.open_intake(services, requester, new or NewIntake(), base_url(request))
    response.headers["Location"] = f"/intakes/{opened.id}"
    return opened


@router.get("/intakes", dependencies=needs("read"))
def list_intakes(
    services: TheServices, caller: TheCaller, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Intake]:
    """Newest first."""
    return intakes.list_intakes(services, caller, cursor, limit)


@router.get("/intakes/current", dependencies=needs("read_chats"))
def get_current_intake(response: Response, services: TheServices, caller: TheCaller) -> Intake:
    """The intake that the caller's token opens."""
    if caller.role != "applicant":
        raise Forbidden("forbidden", "Only the token of an applicant's link has an intake of its own.")
    return _tagged(response, intakes.get_intake(services, caller, caller.id))


@router.get("/intakes/{intake_id}", dependencies=needs("read_chats"))
def get_intake(response: Response, services: TheServices, caller: TheCaller, intake_id: str) -> Intake:
    """The answers so far and the transcript: all that is needed to resume the chat."""
    return _tagged(response, intakes.get_intake(services, caller, intake_id))


@router.patch("/intakes/{intake_id}", dependencies=needs("chat"))
def edit_intake(
    response: Response,
    services: TheServices,
    caller: TheCaller,
    seen: VersionsSeen,
    intake_id: str,
    new: IntakeEdit,
) -> Intake:
    """Sets answers directly, with no model. If one can't be used, none is set."""
    return _tagged(response, intake_edits.edit_intake(services, caller, intake_id, new, seen))


@router.post("/intakes/{intake_id}/messages", status_code=202, dependencies=needs("chat"))
async def send_message(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    wait_s: WaitSeconds,
    intake_id: str,
    new: Annotated[NewMessage, Body(examples=[_EXAMPLE])],
) -> IntakeMessage:
    """Messages count in the order that they are accepted. One need not wait for the answer to another."""
    accept = partial(intake_messages.accept_message, services, requester, intake_id, new)
    read = partial(intake_messages.get_message, services, requester.caller, intake_id)
    return await accepted(request, response, wait_s, accept, read)


@router.get("/intakes/{intake_id}/messages/{message_id}", dependencies=needs("read_chats"))
async def get_message(
    request: Request,
    response: Response,
    services: TheServices,
    caller: TheCaller,
    wait_s: WaitSeconds,
    intake_id: str,
    message_id: str,
) -> IntakeMessage:
    """200 in every state, with `Retry-After` until the message has been answered."""
    read = partial(intake_messages.get_message, services, caller, intake_id, message_id)
    return await polled(request, response, wait_s, read)


@router.post("/intakes/{intake_id}/submit", status_code=202, dependencies=needs("chat"))
def submit_intake(
    response: Response, services: TheServices, requester: TheRequester, seen: VersionsSeen, intake_id: str
) -> Intake:
    """Stores the applicant as self-reported and starts a review. With fields still missing it is 409."""
    intake = intake_submission.submit_intake(services, requester, intake_id, seen)
    response.headers["Location"] = (
        f"/reviews/{intake.review_id}" if intake.review_id else f"/intakes/{intake.id}"
    )
    return intake


@router.post("/intakes/{intake_id}/revoke", dependencies=needs("write"))
def revoke_link(services: TheServices, caller: TheCaller, intake_id: str) -> Intake:
    """The link stops working at once. The answers stay, and a key can still finish the chat."""
    return intakes.revoke_link(services, caller, intake_id)


def _tagged(response: Response, intake: Intake) -> Intake:
    response.headers["ETag"] = etag(intake.version)
    return intake


async def _locate(intake_id: str, message_id: str) -> JobAddress:
    return JobAddress(INTAKE_MESSAGE, message_id, intake_id)


add_job_routes(router, "/intakes/{intake_id}/messages/{message_id}", "message", _locate, "read")
