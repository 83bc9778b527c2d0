"""Reading, comparing, checking and publishing policies."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Form, Request, Response, UploadFile

from loandesk.console.access import TheRequester, console_router, needs
from loandesk.console.pages import redirect, render, render_refusal
from loandesk.domain.checking.report import Report, report_on
from loandesk.domain.errors import Conflict, Invalid
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.domain.policy.versions import EXAMPLES, Example, changed_lines, example_text, lines_of
from loandesk.domain.values import Json
from loandesk.domain.yaml_file import MAX_YAML_BYTES, decode_text
from loandesk.services import Services
from loandesk.usecases import policies
from loandesk.usecases.policies import Publication
from loandesk.web.state import TheServices

router = console_router()
_DRAFT = "policies/draft.html"
_report_on_published = lru_cache(maxsize=16)(report_on)  # it runs all of a policy's tests


def _draft_text(text: Annotated[str, Form()] = "", file: UploadFile | None = None) -> str:
    if file and file.filename:
        return decode_text(file.file.read(MAX_YAML_BYTES + 4))
    return text.replace("\r\n", "\n")  # the browser's line ends, not the author's


TheDraft = Annotated[str, Depends(_draft_text)]


@router.get("/policies", dependencies=needs("read_policies"))
def versions(request: Request, services: TheServices, cursor: str | None = None) -> Response:
    active = policies.get_policy(services)
    return render(
        request,
        "policies/list.html",
        page=policies.list_policies(services, cursor, DEFAULT_LIMIT),
        active=active,
        policy=services.policy(active.version),
    )


@router.get("/policies/draft", dependencies=needs("read_policies"))
def new_draft(
    request: Request, services: TheServices, version: int | None = None, example: Example | None = None
) -> Response:
    text = example_text(example) if example else policies.get_policy(services, version).text
    return render(request, _DRAFT, **_draft(services, text, checked=False))


@router.post("/policies/draft", dependencies=needs("read_policies"))
def check_draft(request: Request, services: TheServices, text: TheDraft) -> Response:
    return render(request, _DRAFT, **_draft(services, text))


@router.post("/policies", dependencies=needs("publish_policies"))
def publish(
    request: Request,
    services: TheServices,
    requester: TheRequester,
    text: TheDraft,
    replaces: Annotated[int | None, Form()] = None,
) -> Response:
    try:
        return _published(request, policies.publish(services, requester, text, replaces))
    except (Invalid, Conflict) as error:
        return render_refusal(request, _DRAFT, error, **_draft(services, text))


@router.get("/policies/{version}", dependencies=needs("read_policies"))
def show(request: Request, services: TheServices, version: int, against: int | None = None) -> Response:
    stored = policies.get_policy(services, version)
    return render(
        request,
        "policies/version.html",
        stored=stored,
        report=_report_on_published(stored.text),
        policy=services.policy(version),
        diff=policies.compare(services, version, against),
        newest=policies.get_policy(services).version,
    )


@router.get("/policies/{version}/yaml", dependencies=needs("read_policies"))
def download(services: TheServices, version: int) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="policy-{version}.yaml"'}
    return Response(policies.get_policy(services, version).text, 200, saved_as, "application/yaml")


@router.post("/policies/{version}/restore", dependencies=needs("publish_policies"))
def restore(request: Request, services: TheServices, requester: TheRequester, version: int) -> Response:
    text = policies.get_policy(services, version).text
    return _published(request, policies.publish(services, requester, text))


def _draft(services: Services, text: str, checked: bool = True) -> Json:
    active = policies.get_policy(services)
    report = report_on(text) if checked else Report(None, [])
    problems, is_sound = report.problems, report.policy is not None
    return {
        "text": text,
        "lines": lines_of(text) if problems else [],
        "problems": problems,
        "is_sound": is_sound,
        "report": report,
        "hunks": changed_lines(active.text, text) if is_sound else [],
        "active": active,
        "examples": EXAMPLES,
    }


def _published(request: Request, publication: Publication) -> Response:
    version = publication.policy.version
    return redirect(request, f"/console/policies/{version}", f"{publication.announcement()}.")
