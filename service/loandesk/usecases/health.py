"""Whether the service can take work."""

from typing import Literal

from pydantic import Field

from loandesk.domain.values import Frozen
from loandesk.services import Services
from loandesk.store import policies
from loandesk.store.database import DatabaseDown


class Readiness(Frozen):
    database: Literal["ok", "down"] = Field(description="It is down too when it can be read but not written.")
    broker: Literal["ok", "down", "in_process"] = Field(
        description="While it is down, work is accepted and waits."
    )
    cause: str | None = Field(None, description="Why it is not ready, such as `disk_full` or `worker_down`.")


def check_readiness(services: Services) -> Readiness:
    try:
        with services.db.read() as conn:
            policies.any_published(conn)
        cause = services.db.write_fault()
    except DatabaseDown as down:
        cause = down.cause
    broker: Literal["ok", "down", "in_process"] = "in_process"
    if services.settings.broker_url:
        broker = "ok" if services.live.is_reachable() else "down"
    if cause:
        return Readiness(database="down", broker=broker, cause=cause.name)
    return Readiness(
        database="ok", broker=broker, cause="worker_down" if services.own_worker_is_down.is_set() else None
    )
