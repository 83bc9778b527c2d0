"""Importing a file of applicants. The browser sends it again after each choice, so no copy is kept."""

from functools import partial

from fastapi import Request, Response, UploadFile
from starlette.datastructures import FormData

from loandesk.console.access import TheCaller, TheForm, console_router, needs
from loandesk.console.currency import policy_in_force
from loandesk.console.file_form import NO_FILE, answer, map_file, open_file, remember
from loandesk.console.map_edits import text_in
from loandesk.domain.access.roles import Caller
from loandesk.domain.application.updating import flattened
from loandesk.domain.errors import Invalid, TooLarge
from loandesk.services import Services
from loandesk.usecases.exports import results_csv
from loandesk.usecases.imports import (
    ImportOptions,
    import_applicants,
    rejected_rows_csv,
)
from loandesk.usecases.named_imports import list_imports
from loandesk.web.downloads import csv_download, yaml_download
from loandesk.web.state import TheServices
from loandesk.web.uploads import MAX_FORM_BYTES, in_turn

router = console_router(max_body_size=MAX_FORM_BYTES)
_PAGE = "imports/page.html"
_RECENT = 5


@router.get("/import", dependencies=needs("write"))
def import_page(request: Request, services: TheServices) -> Response:
    options, recent = ImportOptions(keep_absent=True), list_imports(services, None, _RECENT)
    return answer(request, _PAGE, None, mapped=NO_FILE, options=options, report=None, recent=recent)


@router.post("/import", dependencies=needs("write"))
async def import_file(
    request: Request, services: TheServices, caller: TheCaller, file: UploadFile, form: TheForm
) -> Response:
    return await in_turn(partial(_preview_or_import, request, services, caller, file, form))


@router.post("/column-map", dependencies=needs("write"))
async def download_map(services: TheServices, file: UploadFile, form: TheForm) -> Response:
    """With any choice that the page has yet to hear back about."""
    mapped = await in_turn(lambda: map_file(services, file, form, [policy_in_force(services).policy]))
    if mapped.error:
        raise mapped.error
    return yaml_download("column-map", mapped.text)


@router.get("/results.csv", dependencies=needs("read"))
def download_results(services: TheServices, caller: TheCaller) -> Response:
    return csv_download("results", results_csv(services, caller))


def _preview_or_import(
    request: Request, services: Services, caller: Caller, file: UploadFile, form: FormData
) -> Response:
    stores, policies = "store" in form, [policy_in_force(services).policy]
    mapped = map_file(services, file, form, policies, may_guess=not stores)
    options = ImportOptions(
        dry_run=not stores,
        review="review" in form,
        name=text_in(form, "name"),
        keep_absent="keep_absent" in form,
        replaces=text_in(form, "replaces") or None,
    )
    report, error = None, mapped.error
    try:
        if not error:
            opened = open_file(file, mapped, policies)
            if "rejected_rows" in form:
                return csv_download("rejected-rows", rejected_rows_csv(services, opened, options))
            named = options._replace(name=options.name or mapped.name)
            report = import_applicants(services, caller, opened, named)
    except (Invalid, TooLarge) as refusal:
        error = refusal
    if report and stores:
        remember(services, caller, file, mapped)
    context = {"mapped": mapped, "options": options, "report": report}
    first_rows = [flattened(record) for record in report.preview] if report else []
    return answer(
        request, _PAGE, error, **context, first_rows=first_rows, recent=list_imports(services, None, _RECENT)
    )
