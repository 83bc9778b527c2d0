"""Renders pages, and moves between them."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote, unquote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from loandesk.console import cookies
from loandesk.console.allowed_actions import actions_for
from loandesk.console.document_lines import document_address
from loandesk.console.documents_view import document_state
from loandesk.console.field_choices import field_title
from loandesk.console.filters import FILTERS
from loandesk.console.map_offers import offers_in
from loandesk.console.marking import with_figures_marked, with_sentences_marked
from loandesk.domain.access.roles import Permission
from loandesk.domain.documents.limits import MAX_DOCUMENT_MB
from loandesk.domain.documents.reading import KIND_LABELS
from loandesk.domain.errors import Invalid, LoandeskError, TryLater
from loandesk.domain.ids import new_id
from loandesk.domain.values import escape_unstorable
from loandesk.web.prefix import page_under
from loandesk.web.problems import CODE_IN_SCOPE, status_of
from loandesk.web.state import prefix_of
from loandesk.web.uploads import MAX_UPLOAD_BYTES


class Section(NamedTuple):
    title: str
    path: str
    icon: str
    permission: Permission


SECTIONS = (
    Section("Dashboard", "/console", "grid", "read"),
    Section("New applicant", "/console/new-applicant", "plus", "write"),
    Section("Decisions", "/console/decisions", "check", "read"),
    Section("Intakes", "/console/intakes", "link", "read"),
    Section("Import", "/console/import", "upload", "write"),
    Section("Policies", "/console/policies", "book", "read_policies"),
    Section("Backtests", "/console/backtests", "chart", "backtest"),
    Section("Coach", "/console/coach", "chat", "chat"),
    Section("Keys", "/console/keys", "key", "read_keys"),
    Section("Webhooks", "/console/webhooks", "send", "manage_webhooks"),
    Section("Access log", "/console/access-log", "shield", "read_keys"),
)
_TOKENS = Markup('<input type="hidden" name="csrf" value="{}"><input type="hidden" name="once" value="{}">')
_NOTICE_LIFETIME_S = 60

_templates = Environment(
    loader=PackageLoader("loandesk.console"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= FILTERS
_templates.filters |= {cut.__name__: cut for cut in (with_figures_marked, with_sentences_marked)}
_templates.filters |= {"field_title": field_title, "offers_in": offers_in, "document_state": document_state}
_templates.globals |= {"actions_for": actions_for, "max_upload_bytes": MAX_UPLOAD_BYTES}
_templates.globals |= {"document_address": document_address, "kind_labels": KIND_LABELS}
_templates.globals |= {"max_document_mb": MAX_DOCUMENT_MB}
_templates.globals["ui"] = _templates.get_template("ui.html").module


def render(request: Request, template: str, status: int = 200, /, **context: object) -> Response:
    me = getattr(request.state, "caller", None)
    csrf = cookies.csrf_token(cookies.session_secret(request))
    # A part that a script fetches must leave the notice for the next whole page.
    notice = "" if is_from_script(request) else unquote(request.cookies.get(cookies.NOTICE, ""))
    shared: dict[str, object] = {
        "me": me,
        "path": request.url.path,
        "answers_a_form": request.method == "POST",
        "sections": [section for section in SECTIONS if me and me.may(section.permission)],
        "csrf": csrf,
        "form_tokens": lambda: _TOKENS.format(csrf, new_id()),
        "notice": notice,
        "error": None,
        "errors": {},
    }
    page = _templates.get_template(template).render(shared | context)
    response = HTMLResponse(page_under(prefix_of(request), escape_unstorable(page)), status)
    if notice:
        cookies.set_cookie(request, response, cookies.NOTICE, "", 0)
    return response


def render_refusal(request: Request, template: str, error: LoandeskError, /, **context: object) -> Response:
    """The form again, with `error`, and with `errors` by the name of the field."""
    fields = reversed(error.errors) if isinstance(error, Invalid) else ()
    errors = {pointer.lstrip("/").partition("/")[0]: detail for pointer, detail in fields}
    status, request.scope[CODE_IN_SCOPE] = status_of(error), error.code
    shown: Mapping[str, object] = {
        "error": error,
        "errors": errors,
        "status_phrase": HTTPStatus(status).phrase,
    }
    response = render(request, template, status, **{**shown, **context})
    if isinstance(error, TryLater):
        response.headers["Retry-After"] = str(error.retry_after_s)
    return response


def redirect(request: Request, path: str, notice: str | None = None) -> Response:
    """The next page shows the notice once."""
    response = RedirectResponse(path, 303)
    if notice:
        cookies.set_cookie(request, response, cookies.NOTICE, quote(notice[:300]), _NOTICE_LIFETIME_S)
    return response


def is_from_script(request: Request) -> bool:
    accepted = request.headers.get("accept", "")
    return cookies.CSRF_HEADER in request.headers or accepted.startswith("text/event-stream")
