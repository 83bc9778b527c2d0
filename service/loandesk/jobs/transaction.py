"""A transaction in which things happen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection

from loandesk.broker.lanes import WaitingLane
from loandesk.domain.events import Event
from loandesk.services import Services
from loandesk.store.events import record_events


@dataclass(frozen=True)
class Transaction:
    services: Services
    conn: Connection
    events: list[Event] = field(default_factory=list)
    to_publish: list[WaitingLane] = field(default_factory=list)  # the lane of each new job
    after_commit: list[Callable[[], None]] = field(default_factory=list)

    def happened(self, *events: Event) -> None:
        self.events.extend(events)


@contextmanager
def transaction(services: Services) -> Iterator[Transaction]:
    """Records its events just before it commits, and tells the workers of its new jobs just after."""
    with services.db.write() as conn:
        tx = Transaction(services, conn)
        yield tx
        record_events(conn, tx.events)
    for action in tx.after_commit:
        action()
    for lane in tx.to_publish:
        services.queue.offer(lane)
