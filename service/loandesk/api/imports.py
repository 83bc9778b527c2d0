"""Files in and out: importing applicants, and exporting their results."""

from typing import Annotated

from fastapi import Query, Request
from fastapi.responses import StreamingResponse

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.import_body import ImportFields, describe_body, uploaded
from loandesk.domain.application.stored_record import Status
from loandesk.usecases.exports import results_csv
from loandesk.usecases.import_report import ImportReport
from loandesk.web.downloads import CSV_ANSWER, csv_download
from loandesk.web.state import TheServices
from loandesk.web.uploads import MAX_FORM_BYTES, run_import

router = api_router("Applicants")


@router.post(
    "/applicants/imports",
    dependencies=needs("write"),
    max_body_size=MAX_FORM_BYTES,
    openapi_extra=describe_body(),
)
async def import_applicants(
    request: Request, services: TheServices, requester: TheRequester, query: Annotated[ImportFields, Query()]
) -> ImportReport:
    """Stores a file's good rows and lists the bad ones, with 200. The file may be up to 50 MB.

    A file that can't be read, or whose columns are in doubt, is a 422, and nothing of it is stored.
    """
    async with uploaded(request, query) as (upload, options):
        return await run_import(services, requester, upload, options)


@router.get(
    "/exports/results", dependencies=needs("read"), response_class=StreamingResponse, responses=CSV_ANSWER
)
def export_results(
    services: TheServices, caller: TheCaller, status: Status | None = None
) -> StreamingResponse:
    """CSV with a row for each applicant: its newest review, and the decision on it."""
    return csv_download("results", results_csv(services, caller, status))
