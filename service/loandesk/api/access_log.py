"""The access log."""

from typing import Annotated

from fastapi import Query

from loandesk.api.access import api_router, needs
from loandesk.api.parameters import Limit, Since, Until
from loandesk.domain.audit.access import AccessEntry, AccessFilter, Action
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.usecases.access_log import list_access
from loandesk.web.state import TheServices

router = api_router("Keys")


@router.get("/audit/log", dependencies=needs("read_keys"))
def list_access_log(
    services: TheServices,
    action: Action | None = None,
    since: Since = None,
    until: Until = None,
    cursor: Annotated[str | None, Query(pattern="^[0-9]{0,9}$")] = None,
    limit: Limit = DEFAULT_LIMIT,
) -> Page[AccessEntry]:
    """Who exported data, read a bundle, made or revoked a key, or erased. Newest first."""
    return list_access(services, AccessFilter(action, since, until), cursor, limit)
