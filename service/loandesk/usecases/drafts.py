"""Saving a draft policy, so that it has an address to hand on."""

from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.ids import new_id
from loandesk.domain.pages import Page, page_of
from loandesk.domain.policy.versions import Draft, ListedDraft
from loandesk.domain.values import escape_unstorable, now
from loandesk.domain.yaml_file import UnreadableYaml, load_yaml, refusal
from loandesk.services import Services
from loandesk.store import drafts, policies
from loandesk.usecases.idempotency import Requester, earlier_resource

_MAX_NAME = 200


def save_draft(services: Services, requester: Requester, text: str) -> str:
    """Gives its id. The check needn't pass, but the text must be YAML with a name to list it by."""
    requester.caller.require("backtest")
    name, author = _name_in(text), requester.caller.name
    with services.db.write() as conn:
        based_on = policies.active(conn).version
        twin = drafts.twin_of(conn, text, based_on, author)
        draft_id = new_id()
        if earlier := twin or earlier_resource(conn, requester, ["draft", text], draft_id):
            return earlier
        row = {"id": draft_id, "name": name, "text": text, "based_on": based_on}
        drafts.add(conn, row | {"saved_by": author, "saved_at": now()})
    return draft_id


def get_draft(services: Services, draft_id: str) -> Draft:
    with services.db.read() as conn:
        return drafts.require(conn, draft_id)


def list_drafts(services: Services, cursor: str | None, limit: int) -> Page[ListedDraft]:
    with services.db.read() as conn:
        return page_of(drafts.before(conn, cursor, limit + 1), limit, lambda draft: draft.id)


def _name_in(text: str) -> str:
    try:
        document = load_yaml(text).value
    except UnreadableYaml as error:
        raise refusal("invalid_policy", error.problems, "/text") from None
    name = document.get("name") if isinstance(document, dict) else None
    if not isinstance(name, str) or not name.strip():
        detail = "Give the policy a `name` before you save it."
        raise Invalid("invalid_policy", detail, [FieldError("/text", detail)])
    return escape_unstorable(name.strip()[:_MAX_NAME])
