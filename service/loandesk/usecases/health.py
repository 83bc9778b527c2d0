"""Whether the service can take work."""

from typing import Literal

from pydantic import Field

from loandesk.domain.errors import Unavailable
from loandesk.domain.values import Frozen
from loandesk.services import Services
from loandesk.store import policies


class Readiness(Frozen):
    database: Literal["ok", "down"]
    broker: Literal["ok", "down", "in_process"] = Field(
        description="While it is down, work is accepted and waits."
    )


def check_readiness(services: Services) -> Readiness:
    database: Literal["ok", "down"] = "ok"
    try:
        with services.db.read() as conn:
            policies.any_published(conn)
    except Unavailable:
        database = "down"
    if services.settings.broker_url is None:
        return Readiness(database=database, broker="in_process")
    return Readiness(database=database, broker="ok" if services.live.is_reachable() else "down")
