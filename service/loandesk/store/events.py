"""Records what happened. No other code adds to the counters or the feed, so they can't drift apart."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from sqlalchemy import Connection

from loandesk.domain import events
from loandesk.domain.events import Event
from loandesk.domain.feed import for_the_feed
from loandesk.store import feed, totals
from loandesk.store.tables import counters
from loandesk.store.totals import CALLS_PER_REVIEW_BUCKETS, LATENCY_BUCKETS_MS, CounterName

_Changes = Counter[tuple[CounterName, str]]  # what to add, by counter and label


def record_events(conn: Connection, happened: Sequence[Event]) -> None:
    """Call once, last in the transaction: every writer wants the counters' rows, so they are held briefly."""
    feed.add(conn, [new for event in happened if (new := for_the_feed(event))])
    changes = _Changes()
    for event in happened:
        _count(changes, event)
    totals.add_to(conn, counters, {key: (change,) for key, change in changes.items() if change})


def _count(changes: _Changes, event: Event) -> None:
    match event:
        case events.CaseChanged():
            for groups, change in ((event.before, -1), (event.after, 1)):
                if groups:
                    changes["applicants", groups.status] += change
                    changes["cases", f"{groups.stage} {groups.risk_category or ''}"] += change
                if groups and groups.stage != "removed":  # or the queue would offer its labels
                    changes["loan_types", groups.loan_type] += change
                    changes["branches", groups.branch] += change
        case events.JobAccepted():
            changes["open_jobs", event.kind] += 1
        case events.JobEnded():
            changes["open_jobs", event.kind] -= 1
            changes["corrections", "route"] += event.routes_corrected
            changes["corrections", "sent_back"] += event.answers_sent_back
        case events.ConversationTurnEnded():
            changes["chat_jobs", f"{event.kind} {event.status}"] += 1
        case events.ReviewCompleted():
            changes["reviews", "completed"] += 1
            changes["modes", event.mode] += 1
            changes["recommendations", event.recommendation] += 1
            changes["awaiting_decision", ""] += event.awaits_decision
            changes.update(("findings", kind) for kind in event.findings)
            _observe(changes, "calls_per_review", event.model_calls, CALLS_PER_REVIEW_BUCKETS)
            _observe(changes, "review_ms", event.took_ms, LATENCY_BUCKETS_MS)
        case events.ReviewStopped():
            changes["reviews", event.status] += 1
            _observe(changes, "calls_per_review", event.model_calls, CALLS_PER_REVIEW_BUCKETS)
        case events.ReviewSuperseded():
            changes["awaiting_decision", ""] -= event.was_awaiting_decision
        case events.ReviewRestored():
            changes["awaiting_decision", ""] += 1
        case events.DecisionRecorded():
            changes["awaiting_decision", ""] -= event.was_awaiting_decision
            day = event.decided_at.date().isoformat()
            changes["overruled" if event.against_advice else "followed", day] += 1
        case events.DeliveryAttempted():
            changes["delivery_attempts", "delivered" if event.was_delivered else "failed"] += 1
        case events.PolicyPublished():
            pass
        case _:
            assert_never(event)


def _observe(changes: _Changes, name: CounterName, value: int, bounds: Sequence[int]) -> None:
    changes[name, totals.bucket_of(value, bounds)] += 1
    changes[name, "sum"] += value
