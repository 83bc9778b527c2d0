"""The what-if form. The review's page holds it too, and a script there swaps in what this page gives."""

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool

from loandesk.console.access import TheCaller, console_router, needs
from loandesk.console.pages import render
from loandesk.console.scenario_form import ScenarioForm
from loandesk.console.scenario_view import view_of
from loandesk.domain.access.roles import Caller
from loandesk.domain.review.scenarios.running import run_scenario
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.services import Services
from loandesk.usecases.scenarios import as_reviewed
from loandesk.web.state import TheServices

router = console_router()
_PATH = "/reviews/{review_id}/scenarios"
_PAGE = "scenarios/page.html"


@router.get(_PATH, dependencies=needs("decide"))
def scenario_page(request: Request, services: TheServices, caller: TheCaller, review_id: str) -> Response:
    form = ScenarioForm(as_reviewed(services, caller, review_id))
    return render(request, _PAGE, review_id=review_id, form=form, view=None, refusal=None)


@router.post(_PATH, dependencies=needs("decide"))
async def run_form(request: Request, services: TheServices, caller: TheCaller, review_id: str) -> Response:
    typed = {name: text for name, text in (await request.form()).items() if isinstance(text, str)}
    return await run_in_threadpool(_outcome_page, request, services, caller, review_id, typed)


def _outcome_page(
    request: Request, services: Services, caller: Caller, review_id: str, typed: dict[str, str]
) -> Response:
    form = ScenarioForm(as_reviewed(services, caller, review_id), typed)
    try:
        view = view_of(run_scenario(form.reviewed, form.scenario()))
    except Impossible as why:
        refusal = {form.input_at_fault(why): why.detail}
        return render(request, _PAGE, 422, review_id=review_id, form=form, view=None, refusal=refusal)
    return render(request, _PAGE, review_id=review_id, form=form, view=view, refusal=None)
