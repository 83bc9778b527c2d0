"""A document's page, and what can be done from it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from loandesk.console.access import TheCaller, TheForm, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.document_lines import QuotedLines, document_address, query_for
from loandesk.console.document_list import documents_context
from loandesk.console.document_view import ROWS, DocumentView, Mark
from loandesk.console.figures_form import FREQUENCIES, TITLES, FiguresForm
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.typed_values import with_plain_breaks
from loandesk.domain.access.roles import Caller
from loandesk.domain.documents.document import Document
from loandesk.domain.errors import Conflict, Invalid, NotFound
from loandesk.domain.values import MAX_NOTE, Json, Note
from loandesk.services import Services
from loandesk.usecases import document_changes
from loandesk.usecases.applicants import get_applicant
from loandesk.usecases.documents import download, open_document, picture_of_page
from loandesk.usecases.reviews import get_review
from loandesk.web.document_files import changed, file_download
from loandesk.web.state import TheServices, state_of
from loandesk.web.uploads import in_turn

router = console_router()
_PATH = "/applicants/{applicant_id}/documents/{document_id}"
_PAGE = "documents/page.html"


@router.get(_PATH, dependencies=needs("read"))
def document_page(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    mark: Annotated[Mark, Query()],
) -> Response:
    return render(request, _PAGE, **_page(services, caller, applicant_id, document_id, mark))


@router.get("/reviews/{review_id}/lines/{number}", dependencies=needs("read"))
def quoted_line(
    request: Request, services: TheServices, caller: TheCaller, review_id: str, number: int
) -> Response:
    review = get_review(services, review_id)
    lines = QuotedLines(review_id, review.result).all if review.result else []
    if not 0 < number <= len(lines):
        raise NotFound("line_not_found", "The review quotes no line with that number.")
    quoted = lines[number - 1]
    query = query_for(open_document(services, caller, review.applicant_id, quoted.source), quoted)
    address = document_address(review.applicant_id, quoted.source)
    return redirect(request, f"{address}?{urlencode(query | {'review': review_id})}#marked")


@router.get(_PATH + "/pages/{number}", dependencies=needs("read"))
async def page_picture(
    services: TheServices, caller: TheCaller, applicant_id: str, document_id: str, number: int
) -> Response:
    picture = await in_turn(partial(picture_of_page, services, caller, applicant_id, document_id, number))
    return Response(picture, media_type="image/jpeg")


@router.get(_PATH + "/file", dependencies=needs("read"))
def download_file(services: TheServices, caller: TheCaller, applicant_id: str, document_id: str) -> Response:
    return file_download(*download(services, caller, applicant_id, document_id))


@router.post(_PATH + "/figures", dependencies=needs("decide"))
async def enter_figures(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    form: TheForm,
) -> Response:
    typed = FiguresForm.sent(form)

    def change() -> Document:
        entered = typed.read(_currency(services, applicant_id))
        return document_changes.enter_figures(services, caller, applicant_id, document_id, entered)

    return await _answer(request, change, "The figures are saved.", typed=typed, refused="figures")


@router.post(_PATH + "/set-aside", dependencies=needs("decide"))
async def set_aside(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    document_id: str,
    note: Annotated[Note, Form()] = "",
) -> Response:
    why = with_plain_breaks(note).strip()
    change = partial(document_changes.set_aside, services, caller, applicant_id, document_id, why)
    return await _answer(request, change, "The document is set aside.", typed_note=note, refused="set_aside")


@router.post(_PATH + "/bring-back", dependencies=needs("decide"))
async def bring_back(
    request: Request, services: TheServices, caller: TheCaller, applicant_id: str, document_id: str
) -> Response:
    change = partial(document_changes.bring_back, services, caller, applicant_id, document_id)
    return await _answer(request, change, "The document is no longer set aside.")


@router.post(_PATH + "/read-again", dependencies=needs("decide"))
async def read_again(
    request: Request, services: TheServices, caller: TheCaller, applicant_id: str, document_id: str
) -> Response:
    change = partial(document_changes.read_again, services, caller, applicant_id, document_id)
    return await _answer(request, change, "The document has been read again.")


async def _answer(request: Request, change: Callable[[], Document], told: str, **typed: object) -> Response:
    ids = request.path_params["applicant_id"], request.path_params["document_id"]

    def refuse(error: Invalid | Conflict) -> Response:
        page = _page(state_of(request).services, request.state.caller, *ids, Mark())
        return render_refusal(request, _PAGE, error, **page | typed)

    try:
        document = await changed(request, change)
    except (Invalid, Conflict) as error:
        return await run_in_threadpool(refuse, error)
    return redirect(request, document_address(*ids), told if document.status == "completed" else None)


def _currency(services: Services, applicant_id: str) -> str | None:
    active = policy_in_force(services)
    try:
        return active.currency_of(get_applicant(services, applicant_id))
    except NotFound:  # it is still only a chat
        return active.policy.currency


def _page(services: Services, caller: Caller, applicant_id: str, document_id: str, mark: Mark) -> Json:
    context = documents_context(services, caller, applicant_id)
    opened = open_document(services, caller, applicant_id, document_id)
    applicant = context["applicant"]
    review_id = mark.review or (applicant and applicant.latest_review_id)
    result = get_review(services, review_id).result if review_id else None
    checked = (each for each in (result.documents if result else ()) if each.id == document_id)
    return context | {
        "document": opened.document,
        "view": DocumentView(opened, mark),
        "rows_a_page": ROWS,
        "from_review": mark.review,
        "expects_a_mark": mark.review and not mark.start,
        "checked": next((each for each in checked if each.reading_id == opened.document.reading_id), None),
        "typed": FiguresForm.known(opened.reading),
        "titles": TITLES,
        "frequencies": FREQUENCIES,
        "typed_note": "",
        "max_note": MAX_NOTE,
        "refused": None,  # which of the page's forms
    }
