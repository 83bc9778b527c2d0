"""An application's list of documents, and adding to it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from fastapi import Form, Request, Response
from fastapi.responses import JSONResponse
from starlette.datastructures import UploadFile

from loandesk.console.access import TheCaller, TheForm, console_router, needs
from loandesk.console.documents_view import documents_of, unreviewed_by
from loandesk.console.filters import count
from loandesk.console.pages import is_from_script, redirect, render, render_refusal
from loandesk.domain.access.roles import Caller
from loandesk.domain.documents.limits import MAX_DOCUMENT_BYTES
from loandesk.domain.documents.reading import DocumentKind
from loandesk.domain.errors import Conflict, Invalid, LoandeskError, NotFound, TooLarge
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.document_changes import NewDocument, add_document
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.reviews import get_review
from loandesk.web.state import TheServices
from loandesk.web.uploads import MAX_FORM_BYTES, in_turn

router = console_router(max_body_size=MAX_FORM_BYTES)  # without scripts, all the files come in one form
_PATH = "/applicants/{applicant_id}/documents"
_PAGE = "documents/list.html"


@router.get(_PATH, dependencies=needs("read"))
def list_page(request: Request, services: TheServices, caller: TheCaller, applicant_id: str) -> Response:
    return render(request, _PAGE, **documents_context(services, caller, applicant_id), refused_files=[])


@router.post(_PATH, dependencies=needs("write"))
async def add_files(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    form: TheForm,
    kind: Annotated[DocumentKind | Literal[""], Form()] = "",
) -> Response:
    files = [each for each in form.getlist("file") if isinstance(each, UploadFile) and each.filename]
    return await in_turn(partial(_add, request, services, caller, applicant_id, files, kind or None))


def documents_context(services: Services, caller: Caller, applicant_id: str) -> Json:
    documents = documents_of(services, caller, applicant_id)
    context = {"applicant_id": applicant_id, "documents": documents}
    try:
        applicant = get_applicant(services, applicant_id)
    except NotFound:  # it is still only a chat
        return context | {"applicant": None, "unreviewed": []}
    latest = get_review(services, applicant.latest_review_id) if applicant.latest_review_id else None
    return context | {"applicant": applicant, "unreviewed": unreviewed_by(latest, applicant, documents)}


def _add(
    request: Request,
    services: Services,
    caller: Caller,
    applicant_id: str,
    files: Sequence[UploadFile],
    kind: DocumentKind | None,
) -> Response:
    """The same bytes are stored once, so a form that is sent twice needs no key."""
    before = {each.id for each in documents_of(services, caller, applicant_id)}
    added: set[str] = set()
    refused: list[tuple[str, LoandeskError]] = []
    for file in files:
        new = NewDocument(file.filename or "", file.file.read(MAX_DOCUMENT_BYTES + 1), kind)
        try:
            added |= {add_document(services, Requester(caller), applicant_id, new).id} - before
        except (Invalid, Conflict, TooLarge) as error:
            refused.append((new.name, error))
    if is_from_script(request):  # it sends one file at a time
        if refused:
            raise refused[0][1]
        return JSONResponse({"is_new": bool(added)})
    told = f"{count(len(added), 'file was', 'files were')} added."
    if repeats := len(files) - len(added) - len(refused):
        told += f" {count(repeats, 'file was', 'files were')} already here."
    if files and not refused:
        return redirect(request, request.url.path, told)
    refusal = Invalid("files_refused", told if files else "Choose a file to add.")
    context = documents_context(services, caller, applicant_id)
    return render_refusal(request, _PAGE, refusal, **context, refused_files=refused)
