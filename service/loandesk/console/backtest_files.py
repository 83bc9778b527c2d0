"""Trying a policy on a file. The browser sends it again after each choice, and nothing of it is kept."""

from dataclasses import replace
from functools import partial

from fastapi import Request, Response, UploadFile
from starlette.datastructures import FormData

from loandesk.console.access import TheForm, TheRequester, console_router, needs
from loandesk.console.backtest_form import PAGE, Choices, check_marks, page_context
from loandesk.console.backtest_warnings import for_a_report
from loandesk.console.file_form import MappedUpload, answer, map_file, open_file, remember
from loandesk.console.pages import redirect
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.backtest.outcomes import OutcomeColumn, can_be_an_outcome
from loandesk.domain.errors import Invalid, LoandeskError, TooBusy, TooLarge
from loandesk.domain.values import Json
from loandesk.importing.applicants import ApplicantFile
from loandesk.services import Services
from loandesk.usecases.backtest_reports import OpenedFile, Trial, check_rows, report_on_file
from loandesk.usecases.backtest_rows import look_over, rejected_rows_csv
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.saved_backtests import save_report
from loandesk.web.downloads import csv_download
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
    if trial:
        mapped = replace(mapped, loan_types=trial.shared_loan_types)
    counts = _outcome_counts(mapped)
    outcomes = [OutcomeColumn(label, tuple(values)) for label, values in counts.items()]
    if not runs and (form.get("outcomes_for") != mapped.headers_hash or chosen.outcome):
        chosen.guess_outcome(outcomes)
    looked: Json = {"opened": None}
    try:
        if trial and not mapped.error:
            trial = trial._replace(rule=chosen.rule(outcomes))
            opened = open_file(file, mapped, trial.policies, [trial.rule.column] if trial.rule else [])
            check_rows(opened)
            if "rejected_rows" in form:
                return csv_download("rejected-rows", rejected_rows_csv(opened))
            try:
                if runs:
                    report_id = _run(services, requester, trial, mapped, opened, counts)
                    remember(services, requester.caller, file, mapped)
                    return redirect(request, f"/console/backtests/{report_id}")
            except (Invalid, TooBusy) as refusal:
                error = refusal  # the button stays, since changing a mark brings no new preview
            read = look_over(opened)
            looked = {"opened": opened, "gaps": read.gaps(trial.chosen), "rejected": read.rejections.report()}
    except (Invalid, TooLarge) as refusal:
        error = refusal
    context = page_context(services, chosen) | {"mapped": mapped, "outcomes": outcomes} | looked
    return answer(request, PAGE, error or mapped.error, **context)


def _run(
    services: Services,
    requester: Requester,
    trial: Trial,
    mapped: MappedUpload,
    opened: ApplicantFile,
    counts: dict[str, dict[str, int]],
) -> str:
    """Gives the saved report's id."""
    check_marks(trial.rule)
    outcomes = counts[trial.rule.column] if trial.rule else {}
    warnings = [for_a_report(each) for each in opened.report.warnings]
    whole = OpenedFile(mapped.name, opened, mapped.text, outcomes, warnings)
    return save_report(services, requester, report_on_file(trial, whole))


def _outcome_counts(mapped: MappedUpload) -> dict[str, dict[str, int]]:
    """The columns that may be an outcome, with how often each of their values occurs."""
    found = {}
    for column in mapped.outline.columns if mapped.outline else ():
        values = {value: count for value, count in (column.values or {}).items() if not means_no_value(value)}
        is_free = column.field is None or column.field.startswith(ATTRIBUTE_PREFIX)
        if is_free and can_be_an_outcome(column.label, values, sum(values.values())):
            found[column.label] = values
    return found
