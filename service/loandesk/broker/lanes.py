"""The queues. Workers take from them in turn, so neither an import nor a burst holds up the rest."""

from typing import Literal, get_args

FirstLane = Literal["chats", "reviews"]  # a new job goes to one of these
Lane = Literal["reviews", "chats", "recovered", "backlog"]
LANES: tuple[Lane, ...] = get_args(Lane)
# Where a sweeper publishes the queued jobs that their first lane will not deliver.
SECOND_LANE: dict[FirstLane, Lane] = {"chats": "recovered", "reviews": "backlog"}


def queue_name(lane: Lane) -> str:
    return f"loandesk.{lane}"
