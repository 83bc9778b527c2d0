"""Every router of the console, and its static files. `on_demand.py` must know where their paths begin."""

from fastapi import Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.routing import BaseRoute, Mount
from starlette.types import Scope

from loandesk.console import (
    access_log,
    applicant_edits,
    applicants,
    backtest_files,
    backtest_reports,
    backtests,
    case_actions,
    coach,
    dashboard,
    decision_list,
    decisions,
    document_list,
    documents,
    erasure,
    imports,
    intakes,
    keys,
    notices,
    past_imports,
    policies,
    questions,
    queue,
    reopening,
    reviews,
    scenarios,
    sign_in,
    single_sign_on,
    webhooks,
)
from loandesk.console.access import console_router, needs
from loandesk.console.pages import redirect
from loandesk.domain.errors import NotFound

_last = console_router()


@_last.get("/{rest:path}", dependencies=needs("read"))
async def no_such_page(request: Request, rest: str) -> Response:
    if not rest:
        return redirect(request, "/console")
    raise NotFound("not_found", "There is no page at this address.")


class _Revalidated(StaticFiles):
    """Browsers ask each time, so that an upgrade never meets old scripts."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def console_routes() -> list[BaseRoute]:
    static = Mount("/console/static", _Revalidated(packages=[("loandesk.console", "static")]))
    features = (
        sign_in,
        single_sign_on,
        dashboard,
        queue,
        reviews,
        decisions,
        decision_list,
        applicants,
        applicant_edits,
        document_list,
        documents,
        case_actions,
        reopening,
        questions,
        scenarios,
        intakes,
        notices,
        imports,
        past_imports,
        policies,
        backtests,
        backtest_files,
        backtest_reports,
        coach,
        keys,
        webhooks,
        access_log,
        erasure,
    )
    routers = (*(feature.router for feature in features), intakes.open_router, _last)
    return [static, *(route for router in routers for route in router.routes)]
