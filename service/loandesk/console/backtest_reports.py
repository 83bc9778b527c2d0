"""A backtest's report: its page, and its downloads."""

from functools import cache
from importlib.resources import files

from fastapi import Request, Response
from markupsafe import Markup

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.backtest_view import view_of
from loandesk.console.pages import render
from loandesk.domain.backtest.saved import ListedReport, Report
from loandesk.usecases.policies import get_policy
from loandesk.usecases.saved_backtests import get_report, report_csv, report_to_download
from loandesk.web.downloads import csv_download
from loandesk.web.state import TheServices, base_url

router = console_router()


@router.get("/backtests/{report_id}", dependencies=needs("backtest"))
def show(request: Request, services: TheServices, report_id: str, limit: int | None = None) -> Response:
    about, report = get_report(services, report_id)
    return report_page(request, report, about, limit, get_policy(services).version)


@router.get("/backtests/{report_id}/csv", dependencies=needs("backtest"))
def download_table(services: TheServices, caller: TheCaller, report_id: str) -> Response:
    return csv_download(f"backtest-{report_id}", report_csv(services, caller, report_id))


@router.get("/backtests/{report_id}/html", dependencies=needs("backtest"))
def download_page(request: Request, services: TheServices, caller: TheCaller, report_id: str) -> Response:
    about, report = report_to_download(services, caller, report_id)
    response = render(request, "backtests/download.html", **view_of(report), about=about, styles=_styles())
    response.headers["Content-Disposition"] = f'attachment; filename="backtest-{about.id}.html"'
    return response


def report_page(
    request: Request,
    report: Report,
    about: ListedReport | None = None,
    limit: int | None = None,
    live: int | None = None,
) -> Response:
    """`limit` is the place of the sweep to show. By default it is the one that makes most difference."""
    sweeps = report.sweeps or ()
    if limit is None or not 0 <= limit < len(sweeps):
        limit = max(range(len(sweeps)), key=lambda place: sweeps[place].reach, default=0)
    address = base_url(request) + request.url.path
    return render(
        request,
        "backtests/report.html",
        **view_of(report),
        about=about,
        limit=limit,
        address=address,
        live=live,
    )


@cache
def _styles() -> Markup:
    static = files("loandesk.console") / "static"
    sheets = (static / f"{name}.css" for name in ("base", "components", "backtests"))
    return Markup("\n".join(sheet.read_text("utf-8") for sheet in sheets))
