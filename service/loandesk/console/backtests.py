"""Trying a policy on the stored applicants."""

from typing import Annotated, get_args
from urllib.parse import urlencode

from fastapi import Form, Query, Request, Response
from pydantic import ValidationError

from loandesk.console.access import console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.console.policies import TheDraft
from loandesk.domain.application.stored_record import Status
from loandesk.domain.errors import Conflict, Invalid, TooBusy
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.domain.policy.backtest_request import ACTIVE, NewBacktest
from loandesk.domain.values import Frozen, Json
from loandesk.services import Services
from loandesk.usecases.backtests import backtest_stored
from loandesk.usecases.policies import list_policies
from loandesk.web.problems import invalid_fields
from loandesk.web.state import TheServices

router = console_router()
_PAGE = "backtests/page.html"
_DRAFT = "draft"
_Field = Annotated[str, Form(max_length=100)]
_Parameter = Annotated[str, Query(max_length=100)]


class _Choices(Frozen):
    """The form, as it was filled in."""

    policy: str = ACTIVE
    against: str = ""
    status: str = ""
    outcome: str = ""
    draft: str = ""

    def request(self) -> NewBacktest:
        given = {"policy": self._policy(self.policy), "against": self._policy(self.against)}
        given |= {"status": self.status, "outcome": self.outcome.strip()}
        try:
            return NewBacktest.model_validate({name: value or None for name, value in given.items()})
        except ValidationError as error:
            raise invalid_fields(error.errors()) from None

    def _policy(self, choice: str) -> int | str:
        return self.draft if choice == _DRAFT else int(choice) if choice.isdecimal() else choice


@router.get("/backtests", dependencies=needs("backtest"))
def page(
    request: Request,
    services: TheServices,
    policy: _Parameter = ACTIVE,
    against: _Parameter = "",
    status: _Parameter = "",
    outcome: _Parameter = "",
    run: bool = False,
) -> Response:
    chosen = _Choices(policy=policy, against=against, status=status, outcome=outcome)
    if run:
        return _report(request, services, chosen)
    return render(request, _PAGE, **_form(services, chosen), report=None)


@router.post("/backtests", dependencies=needs("backtest"))
def run_form(
    request: Request,
    services: TheServices,
    draft: TheDraft,
    policy: _Field = ACTIVE,
    against: _Field = "",
    status: _Field = "",
    outcome: _Field = "",
) -> Response:
    chosen = _Choices(policy=policy, against=against, status=status, outcome=outcome, draft=draft)
    if draft:
        return _report(request, services, chosen)
    # With no draft, the report has an address of its own.
    query = urlencode(chosen.model_dump(exclude_defaults=True) | {"run": "true"})
    return redirect(request, f"/console/backtests?{query}")


def _report(request: Request, services: Services, chosen: _Choices) -> Response:
    try:
        report = backtest_stored(services, chosen.request())
    except (Invalid, Conflict, TooBusy) as error:
        return render_refusal(request, _PAGE, error, **_form(services, chosen), report=None)
    return render(request, _PAGE, **_form(services, chosen), report=report)


def _form(services: Services, chosen: _Choices) -> Json:
    options = {_DRAFT: "Your draft"} if chosen.draft else {}
    for stored in list_policies(services, None, DEFAULT_LIMIT).items:
        number = f"Version {stored.version}{' (active)' if stored.active else ''}"
        options[ACTIVE if stored.active else str(stored.version)] = f"{number}: {stored.name}"
    for older in filter(str.isdecimal, (chosen.policy, chosen.against)):
        options.setdefault(older, f"Version {older}")
    statuses = [(status, status.capitalize()) for status in get_args(Status)]
    return {"chosen": chosen, "options": options, "statuses": statuses}
