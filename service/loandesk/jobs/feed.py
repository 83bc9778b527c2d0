"""Moves committed events into the feed, and gives each webhook its share."""

import json

from pydantic import TypeAdapter

from loandesk.domain.feed import FeedEvent
from loandesk.services import Services
from loandesk.store import deliveries, feed, webhooks
from loandesk.store.feed import EventRow

_EVENT: TypeAdapter[FeedEvent] = TypeAdapter(FeedEvent)


def place_events(services: Services) -> bool:
    """One batch, in one transaction, so each delivery is made once. False if there were none."""
    with services.db.read() as conn:
        if not feed.has_unplaced(conn):
            return False
    with services.db.write() as conn:
        placed = feed.place(conn)
        for webhook in webhooks.every(conn):
            wanted = webhook.wanted_types
            later = [event for event in placed if event.arrival > webhook.after_arrival]
            deliveries.add(conn, webhook.id, [each.id for each in later if not wanted or each.type in wanted])
    return True


def event_in(row: EventRow) -> FeedEvent:
    return _EVENT.validate_python(
        {"id": row.id, "type": row.type, "timestamp": row.timestamp, "data": json.loads(row.data)}
    )
