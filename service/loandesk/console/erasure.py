"""The page that erases an applicant."""

from collections import Counter
from typing import Annotated

from fastapi import Form, Request, Response

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.errors import Conflict, FieldError, Invalid
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.store.documents import named_by
from loandesk.usecases.applicants import stored_applicant
from loandesk.usecases.erasure import erase_applicant, holdings_of
from loandesk.web.state import TheServices

router = console_router()
_PAGE = "applicants/erase.html"


@router.get("/applicants/{applicant_id}/erase", dependencies=needs("erase"))
def erase_page(request: Request, services: TheServices, applicant_id: str) -> Response:
    return render(request, _PAGE, **_page(services, applicant_id), typed="")


@router.post("/applicants/{applicant_id}/erase", dependencies=needs("erase"))
def erase(
    request: Request,
    services: TheServices,
    caller: TheCaller,
    applicant_id: str,
    typed_id: Annotated[str, Form()] = "",
) -> Response:
    try:
        if typed_id.strip() != applicant_id:
            detail = "That is not this applicant's id, so nothing was erased."
            raise Invalid("id_not_confirmed", detail, [FieldError("/typed_id", detail)])
        erase_applicant(services, caller, applicant_id)
    except (Invalid, Conflict) as error:
        return render_refusal(request, _PAGE, error, **_page(services, applicant_id), typed=typed_id)
    return redirect(request, request.url.path)


def _page(services: Services, applicant_id: str) -> Json:
    holdings = holdings_of(services, applicant_id)
    return {
        "holdings": holdings,
        "applicant": stored_applicant(holdings.row) if holdings.row and not holdings.is_erased else None,
        "documents": len({named_by(job.parent_id) for job in holdings.jobs} - {None}),
        "jobs": Counter(job.kind for job in holdings.jobs),
    }
