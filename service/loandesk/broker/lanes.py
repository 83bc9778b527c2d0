"""The queues. Workers take from them in turn, so neither a batch nor a burst holds up the rest."""

from typing import Final, Literal, get_args

LiveLane = Literal["chats", "reviews"]
# A queued job waits in one of these. A message in it names no job: it says to start whichever is next.
WaitingLane = Literal["chats", "reviews", "backlog"]
# A message in "recovered" names a job whose worker has died.
Lane = Literal["reviews", "chats", "recovered", "backlog"]

BATCH_LANE: Final = "backlog"
WAITING_LANES: tuple[WaitingLane, ...] = get_args(WaitingLane)
LANES: tuple[Lane, ...] = get_args(Lane)


def queue_name(lane: Lane) -> str:
    return f"loandesk.{lane}"
