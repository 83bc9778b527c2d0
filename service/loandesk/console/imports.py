"""Importing a file of applicants. The browser sends it again after the preview, so no copy is kept."""

from typing import Annotated

from fastapi import Form, Request, Response, UploadFile

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import is_from_script, render, render_refusal
from loandesk.domain.errors import Invalid, TooLarge
from loandesk.usecases.exports import results_csv
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.imports import ImportOptions, Upload
from loandesk.web.downloads import csv_download
from loandesk.web.state import TheServices
from loandesk.web.uploads import MAX_FORM_BYTES, MAX_UPLOAD_BYTES, run_import

router = console_router(max_body_size=MAX_FORM_BYTES)
_PAGE, _OUTCOME = "imports/page.html", "imports/outcome.html"
_Text = Annotated[str, Form()]
_Switch = Annotated[bool, Form()]


@router.get("/import", dependencies=needs("write"))
def import_page(request: Request) -> Response:
    return render(request, _PAGE, given={}, report=None, max_bytes=MAX_UPLOAD_BYTES)


@router.post("/import", dependencies=needs("write"))
async def import_file(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    file: UploadFile,
    loan_type: _Text = "",
    currency: _Text = "",
    column_map: _Text = "",
    review: _Switch = False,
    store: _Switch = False,
) -> Response:
    fixed = {"loan_type": loan_type, "currency": currency}
    settings = tuple(f"{field}={value}" for field, value in fixed.items() if value.strip())
    given = fixed | {"column_map": column_map, "review": review}
    context = {"given": given, "report": None, "max_bytes": MAX_UPLOAD_BYTES}
    upload, options = Upload(file.file, column_map, settings), ImportOptions(not store, review)
    try:
        report = await run_import(services, Requester(caller), upload, options)
    except (Invalid, TooLarge) as error:
        if is_from_script(request):
            return render(request, _OUTCOME, **context, error=error)
        return render_refusal(request, _PAGE, error, **context)
    return render(request, _OUTCOME if is_from_script(request) else _PAGE, **context | {"report": report})


@router.get("/results.csv", dependencies=needs("read"))
def download_results(services: TheServices, caller: TheCaller) -> Response:
    return csv_download("results", results_csv(services, caller))
