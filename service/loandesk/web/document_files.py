"""What the API and the console share to take in a document, change it, and hand it out."""

from collections.abc import Callable
from functools import partial
from typing import cast, get_args
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from loandesk.domain.documents.document import Document
from loandesk.domain.documents.limits import MAX_DOCUMENT_BYTES
from loandesk.domain.documents.reading import DocumentKind
from loandesk.domain.values import Json
from loandesk.store.documents import DocumentRow
from loandesk.usecases.document_changes import NewDocument
from loandesk.usecases.documents import get_document
from loandesk.web.problems import WrongMediaType, wrong_part
from loandesk.web.state import state_of

MAX_DOCUMENT_FORM_BYTES = MAX_DOCUMENT_BYTES + 64 * 1024  # room for the form's other parts
_FORM = "multipart/form-data"
_BINARY = {"type": "string", "format": "binary"}
_KINDS = get_args(DocumentKind)
_PARTS = {"file": _BINARY, "kind": {"type": "string", "enum": list(_KINDS)}}
_SCHEMA = {"type": "object", "properties": _PARTS, "required": ["file"]}
UPLOAD_BODY: Json = {"requestBody": {"required": True, "content": {_FORM: {"schema": _SCHEMA}}}}
_CHANGE_WITHIN_S = 5


async def document_in(request: Request) -> NewDocument:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != _FORM:
        raise WrongMediaType("unsupported_media_type", f"Send {_FORM} with a part named `file`.")
    async with request.form(max_files=10, max_fields=10) as form:
        files, kind = form.getlist("file"), form.get("kind") or None
        if len(files) != 1 or not isinstance(files[0], UploadFile):
            raise wrong_part("file", "must be given once, as a part with a file name")
        if kind not in (None, *_KINDS):
            raise wrong_part("kind", f"must be one of {', '.join(_KINDS)}")
        return NewDocument(files[0].filename or "", await files[0].read(), cast(DocumentKind | None, kind))


async def changed(request: Request, change: Callable[[], Document]) -> Document:
    """A change calls no model, so the answer waits a moment for it."""
    document, state = await run_in_threadpool(change), state_of(request)
    read = partial(get_document, state.services, request.state.caller, document.applicant_id, document.id)
    return await state.watchers.until_ended(document, _CHANGE_WITHIN_S, read)


def file_download(row: DocumentRow, content: bytes) -> Response:
    """Always an attachment, of a type that no browser runs, so a stored file can never be a page of ours."""
    is_harmless = row.media_type in ("application/pdf", "image/jpeg", "image/png")
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(row.name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "Cache-Control": "no-store",
    }
    return Response(content, 200, headers, row.media_type if is_harmless else "application/octet-stream")
