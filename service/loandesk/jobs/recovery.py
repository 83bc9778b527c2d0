"""Finds the jobs that no message will deliver, and publishes them again."""

from loandesk.broker.lanes import SECOND_LANE, Lane
from loandesk.jobs.adding import PUBLISH_GRACE_S
from loandesk.jobs.kinds import KINDS
from loandesk.services import Services
from loandesk.store import leases

_BATCH = 200


def publish_expired(services: Services) -> None:
    """Jobs whose worker has stopped renewing its lease."""
    if services.queue.is_empty("recovered"):
        with services.db.write() as conn:
            job_ids = leases.take_expired(conn, _BATCH, PUBLISH_GRACE_S)
        services.queue.publish("recovered", job_ids)


def publish_forgotten(services: Services) -> None:
    """Queued jobs that were never published, were handed back, or whose message was lost."""
    for usual, again in SECOND_LANE.items():
        _publish_forgotten(services, usual, again)


def _publish_forgotten(services: Services, usual: Lane, again: Lane) -> None:
    # Nothing is added to a lane that still holds messages, so a long backlog is never published twice over.
    if not services.queue.is_empty(again):
        return
    kinds = [name for name, kind in KINDS.items() if kind.lane == usual]
    lane_is_empty = services.queue.is_empty(usual)
    with services.db.write() as conn:
        # A lane delivers in order: a job's message is gone if the lane is empty or a later job has started.
        before = None if lane_is_empty else leases.newest_running_at(conn, kinds)
        if not (lane_is_empty or before):
            return
        job_ids = leases.take_queued(conn, kinds, before, _BATCH, PUBLISH_GRACE_S)
    services.queue.publish(again, job_ids)
