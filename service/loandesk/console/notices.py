"""The notice's page: read it, give its details, print it, and record that it was sent."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup
from pydantic import ValidationError

from loandesk.console.access import TheCaller, TheRequester, console_router, needs
from loandesk.console.notice_form import details_from, typed_from, typed_in
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.errors import Conflict, FieldError, Invalid, LoandeskError, Stale
from loandesk.domain.values import Json, ShortText
from loandesk.notices.letter import draft_heading
from loandesk.notices.notice import NewSending
from loandesk.notices.printable import STYLE, printable_page
from loandesk.notices.texts import MAX_LINE, MAX_PASSAGE
from loandesk.services import Services
from loandesk.usecases import notices
from loandesk.web.prefix import page_under
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices, prefix_of

router = console_router()
_PAGE = "notices/page.html"
_PRINT_HEAD = (
    '<link rel="stylesheet" href="/console/printed-notice.css">'
    '<link rel="icon" href="/console/static/icon.svg">'
)
_Text = Annotated[str, Form()]


async def _typed_details(request: Request) -> dict[str, str]:
    return typed_in(await request.form())


@router.get("/reviews/{review_id}/notice", dependencies=needs("read"))
def notice_page(
    request: Request, services: TheServices, review_id: str, decision_id: ShortText = ""
) -> Response:
    return render(request, _PAGE, **_page(services, review_id, decision_id))


@router.get("/reviews/{review_id}/notice/print", dependencies=needs("read"))
def print_view(
    request: Request, services: TheServices, review_id: str, decision_id: ShortText = ""
) -> Response:
    notice = notices.get_notice(services, review_id, decision_id or None)
    head = Markup(page_under(prefix_of(request), _PRINT_HEAD))
    return HTMLResponse(printable_page(notice.text, notice.lacks, head))


@router.get("/printed-notice.css", dependencies=needs("read"))
def print_style() -> Response:
    return Response(STYLE, media_type="text/css")


@router.post("/reviews/{review_id}/notice/details", dependencies=needs("write"))
def save_details(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    review_id: str,
    typed: Annotated[dict[str, str], Depends(_typed_details)],
    version: _Text = "",
) -> Response:
    try:
        notices.give_details(services, caller, review_id, details_from(typed), [version])
    except (Invalid, Conflict, Stale) as error:
        return _refuse(
            request, error, version, _page(services, review_id) | {"typed": typed, "keeps_details": True}
        )
    return redirect(request, f"/console/reviews/{review_id}/notice", "The details are saved.")


@router.post("/reviews/{review_id}/notice/sent", dependencies=needs("write"))
def record_sent(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    typed: Annotated[dict[str, str], Depends(_typed_details)],
    version: _Text = "",
    sent_at: _Text = "",
    method: _Text = "",
    despite_draft: _Text = "",
) -> Response:
    try:
        new, notice = _sending(sent_at, method), notices.get_notice(services, review_id)
        is_as_seen = not notice.sent and notice.version == version
        if is_as_seen and details_from(typed) != details_from(typed_from(notice.details)):
            detail = "You have changed the details. Save them, and read the notice before you record it."
            raise Invalid("details_not_saved", detail)
        if is_as_seen and notice.draft and not despite_draft:
            detail = "This notice is a draft. Complete it, or confirm that it is to be recorded as it is."
            raise Invalid("notice_is_draft", detail, [FieldError("/despite_draft", detail)])
        notices.record_sent(services, requester, review_id, new, [version])
    except (Invalid, Conflict, Stale) as error:
        kept = {"typed": typed, "sent_at": sent_at, "method": method}
        return _refuse(request, error, version, _page(services, review_id) | kept)
    return redirect(request, f"/console/reviews/{review_id}/notice", "The notice is recorded as sent.")


def _refuse(request: Request, error: LoandeskError, version: str, page: Json) -> Response:
    """Someone who mends a slip has yet to be told that the notice changed, so their version stays."""
    seen = {"version": version} if isinstance(error, Invalid) else {}
    return render_refusal(request, _PAGE, error, **page | seen)


def _sending(sent_at: str, method: str) -> NewSending:
    try:
        return NewSending.model_validate({"sent_at": sent_at or None, "method": method})
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _page(services: Services, review_id: str, decision_id: str = "") -> Json:
    notice = notices.get_notice(services, review_id, decision_id or None)
    return {
        "letter": notice,  # `notice` is every page's word for its passing message
        "body": notice.text.removeprefix(draft_heading(notice.lacks)),
        "borrowers": notices.borrowers_of(services, review_id),
        "typed": typed_from(notice.details),
        "version": notice.version,
        "sent_at": "",
        "method": "",
        "keeps_details": False,  # what was typed stays in sight, even if it can no longer be saved
        "max_line": MAX_LINE,
        "max_passage": MAX_PASSAGE,
    }
