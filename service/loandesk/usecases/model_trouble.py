"""Whether the model is failing now, as the ledger shows it."""

from datetime import timedelta

from sqlalchemy import Connection

from loandesk.domain.values import now
from loandesk.store import calls

_CALLS = 3
_LATELY = timedelta(minutes=15)  # a waiting job is tried more often than this


def model_trouble(conn: Connection) -> str | None:
    return calls.cause_of_latest_failures(conn, _CALLS, now() - _LATELY)
