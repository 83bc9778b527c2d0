"""The imports that have been made: their rows and reviews, their exports, and undoing one."""

from typing import Annotated

from fastapi import Query, Request, Response

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import redirect, render
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.importing.limits import MAX_ROWS
from loandesk.usecases import named_imports
from loandesk.usecases.exports import import_csv
from loandesk.usecases.import_undo import undo_import
from loandesk.web.downloads import csv_download, yaml_download
from loandesk.web.state import TheServices

router = console_router()


@router.get("/import/history", dependencies=needs("read"))
def every_import(request: Request, services: TheServices, cursor: str | None = None) -> Response:
    return render(
        request, "imports/history.html", page=named_imports.list_imports(services, cursor, DEFAULT_LIMIT)
    )


@router.get("/import/{import_id}", dependencies=needs("read"))
def one_import(
    request: Request,
    services: TheServices,
    import_id: str,
    after: Annotated[int, Query(ge=0, le=2 * MAX_ROWS)] = 0,
) -> Response:
    stored, report = named_imports.get_import(services, import_id)
    progress = named_imports.progress_of(services, import_id)
    rows = named_imports.applicants_of(services, import_id, after)
    return render(
        request, "imports/one.html", stored=stored, report=report, progress=progress, rows=rows, after=after
    )


@router.get("/import/{import_id}/results.csv", dependencies=needs("read"))
def download_results(services: TheServices, caller: TheCaller, import_id: str) -> Response:
    return csv_download("import-results", import_csv(services, caller, import_id))


@router.get("/import/{import_id}/map.yaml", dependencies=needs("read"))
def download_map(services: TheServices, import_id: str) -> Response:
    return yaml_download("column-map", named_imports.get_import(services, import_id).stored.column_map)


@router.post("/import/{import_id}/undo", dependencies=needs("write"))
def undo(request: Request, services: TheServices, caller: TheCaller, import_id: str) -> Response:
    undone = undo_import(services, caller, import_id)
    return redirect(request, f"/console/import/{import_id}", undone.in_words())
