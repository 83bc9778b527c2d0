"""Reading, comparing, drafting and publishing policies."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Form, Query, Request, Response, UploadFile

from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.backtest.request import ACTIVE
from loandesk.domain.checking.report import Report, accept_policy, report_on
from loandesk.domain.errors import Conflict, Invalid
from loandesk.domain.policy.changes import changes_between
from loandesk.domain.policy.versions import EXAMPLES, Example, changed_lines, example_text, lines_of
from loandesk.domain.values import Json
from loandesk.domain.yaml_file import MAX_YAML_BYTES, decode_text
from loandesk.services import Services
from loandesk.usecases import drafts, policies
from loandesk.usecases.backtest_policies import DRAFT
from loandesk.usecases.policies import Publication
from loandesk.usecases.saved_backtests import reports_of_draft
from loandesk.web.downloads import yaml_download
from loandesk.web.state import TheServices, base_url

router = console_router()
_DRAFT, _CONFIRM = "policies/draft.html", "policies/confirm.html"
_LISTED = 20
_Version = Annotated[int | None, Form()]
_Switch = Annotated[bool, Form()]
IdCursor = Annotated[str | None, Query(pattern="^[0-9a-f]{32}$")]
_report_on_published = lru_cache(maxsize=16)(report_on)  # it runs all of a policy's tests


def _draft_text(text: Annotated[str, Form()] = "", file: UploadFile | None = None) -> str:
    if file and file.filename:
        return decode_text(file.file.read(MAX_YAML_BYTES + 4))
    return text.replace("\r\n", "\n")  # the browser's line ends, not the author's


TheDraft = Annotated[str, Depends(_draft_text)]


@router.get("/policies", dependencies=needs("read_policies"))
def versions(
    request: Request, services: TheServices, cursor: str | None = None, drafts_before: IdCursor = None
) -> Response:
    active, page = policies.get_policy(services), policies.list_policies(services, cursor, _LISTED)
    return render(
        request,
        "policies/list.html",
        page=page,
        changes=policies.changes_in(services, [item.version for item in page.items]),
        drafts=drafts.list_drafts(services, drafts_before, _LISTED),
        gone_back_to=policies.gone_back_to(services, page.items),
        active=active,
        problems=_report_on_published(active.text).problems,
        policy=services.policy(active.version),
    )


@router.get("/policies/draft", dependencies=needs("read_policies"))
def new_draft(
    request: Request, services: TheServices, version: int | None = None, example: Example | None = None
) -> Response:
    text = example_text(example) if example else policies.get_policy(services, version).text
    return render(request, _DRAFT, **_draft(services, text, checked=False))


@router.post("/policies/draft", dependencies=needs("read_policies"))
def check_draft(
    request: Request, services: TheServices, text: TheDraft, based_on: _Version = None
) -> Response:
    return render(request, _DRAFT, **_draft(services, text, based_on))


@router.post("/policies/drafts", dependencies=needs("backtest"))
def save_draft(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    text: TheDraft,
    backtest: _Switch = False,
) -> Response:
    try:
        if backtest:
            accept_policy(text)
        draft_id = drafts.save_draft(services, requester, text)
    except Invalid as error:
        return render_refusal(request, _DRAFT, error, **_draft(services, text))
    if backtest:
        address = f"/console/backtests?policy={DRAFT}{draft_id}&against={ACTIVE}"
        return redirect(request, address, "The draft is saved. Choose what to test it on.")
    return redirect(request, f"/console/policies/drafts/{draft_id}", "The draft is saved.")


@router.get("/policies/drafts/{draft_id}", dependencies=needs("read_policies"))
def show_draft(request: Request, services: TheServices, draft_id: str) -> Response:
    about, text = drafts.get_draft(services, draft_id)
    reports = reports_of_draft(services, draft_id, _LISTED)
    saved = {"saved": about, "address": base_url(request) + request.url.path, "reports": reports}
    return render(request, _DRAFT, **_draft(services, text, about.based_on) | saved)


@router.post("/policies", dependencies=needs("publish_policies"))
def publish(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    text: TheDraft,
    replaces: _Version = None,
    based_on: _Version = None,
    confirmed: _Switch = False,
) -> Response:
    try:
        if confirmed:
            return _published(request, policies.publish(services, requester, text, replaces))
        accept_policy(text)
        policies.check_replaces(policies.get_policy(services), replaces)
    except (Invalid, Conflict) as error:
        return render_refusal(request, _DRAFT, error, **_draft(services, text, based_on))
    return render(request, _CONFIRM, **_draft(services, text, based_on), restoring=None)


@router.get("/policies/{version}", dependencies=needs("read_policies"))
def show(request: Request, services: TheServices, version: int, against: int | None = None) -> Response:
    stored, diff = policies.get_policy(services, version), policies.compare(services, version, against)
    return render(
        request,
        "policies/version.html",
        stored=stored,
        report=_report_on_published(stored.text),
        lines=lines_of(stored.text),
        gone_back_to=policies.gone_back_to(services, [stored]).get(version),
        policy=services.policy(version),
        diff=diff,
        changes=changes_between(policies.get_policy(services, diff.against).text, stored.text),
        newest=policies.get_policy(services).version,
    )


@router.get("/policies/{version}/yaml", dependencies=needs("read_policies"))
def download(services: TheServices, version: int) -> Response:
    return yaml_download(f"policy-{version}", policies.get_policy(services, version).text)


@router.post("/policies/{version}/restore", dependencies=needs("publish_policies"))
def restore(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    version: int,
    replaces: _Version = None,
    confirmed: _Switch = False,
) -> Response:
    text = policies.get_policy(services, version).text
    try:
        if confirmed:
            return _published(request, policies.publish(services, requester, text, replaces))
    except (Invalid, Conflict) as error:
        return render_refusal(request, _CONFIRM, error, **_draft(services, text), restoring=version)
    return render(request, _CONFIRM, **_draft(services, text), restoring=version)


def _draft(services: Services, text: str, based_on: int | None = None, checked: bool = True) -> Json:
    """`based_on` is the version that was active when the draft was saved."""
    active = policies.get_policy(services)
    report = report_on(text) if checked else Report(None, [])
    problems, is_sound = report.problems, report.policy is not None
    based_on = based_on and policies.base_of(services, text, based_on)
    base = policies.get_policy(services, based_on) if based_on else active
    return {
        "text": text,
        "lines": lines_of(text) if problems else [],
        "problems": problems,
        "is_sound": is_sound,
        "report": report,
        "hunks": changed_lines(active.text, text) if is_sound else [],
        "changes": changes_between(active.text, text) if is_sound else (),
        "active": active,
        "based_on": based_on,
        "changed_since": None
        if active.text in (base.text, text)
        else changes_between(base.text, active.text),
        "saved": None,
        "examples": EXAMPLES,
    }


def _published(request: Request, publication: Publication) -> Response:
    version = publication.policy.version
    return redirect(request, f"/console/policies/{version}", f"{publication.announcement()}.")
