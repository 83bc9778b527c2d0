"""Writing and reading the access log."""

from pydantic_core import to_jsonable_python
from sqlalchemy import Connection

from loandesk.domain.access.roles import Caller
from loandesk.domain.audit.access import AccessEntry, AccessFilter, Action
from loandesk.domain.audit.chain import seal
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import Json, now, rfc3339
from loandesk.services import Services
from loandesk.store import access_log, history


def log_access(services: Services, caller: Caller, action: Action, details: Json) -> None:
    """Call it before any data leaves. No entry is ever erased, so give no search text or personal data."""
    with services.db.write() as conn:
        log_access_in(conn, caller, action, details)


def log_access_in(conn: Connection, caller: Caller, action: Action, details: Json) -> None:
    """Call it late in the transaction, since other entries wait for the commit. Nulls are left out."""
    head = access_log.lock_head(conn)
    header = {"agent": action, "at": rfc3339(now()), "by": caller.name, "key_id": caller.id}
    given = {name: value for name, value in details.items() if value is not None}
    history.append(conn, [seal(head, header, {"details": to_jsonable_python(given)})])


def list_access(
    services: Services, wanted: AccessFilter, cursor: str | None, limit: int
) -> Page[AccessEntry]:
    """Newest first."""
    with services.db.read() as conn:
        found = access_log.find(conn, wanted, int(cursor) if cursor else None, limit + 1)
    return page_of([AccessEntry.opened(entry) for entry in found], limit, lambda entry: str(entry.seq))
