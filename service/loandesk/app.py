"""Puts the web application together."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.routing import APIRoute
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from loandesk.api.description import describe
from loandesk.api.routers import ROUTERS
from loandesk.console.on_demand import CONSOLE_FOLDERS, ConsoleOnDemand
from loandesk.web.edge import MAX_BODY_BYTES, Edge
from loandesk.web.prefix import Prefix
from loandesk.web.problems import handle_errors
from loandesk.web.state import WebState


def create_app(state: WebState | None) -> FastAPI:
    """With no state, it can only describe itself."""
    app = FastAPIOffline(
        title="Loandesk",
        version=version("loandesk"),
        description="The first review of loan applications. Code judges, models explain, people decide.",
        redoc_url=None,
        lifespan=_lifespan,
        swagger_ui_parameters={"validatorUrl": None},
        # Its spans would carry request bodies to whatever collector the environment names.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.loandesk = state
    # `include_router` would build each route a second time, at the first request.
    app.routes.extend(route for router in ROUTERS for route in router.routes)
    handle_errors(app)
    app.add_middleware(ConsoleOnDemand, routes=app.routes)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(Edge)
    if prefix := state and state.services.settings.path_prefix:
        app.add_middleware(Prefix, prefix=prefix, own_folders=_own_folders())
    app.openapi = partial(describe, app)  # type: ignore[method-assign]
    return app


def _own_folders() -> set[str]:
    routes = (route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute))
    return {*CONSOLE_FOLDERS, "docs", *(route.path.split("/")[1] for route in routes)}


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    state: WebState = app.state.loandesk
    _ = state.services.queue  # its import is slow, so no request should be the first to need it
    state.services.live.start_receiving()
    gc.freeze()  # what has been imported lives for ever, and a scan of it would stall a request
    polling = asyncio.create_task(state.watchers.poll_forever())
    yield
    polling.cancel()
