"""The feed of events."""

from loandesk.api.access import api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.feed import EventPage
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.usecases import events
from loandesk.web.state import TheServices

router = api_router("Events and webhooks")


@router.get("/events", dependencies=needs("read"))
def list_events(services: TheServices, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> EventPage:
    """Every event, oldest first, with none skipped. A page without items means that you are up to date."""
    return events.list_events(services, cursor, limit)
