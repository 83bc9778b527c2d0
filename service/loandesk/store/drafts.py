"""Saved drafts of policies. A draft never changes."""

from sqlalchemy import Connection, func, insert, select

from loandesk.domain.errors import NotFound
from loandesk.domain.policy.versions import Draft, ListedDraft
from loandesk.domain.values import Json
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import policies, policy_drafts

_PUBLISHED_AS = (
    select(func.min(policies.c.version))
    .where(policies.c.version >= policy_drafts.c.based_on, policies.c.text == policy_drafts.c.text)
    .scalar_subquery()
)
_LISTED = select(*columns_of(ListedDraft, policy_drafts, published_as=_PUBLISHED_AS))


def add(conn: Connection, row: Json) -> None:
    conn.execute(insert(policy_drafts), row)


def twin_of(conn: Connection, text: str, based_on: int, saved_by: str) -> str | None:
    """The id of a draft that is the same in all but its time."""
    c = policy_drafts.c
    query = select(c.id).where(c.based_on == based_on, c.saved_by == saved_by, c.text == text)
    found: str | None = conn.scalar(query)
    return found


def require(conn: Connection, draft_id: str) -> Draft:
    query = _LISTED.add_columns(policy_drafts.c.text).where(policy_drafts.c.id == draft_id)
    row = conn.execute(query).first() if draft_id.isalnum() else None
    if row is None:
        raise NotFound("draft_not_found", "There is no draft at this address.")
    return Draft(ListedDraft._make(row[:-1]), row.text)


def before(conn: Connection, cursor: str | None, limit: int) -> list[ListedDraft]:
    """Newest first."""
    query = _LISTED.where(policy_drafts.c.id < cursor) if cursor else _LISTED
    return all_rows(ListedDraft, conn.execute(query.order_by(policy_drafts.c.id.desc()).limit(limit)))
