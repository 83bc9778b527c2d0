"""The access log's page."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Literal

from fastapi import Query, Request, Response

from loandesk.console.access import console_router, needs
from loandesk.console.pages import render
from loandesk.domain.audit.access import AccessFilter, Action
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.usecases.access_log import list_access
from loandesk.web.state import TheServices

router = console_router()
_ACTIONS: dict[Action, str] = {
    "exported": "Exported data",
    "bundle_read": "Read a bundle",
    "document_downloaded": "Downloaded a document",
    "key_created": "Made a key",
    "key_revoked": "Revoked a key",
    "signed_in": "Signed in by single sign-on",
    "sign_in_refused": "Was refused a sign-in",
    "person_signed_out": "Signed a person out",
    "webhook_added": "Added a webhook",
    "webhook_changed": "Changed a webhook",
    "webhook_secret_rotated": "Rotated a webhook's secret",
    "webhook_removed": "Removed a webhook",
    "erased": "Erased",
}
_Day = date | Literal[""]  # a form sends a field that was left empty


@router.get("/access-log", dependencies=needs("read_keys"))
def access_log_page(
    request: Request,
    services: TheServices,
    action: Action | Literal[""] = "",
    first_day: _Day = "",
    last_day: _Day = "",
    cursor: Annotated[str | None, Query(pattern="^[0-9]{0,9}$")] = None,
) -> Response:
    wanted = AccessFilter(action or None, _moment(first_day, time.min), _moment(last_day, time.max))
    return render(
        request,
        "access_log.html",
        page=list_access(services, wanted, cursor, DEFAULT_LIMIT),
        actions=_ACTIONS,
        given={"action": action, "first_day": first_day, "last_day": last_day},
    )


def _moment(day: _Day, time_of_day: time) -> datetime | None:
    return datetime.combine(day, time_of_day, UTC) if day else None
