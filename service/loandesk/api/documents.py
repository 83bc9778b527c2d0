"""Pay slips, bank statements and other files."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request, Response

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.jobs import STEP_NUMBER, accepted, polled
from loandesk.api.parameters import Cursor, Limit, WaitSeconds
from loandesk.domain.audit.steps import Step
from loandesk.domain.documents.document import Document
from loandesk.domain.documents.entered import EnteredFigures
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.domain.values import Frozen, Note
from loandesk.usecases import document_changes, documents
from loandesk.usecases.jobs import list_steps
from loandesk.web.document_files import (
    MAX_DOCUMENT_FORM_BYTES,
    UPLOAD_BODY,
    changed,
    document_in,
    file_download,
)
from loandesk.web.state import TheServices

router = api_router("Documents")
_DOCUMENTS = "/applicants/{applicant_id}/documents"
_DOCUMENT = f"{_DOCUMENTS}/{{document_id}}"
_FILE_TYPES = ("application/octet-stream", "application/pdf", "image/jpeg", "image/png")
_FILE = {"content": {name: {"schema": {"type": "string", "format": "binary"}} for name in _FILE_TYPES}}


class SettingAside(Frozen):
    note: Note


@router.post(
    _DOCUMENTS,
    status_code=202,
    dependencies=needs("chat"),
    max_body_size=MAX_DOCUMENT_FORM_BYTES,
    openapi_extra=UPLOAD_BODY,
)
async def add_document(
    request: Request,
    response: Response,
    services: TheServices,
    requester: TheRequester,
    applicant_id: str,
    wait: WaitSeconds,
) -> Document:
    """Stores a file of up to 10 MB, and reads it as a job. A link's token may add to its own application."""
    add = partial(
        document_changes.add_document, services, requester, applicant_id, await document_in(request)
    )
    read = partial(documents.get_document, services, requester.caller, applicant_id)
    return await accepted(request, response, wait, add, read)


@router.get(_DOCUMENTS, dependencies=needs("read_chats"))
def list_documents(
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Document]:
    """Oldest first. A link's token sees only what the applicant added, and none of its figures."""
    return documents.list_documents(services, caller, applicant_id, cursor, limit)


@router.get(_DOCUMENT, dependencies=needs("read_chats"))
async def get_document(
    request: Request,
    response: Response,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    wait: WaitSeconds,
) -> Document:
    return await polled(
        request, response, wait, partial(documents.get_document, services, caller, applicant_id, document_id)
    )


@router.get(f"{_DOCUMENT}/file", dependencies=needs("read"), response_class=Response, responses={200: _FILE})
def download_document(
    services: TheServices, caller: TheCaller, applicant_id: str, document_id: str
) -> Response:
    """The bytes as they were sent, as an attachment. The access log records it."""
    return file_download(*documents.download(services, caller, applicant_id, document_id))


@router.get(f"{_DOCUMENT}/steps", dependencies=needs("read"))
def list_document_steps(
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    reading_id: Annotated[str | None, Query(description="By default, the newest reading.")] = None,
    cursor: Annotated[str | None, Query(pattern=STEP_NUMBER)] = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[Step]:
    """The text of its pages and each of the model's answers, oldest first, chained by hash."""
    address = documents.job_on(services, caller, applicant_id, document_id, reading_id)
    return list_steps(services, caller, address, int(cursor or 0), limit)


@router.put(f"{_DOCUMENT}/figures", status_code=202, dependencies=needs("decide"))
async def enter_document_figures(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    entered: EnteredFigures,
) -> Document:
    """Figures that a person has read off the page. They replace any that a model read."""
    change = partial(document_changes.enter_figures, services, caller, applicant_id, document_id, entered)
    return await changed(request, change)


@router.post(f"{_DOCUMENT}/set-aside", status_code=202, dependencies=needs("decide"))
async def set_document_aside(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    body: SettingAside,
) -> Document:
    """Later reviews don't use it, and say so. The file is kept."""
    return await changed(
        request, partial(document_changes.set_aside, services, caller, applicant_id, document_id, body.note)
    )


@router.delete(f"{_DOCUMENT}/set-aside", status_code=202, dependencies=needs("decide"))
async def bring_document_back(
    request: Request, services: TheServices, caller: TheCaller, applicant_id: str, document_id: str
) -> Document:
    """Later reviews use it again, with the reading that it had."""
    return await changed(
        request, partial(document_changes.bring_back, services, caller, applicant_id, document_id)
    )


@router.post(f"{_DOCUMENT}/read-again", status_code=202, dependencies=needs("decide"))
async def read_document_again(
    request: Request,
    response: Response,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    wait: WaitSeconds,
) -> Document:
    """Replaces its reading with a new one, which may cost model calls. It is no longer set aside."""
    again = partial(document_changes.read_again, services, caller, applicant_id, document_id)
    read = partial(documents.get_document, services, caller, applicant_id)
    return await accepted(
        request, response, wait, again, read, request.url.path.removesuffix(f"/{document_id}/read-again")
    )
