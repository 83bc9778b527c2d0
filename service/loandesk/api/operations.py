"""Health, metrics, cost reports and prompts."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest
from prometheus_client.core import Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from loandesk.api.access import api_router, needs
from loandesk.domain.values import Frozen
from loandesk.usecases import costs, prompts
from loandesk.usecases.health import Readiness, check_readiness
from loandesk.usecases.metrics import collect_metrics
from loandesk.web.edge import HTTP_REQUESTS
from loandesk.web.state import TheServices

open_router = APIRouter(tags=["Operations"])
router = api_router("Operations")


class Liveness(Frozen):
    status: Literal["ok"] = "ok"


class _Collected(list[Metric]):
    def collect(self) -> list[Metric]:
        return self


@open_router.get("/healthz")
async def get_liveness() -> Liveness:
    return Liveness()


@open_router.get(
    "/readyz",
    responses={503: {"model": Readiness, "description": "The database, or the worker inside, is down."}},
    response_model_exclude_none=True,
)
def get_readiness(response: Response, services: TheServices) -> Readiness:
    readiness = check_readiness(services)
    if readiness.cause:
        response.status_code, response.headers["Retry-After"] = 503, "2"
    return readiness


@router.get("/metrics", dependencies=needs("metrics"), response_class=PlainTextResponse)
def get_metrics(services: TheServices) -> Response:
    """In Prometheus's text format."""
    collected = _Collected([*collect_metrics(services), *HTTP_REQUESTS.collect()])
    return Response(generate_latest(collected), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@router.get("/costs", dependencies=needs("read"))
def report_costs(
    services: TheServices,
    since: Annotated[datetime | None, Query(description="A time, or a UTC day.")] = None,
    until: Annotated[datetime | None, Query(description="Not included.")] = None,
    group_by: costs.Grouping = "day",
) -> costs.CostReport:
    """Every finished model call that began in the period, conversations included."""
    return costs.report_costs(services, group_by, since, until)


@router.get("/prompts", dependencies=needs("read_raw"))
def list_prompts(services: TheServices) -> prompts.PromptsInForce:
    """The prompts in force, and any file that is broken."""
    return prompts.list_prompts(services)


@router.get("/prompts/{prompt_hash}", dependencies=needs("read_raw"))
def get_prompt(services: TheServices, prompt_hash: str) -> prompts.PromptVersion:
    """Any version that a step names."""
    return prompts.get_prompt(services, prompt_hash)
