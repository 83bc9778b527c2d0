"""The access log's chain, which is kept among the histories."""

from typing import get_args

from sqlalchemy import ColumnElement, Connection, and_, func, or_, select

from loandesk.domain.audit.access import SUBJECT, AccessFilter, Action
from loandesk.domain.audit.chain import Head, SealedStep
from loandesk.domain.values import rfc3339
from loandesk.store.database import is_postgres
from loandesk.store.tables import history

_LOCK = 7_005
_ENTRIES = select(history).where(history.c.subject == SUBJECT)
_NEWEST_FIRST = _ENTRIES.order_by(history.c.seq.desc())
_TIME_LENGTH = len("2026-01-31T00:00:00.000000Z")


def lock_head(conn: Connection) -> Head:
    """Whoever asks next waits for this transaction. SQLite's writers already take turns."""
    if is_postgres(conn):
        conn.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    newest = conn.execute(_NEWEST_FIRST.limit(1)).first()
    return Head(SUBJECT, newest.seq, newest.hash) if newest else Head(SUBJECT)


def after(conn: Connection, seq: int | None, limit: int) -> list[SealedStep]:
    query = _ENTRIES if seq is None else _ENTRIES.where(history.c.seq > seq)
    return [SealedStep(*row) for row in conn.execute(query.order_by(history.c.seq).limit(limit))]


def find(conn: Connection, wanted: AccessFilter, before: int | None, limit: int) -> list[SealedStep]:
    """Newest first."""
    actions = [wanted.action] if wanted.action else get_args(Action)
    query = _NEWEST_FIRST.where(or_(*(_matching(action, wanted) for action in actions))).limit(limit)
    query = query if before is None else query.where(history.c.seq < before)
    return [SealedStep(*row) for row in conn.execute(query)]


def _matching(action: Action, wanted: AccessFilter) -> ColumnElement[bool]:
    """A header's fields are sorted, so it begins with the action and the time. No copy can disagree."""
    start = f'{{"agent":"{action}","at":"'
    at = func.substr(history.c.header, len(start) + 1, _TIME_LENGTH)
    return and_(
        history.c.header.startswith(start, autoescape=True),
        *([at >= rfc3339(wanted.since)] if wanted.since else []),
        *([at < rfc3339(wanted.until)] if wanted.until else []),
    )
