"""Trying a policy on a file. The browser sends it again after each choice, and nothing of it is kept."""

from functools import partial

from fastapi import Request, Response, UploadFile
from starlette.datastructures import FormData

from loandesk.console.access import TheForm, TheRequester, console_router, needs
from loandesk.console.backtest_form import PAGE, Choices, page_context
from loandesk.console.file_form import MappedUpload, answer, map_file, open_file, remember
from loandesk.console.pages import redirect
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.backtest.outcomes import OutcomeColumn, can_be_an_outcome
from loandesk.domain.errors import Invalid, LoandeskError, TooBusy, TooLarge
from loandesk.services import Services
from loandesk.usecases.backtest_reports import OpenedFile, Trial, check_rows, report_on_file
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.saved_backtests import save_report
from loandesk.web.state import TheServices
from loandesk.web.uploads import MAX_FORM_BYTES, in_turn

router = console_router(max_body_size=MAX_FORM_BYTES)


@router.post("/backtests/file", dependencies=needs("backtest"))
async def try_file(
    request: Request, services: TheServices, requester: TheRequester, file: UploadFile, form: TheForm
) -> Response:
    return await in_turn(partial(_preview_or_run, request, services, requester, file, form))


def _preview_or_run(
    request: Request, services: Services, requester: Requester, file: UploadFile, form: FormData
) -> Response:
    chosen, runs = Choices(form), "run" in form
    trial: Trial | None = None
    error: LoandeskError | None = None
    try:
        trial = chosen.trial(services)
    except Invalid as faulty:
        error = faulty
    mapped = map_file(services, file, form, trial.policies if trial else [], may_guess=not runs)
    counts, opened = _outcome_counts(mapped), None
    outcomes = [OutcomeColumn(label, tuple(values)) for label, values in counts.items()]
    if not runs and (form.get("outcomes_for") != mapped.headers_hash or chosen.outcome):
        chosen.guess_outcome(outcomes)
    try:
        if trial and not mapped.error:
            trial = trial._replace(rule=chosen.rule(outcomes))
            found = open_file(file, mapped, trial.policies, [trial.rule.column] if trial.rule else [])
            check_rows(found)
            opened = found
            if runs:
                whole = OpenedFile(mapped.name, opened, mapped.text, counts.get(chosen.outcome, {}))
                report_id = save_report(services, requester, report_on_file(trial, whole))
                remember(services, requester.caller, file, mapped)
                return redirect(request, f"/console/backtests/{report_id}")
    except (Invalid, TooLarge, TooBusy) as refusal:
        error = refusal
    context = page_context(services, chosen) | {"mapped": mapped, "outcomes": outcomes, "opened": opened}
    return answer(request, PAGE, error or mapped.error, **context)


def _outcome_counts(mapped: MappedUpload) -> dict[str, dict[str, int]]:
    """The columns that may be an outcome, with how often each of their values occurs."""
    found = {}
    for column in mapped.outline.columns if mapped.outline else ():
        values = {value: count for value, count in (column.values or {}).items() if not means_no_value(value)}
        is_free = column.field is None or column.field.startswith(ATTRIBUTE_PREFIX)
        if is_free and can_be_an_outcome(column.label, values, sum(values.values())):
            found[column.label] = values
    return found
