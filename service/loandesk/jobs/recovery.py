"""Finds the jobs that no message will start, and publishes messages for them."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from loandesk.broker.lanes import BATCH_LANE, WAITING_LANES, WaitingLane
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import leases, turns

# How long a published job may wait before a sweeper wonders whether its message was lost.
PUBLISH_GRACE_S = 3.0
_AT_A_TIME = 200


def is_anything_left(services: Services) -> bool:
    """Usually nothing is, and one query spares a sweeper the rest."""
    return services.db.glance(lambda conn: leases.any_to_sweep(conn, BATCH_LANE, PUBLISH_GRACE_S))


def publish_expired(services: Services) -> None:
    """Jobs whose worker has stopped renewing its lease."""
    if services.queue.is_empty("recovered"):
        with services.db.write() as conn:
            job_ids = leases.take_expired(conn, _AT_A_TIME, PUBLISH_GRACE_S)
        services.queue.recover(job_ids)


def publish_waiting(services: Services) -> None:
    """Batch jobs, and live ones that were handed back or whose message was lost."""
    for lane in WAITING_LANES:
        # Nothing is added to a lane that still holds messages, so a backlog is never published twice over.
        if services.queue.is_empty(lane):
            with services.db.read() as conn:
                jobs = _startable(services, conn, lane)
            services.queue.announce(lane, jobs)


def end_of_patience(services: Services) -> datetime:
    """A batch job that was accepted before this no longer waits for the model."""
    return now() - timedelta(seconds=services.settings.batch_wait_s)


def _startable(services: Services, conn: Connection, lane: WaitingLane) -> int:
    if lane != BATCH_LANE:
        return turns.count_due(conn, lane, PUBLISH_GRACE_S, _AT_A_TIME)
    state = services.gateway.breaker.state if services.gateway else "closed"
    if state == "closed":
        return turns.count_due(conn, lane, 0, _AT_A_TIME)
    probes = turns.count_due(conn, lane, 0, 1) if state == "probe_due" else 0
    return max(probes, turns.count_overdue(conn, lane, end_of_patience(services), _AT_A_TIME))
