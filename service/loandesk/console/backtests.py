"""Starting a backtest, and trying a policy on the stored applicants."""

from typing import Literal

from fastapi import Request, Response

from loandesk.console.access import TheForm, TheRequester, console_router, needs
from loandesk.console.backtest_form import PAGE, Choices, check_marks, page_context
from loandesk.console.backtest_reports import report_page
from loandesk.console.file_form import NO_FILE
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.policies import IdCursor, TheDraft
from loandesk.domain.backtest.saved import Report
from loandesk.domain.errors import Conflict, FieldError, Invalid, LoandeskError, TooBusy
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.backtest_applicants import STATUSES, outcome_columns
from loandesk.usecases.backtest_policies import DRAFT
from loandesk.usecases.backtest_reports import report_on_stored
from loandesk.usecases.drafts import save_draft
from loandesk.usecases.saved_backtests import save_report
from loandesk.web.state import TheServices

router = console_router()
_UNSAVED = "draft"  # as a policy, the form's own `text`


@router.get("/backtests", dependencies=needs("backtest"))
def page(
    request: Request,
    services: TheServices,
    source: Literal["file", "stored"] | None = None,
    run: bool = False,
    cursor: IdCursor = None,
) -> Response:
    chosen = Choices(request.query_params)
    if run:  # a visit creates nothing, so this report is shown and not saved
        try:
            return report_page(request, _report(services, chosen))
        except (Invalid, Conflict, TooBusy) as error:
            return _refused(request, services, chosen, error)
    context = page_context(services, chosen, cursor)
    stored = None if source == "file" else _stored_context(services)
    if stored and (source == "stored" or stored["has_applicants"]):
        chosen.guess_outcome(stored["outcomes"])
        return render(request, PAGE, **context, **stored)
    return render(request, PAGE, **context, mapped=NO_FILE, outcomes=[], opened=None)


@router.post("/backtests", dependencies=needs("backtest"))
def run_on_stored(
    request: Request, services: TheServices, requester: TheRequester, form: TheForm, text: TheDraft
) -> Response:
    chosen = Choices(form)
    try:
        if _UNSAVED in (chosen.policy, chosen.against):
            saved = DRAFT + save_draft(services, requester, text)
            chosen = Choices(
                {**form, **{side: saved for side in ("policy", "against") if form.get(side) == _UNSAVED}}
            )
        report = _report(services, chosen, will_be_saved=True)
    except (Invalid, Conflict, TooBusy) as error:
        return _refused(request, services, chosen, error)
    return redirect(request, f"/console/backtests/{save_report(services, requester, report)}")


def _report(services: Services, chosen: Choices, will_be_saved: bool = False) -> Report:
    status = next((each for each in STATUSES if each == chosen.status), None)
    if chosen.status and not status:
        detail = "Choose the status from the list."
        raise Invalid("invalid_request", detail, [FieldError("/status", detail)])
    rule = chosen.rule(outcome_columns(services)) if chosen.outcome else None
    if will_be_saved:  # an address from before there were marks still shows its report
        check_marks(rule)
    return report_on_stored(services, chosen.trial(services)._replace(rule=rule), status)


def _stored_context(services: Services) -> Json:
    outcomes = outcome_columns(services)
    statuses = [(status, status.capitalize()) for status in STATUSES]
    return {"mapped": None, "outcomes": outcomes, "statuses": statuses, "has_applicants": bool(outcomes)}


def _refused(request: Request, services: Services, chosen: Choices, error: LoandeskError) -> Response:
    return render_refusal(request, PAGE, error, **page_context(services, chosen), **_stored_context(services))
