"""Intakes: the staff's pages, and the applicant's own."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Form, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs, public_router
from loandesk.console.documents_view import documents_of
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.conversations.intakes import Intake, IntakeEdit, IntakeMessage, NewIntake
from loandesk.domain.conversations.messages import MAX_MESSAGE_CHARACTERS, NewMessage
from loandesk.domain.errors import Conflict, Invalid
from loandesk.domain.values import now
from loandesk.usecases import intake_edits, intake_messages, intake_submission, intakes
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.intake_links import link_known_to
from loandesk.web.etags import VersionsSeen
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices, base_url, state_of

router = console_router()
open_router = public_router()
_PAGE_SIZE = 20
_WAIT_S = 25


@open_router.get("/apply")
def apply(request: Request) -> Response:
    """The same for everyone. Its script calls the API with the token in the link."""
    return render(request, "intakes/apply.html", max_characters=MAX_MESSAGE_CHARACTERS)


@router.get("/intakes", dependencies=needs("read"))
def list_page(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    cursor: Annotated[str | None, Query(max_length=100)] = None,
) -> Response:
    page = intakes.list_intakes(services, caller, cursor, _PAGE_SIZE)
    return render(request, "intakes/list.html", page=page, now=now(), applicant_id="", unfinished=None)


@router.post("/intakes", dependencies=needs("write"))
def open_intake(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    applicant_id: Annotated[str, Form()] = "",
    answers: Annotated[Literal["keep", "drop"] | None, Form()] = None,
) -> Response:
    """With `answers`, it replaces the applicant's unfinished intake. Without, it won't."""
    unfinished = None
    try:
        new = _new_intake(applicant_id, keep_answers=answers != "drop")
        if (
            new.applicant_id
            and not answers
            and (unfinished := intakes.unfinished_intake(services, new.applicant_id))
        ):
            raise Conflict("intake_open", "That id already has an intake, so no second one was opened.")
        opened = intakes.open_intake(services, requester, new, base_url(request))
    except (Invalid, Conflict) as error:
        page = intakes.list_intakes(services, requester.caller, None, _PAGE_SIZE)
        return render_refusal(
            request,
            "intakes/list.html",
            error,
            page=page,
            now=now(),
            applicant_id=applicant_id,
            unfinished=unfinished,
        )
    return redirect(request, f"/console/intakes/{opened.id}")


def _new_intake(applicant_id: str, keep_answers: bool) -> NewIntake:
    try:
        return NewIntake.model_validate(
            {"applicant_id": applicant_id.strip() or None, "keep_answers": keep_answers}
        )
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


@router.get("/intakes/{intake_id}", dependencies=needs("read"))
def intake_page(request: Request, services: TheServices, caller: TheCaller, intake_id: str) -> Response:
    intake = intakes.get_intake(services, caller, intake_id)
    return render(
        request,
        "intakes/page.html",
        intake=intake,
        documents=len(documents_of(services, caller, intake.applicant_id)),
        link=link_known_to(services, caller, intake_id, base_url(request)),
        now=now(),
        max_characters=MAX_MESSAGE_CHARACTERS,
    )


@router.post("/intakes/{intake_id}/revoke", dependencies=needs("write"))
def revoke(request: Request, services: TheServices, caller: TheCaller, intake_id: str) -> Response:
    intakes.revoke_link(services, caller, intake_id)
    return redirect(request, f"/console/intakes/{intake_id}", "The link no longer works.")


# These answer as the API does, so that one script serves staff and applicants.


@router.get("/intakes/{intake_id}/chat", dependencies=needs("write"))
def state(services: TheServices, caller: TheCaller, intake_id: str) -> Intake:
    return intakes.get_intake(services, caller, intake_id)


@router.post("/intakes/{intake_id}/chat/messages", dependencies=needs("write"))
def send(
    services: TheServices,
    caller: TheCaller,
    intake_id: str,
    new: NewMessage,
    idempotency_key: Annotated[str, Header(pattern=r"^[\w-]{1,64}$")],
) -> IntakeMessage:
    return intake_messages.accept_message(
        services, Requester(caller, f"console {idempotency_key}"), intake_id, new
    )


@router.get("/intakes/{intake_id}/chat/messages/{message_id}", dependencies=needs("write"))
async def answered(
    request: Request, services: TheServices, caller: TheCaller, intake_id: str, message_id: str
) -> IntakeMessage:
    read = partial(intake_messages.get_message, services, caller, intake_id, message_id)
    return await state_of(request).watchers.until_ended(await run_in_threadpool(read), _WAIT_S, read)


@router.patch("/intakes/{intake_id}/chat", dependencies=needs("write"))
def edit(services: TheServices, caller: TheCaller, intake_id: str, new: IntakeEdit) -> Intake:
    return intake_edits.edit_intake(services, caller, intake_id, new)


@router.post("/intakes/{intake_id}/chat/submit", dependencies=needs("write"))
def submit(services: TheServices, caller: TheCaller, seen: VersionsSeen, intake_id: str) -> Intake:
    return intake_submission.submit_intake(services, Requester(caller), intake_id, seen)
