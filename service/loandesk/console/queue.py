"""What is done from the table of cases. Each route takes the view in its query, as the table does."""

from typing import Annotated

from fastapi import Form, Query, Request, Response
from starlette.datastructures import QueryParams

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.cookies import VIEW, set_cookie
from loandesk.console.currency import policy_in_force
from loandesk.console.filters import count
from loandesk.console.pages import redirect
from loandesk.console.queue_address import TheAddress, address_in
from loandesk.domain.errors import Conflict
from loandesk.domain.values import ShortText, Storable
from loandesk.usecases.claiming import claim_next, hand_over_many
from loandesk.usecases.queue import export_view
from loandesk.web.downloads import csv_download
from loandesk.web.state import TheServices

router = console_router()
_Text = Annotated[ShortText, Form()]


@router.get("/next", dependencies=needs("read"))
async def to_the_table(request: Request, address: TheAddress) -> Response:
    """A link may be followed by a browser that is only looking ahead, so it claims nothing."""
    return redirect(request, address.at())


@router.post("/next", dependencies=needs("decide"))
def open_next(
    request: Request, services: TheServices, caller: TheCaller, address: TheAddress, after: _Text = ""
) -> Response:
    """A decided case's button names no view, and keeps to the one that the work began in."""
    if after and not address.given:
        address = address_in(QueryParams(request.cookies.get(VIEW, "")))
    try:
        response = redirect(
            request, f"/console/reviews/{claim_next(services, caller, address.view(), after)}"
        )
    except Conflict as nothing:
        return redirect(request, address.at(), nothing.detail)
    set_cookie(request, response, VIEW, address.at("", q="").removeprefix("?"), None)  # a search is a name
    return response


@router.post("/assignments", dependencies=needs("decide"))
def assign_ticked(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    address: TheAddress,
    ticked: Annotated[list[Annotated[str, Storable]], Form(default_factory=list)],
    to: _Text = "",
    release: Annotated[bool, Form()] = False,
    cursor: Annotated[str, Query(max_length=4000)] = "",
    before: Annotated[str, Query(max_length=4000)] = "",
) -> Response:
    """Each tick holds an id, a space, and the assignee that the page showed."""
    seen = {id_: name for id_, _, name in (each.partition(" ") for each in ticked)}
    result = hand_over_many(services, caller, seen, None if release else to)
    cases = count(result.done, "case")
    said = f"Assigned {cases} to {result.to}." if result.to else f"Released {cases}."
    if result.left:
        said += f" Left {count(result.left, 'case')} alone: the assignee had changed meanwhile."
    return redirect(request, address.at(cursor=cursor, before=before), said)


@router.get("/cases.csv", dependencies=needs("read"))
def export(services: TheServices, caller: TheCaller, address: TheAddress) -> Response:
    chunks = export_view(services, caller, address.view(), policy_in_force(services).currency_of)
    return csv_download("cases", chunks)
