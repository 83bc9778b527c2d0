"""What the model calls cost."""

from collections.abc import Collection
from datetime import UTC, datetime
from decimal import Decimal

from pydantic import Field

from loandesk.domain.costs import NANO, Cost, usd
from loandesk.services import Services
from loandesk.store import calls, usage
from loandesk.store.usage import Grouping
from loandesk.usecases.jobs import JobAddress, require_job

__all__ = ["CostReport", "Grouping", "JobCost", "cost_of_job", "report_costs"]


class JobCost(Cost):
    by_agent: dict[str, Cost]


class CostGroup(Cost):
    key: str = Field(description="The UTC day, the agent or the model.")


class CostReport(Cost):
    group_by: Grouping
    items: list[CostGroup]
    next_cursor: None = Field(None, description="Every group is on the one page.")


def cost_of_job(services: Services, address: JobAddress) -> JobCost:
    with services.db.read() as conn:
        require_job(conn, address, even_if_erased=True)
        by_agent = calls.cost_by_agent(conn, address.id)
    return JobCost(**dict(_total(by_agent.values())), by_agent=by_agent)


def report_costs(
    services: Services, group_by: Grouping, since: datetime | None, until: datetime | None
) -> CostReport:
    with services.db.read() as conn:
        groups = usage.costs(conn, group_by, _in_utc(since), _in_utc(until))
    items = [CostGroup(**dict(cost), key=key) for key, cost in groups.items()]
    return CostReport(**dict(_total(items)), group_by=group_by, items=items)


def _in_utc(moment: datetime | None) -> datetime | None:
    if moment is None:
        return None
    # The calendar's first and last days can overflow when they change zone.
    earliest, latest = datetime(2000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
    return min(max(moment if moment.tzinfo else moment.replace(tzinfo=UTC), earliest), latest).astimezone(UTC)


def _total(costs: Collection[Cost]) -> Cost:
    return Cost(
        model_calls=sum(cost.model_calls for cost in costs),
        input_tokens=sum(cost.input_tokens for cost in costs),
        output_tokens=sum(cost.output_tokens for cost in costs),
        usd=usd(sum(int(Decimal(cost.usd) * NANO) for cost in costs)),
        unpriced_calls=sum(cost.unpriced_calls for cost in costs),
    )
