"""The notice for a review's decision."""

from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import HTMLResponse

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.domain.values import ShortText
from loandesk.notices.details import NoticeDetails
from loandesk.notices.notice import NewSending, Notice
from loandesk.notices.printable import CONTENT_SECURITY_POLICY, printable_page
from loandesk.usecases import notices
from loandesk.web.etags import VersionsSeen, etag
from loandesk.web.state import TheServices

router = api_router("Notices")


@router.get(
    "/reviews/{review_id}/notice",
    dependencies=needs("read"),
    response_model=Notice,
    responses={
        200: {"content": {"text/html": {"schema": {"type": "string"}}}},
        409: {"$ref": "#/components/responses/Conflict"},
    },
)
def get_notice(
    request: Request,
    response: Response,
    services: TheServices,
    review_id: str,
    decision_id: Annotated[
        ShortText | None, Query(description="An earlier decision, whose notice was sent.")
    ] = None,
) -> Notice | Response:
    """For the decision in force. With `Accept: text/html`, it is a page to print."""
    notice = notices.get_notice(services, review_id, decision_id)
    headers = {"Vary": "Accept", "Cache-Control": "no-store", "ETag": etag(notice.version)}
    if _prefers_html(request.headers.get("accept", "")):
        headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return HTMLResponse(printable_page(notice.text, notice.lacks), headers=headers)
    response.headers.update(headers)
    return notice


@router.put("/reviews/{review_id}/notice/details", dependencies=needs("write"))
def put_notice_details(
    response: Response,
    services: TheServices,
    caller: TheCaller,
    seen: VersionsSeen,
    review_id: str,
    details: NoticeDetails,
) -> Notice:
    """Replaces the details, and gives the notice that uses them."""
    notice = notices.give_details(services, caller, review_id, details, seen)
    response.headers["ETag"] = etag(notice.version)
    return notice


@router.post("/reviews/{review_id}/notice/sent", status_code=201, dependencies=needs("write"))
def record_notice_sent(
    services: TheServices,
    requester: TheRequester,
    seen: VersionsSeen,
    review_id: str,
    new: NewSending | None = None,
) -> Notice:
    """Seals the notice as it stands, even if it is a draft, and stops its clock. Loandesk sends nothing."""
    return notices.record_sent(services, requester, review_id, new or NewSending(), seen)


def _prefers_html(accept: str) -> bool:
    weights = {}
    for item in accept.lower().replace(" ", "").split(","):
        media_type, _, weight = item.partition(";q=")
        try:
            weights[media_type.partition(";")[0]] = float(weight or 1)
        except ValueError:
            continue
    return weights.get("text/html", 0) > weights.get("application/json", 0)
