"""Reading the feed of events."""

from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.feed import START, EventPage
from loandesk.jobs.feed import event_in, place_events
from loandesk.services import Services
from loandesk.store import feed


def list_events(services: Services, cursor: str | None, limit: int) -> EventPage:
    """A cursor is an event's id and not a number, so one from before a restored backup can't skip any."""
    place_events(services)
    with services.db.read() as conn:
        place = feed.place_of(conn, cursor) if cursor and cursor != START else 0
        if place is None:
            detail = "names no event in the feed, as may happen after a restore. Leave it out to start again"
            raise Invalid("unknown_cursor", f"The cursor {detail}.", [FieldError("/query/cursor", detail)])
        found = feed.after(conn, place, limit)
    return EventPage(items=list(map(event_in, found)), next_cursor=found[-1].id if found else cursor or START)
