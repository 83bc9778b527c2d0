"""What every kind of job answers alike: waiting, steps, cost and events."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from loandesk.api.access import TheCaller, needs
from loandesk.api.parameters import Limit
from loandesk.domain.access.roles import Permission
from loandesk.domain.audit.steps import Step
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.usecases.costs import JobCost, cost_of_job
from loandesk.usecases.jobs import AnyJob, JobAddress, list_steps
from loandesk.web.events import event_stream
from loandesk.web.state import TheServices, state_of

STEP_NUMBER = "^[0-9]{0,9}$"
_EVENTS = (
    "`step` (its `id` is the step's `seq`), `token` (provisional text: `agent`, `attempt`, `offset`, `text`) "
    "and `status`. The stream closes when the job ends."
)
_STREAM = {"text/event-stream": {"schema": {"type": "string"}}}


async def accepted(
    request: Request,
    response: Response,
    wait_s: float,
    accept: Callable[[], AnyJob],
    read: Callable[[str], AnyJob],
    under: str | None = None,
) -> AnyJob:
    """For a POST that starts a job. The job's address is the route, or else `under`, plus its id."""
    job = await run_in_threadpool(accept)
    response.headers["Location"] = f"{under or request.url.path}/{job.id}"
    response.headers["Retry-After"] = "1"
    return await state_of(request).watchers.until_ended(job, wait_s, lambda: read(job.id))


async def polled(request: Request, response: Response, wait_s: float, read: Callable[[], AnyJob]) -> AnyJob:
    job = await state_of(request).watchers.until_ended(await run_in_threadpool(read), wait_s, read)
    if not job.ended:
        response.headers["Retry-After"] = "1"
    return job


def add_job_routes(
    router: APIRouter,
    path: str,
    noun: str,
    locate: Callable[..., Awaitable[JobAddress]],
    permission: Permission,
) -> None:
    """`locate` is a dependency that takes the path's parameters."""
    allowed = needs(permission)

    @router.get(f"{path}/steps", name=f"list_{noun}_steps", dependencies=allowed)
    def steps(
        services: TheServices,
        caller: TheCaller,
        address: Annotated[JobAddress, Depends(locate)],
        cursor: Annotated[str | None, Query(pattern=STEP_NUMBER)] = None,
        limit: Limit = DEFAULT_LIMIT,
    ) -> Page[Step]:
        """Each agent's attempts and each of the supervisor's moves, oldest first, chained by hash."""
        return list_steps(services, caller, address, int(cursor or 0), limit)

    @router.get(f"{path}/cost", name=f"get_{noun}_cost", dependencies=allowed)
    def cost(services: TheServices, address: Annotated[JobAddress, Depends(locate)]) -> JobCost:
        return cost_of_job(services, address)

    @router.get(
        f"{path}/events",
        name=f"stream_{noun}_events",
        dependencies=allowed,
        response_class=StreamingResponse,
        responses={200: {"description": _EVENTS, "content": _STREAM}},
    )
    async def events(
        request: Request,
        caller: TheCaller,
        address: Annotated[JobAddress, Depends(locate)],
        last_event_id: Annotated[str | None, Header(alias="Last-Event-ID", pattern=STEP_NUMBER)] = None,
    ) -> StreamingResponse:
        return await event_stream(request, caller, address, int(last_event_id or 0))
