"""The chains of history. Entries can only be added, and emptied by an erasure: triggers refuse the rest."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, insert, select

from loandesk.domain.audit.chain import SealedStep
from loandesk.store.prepared import Prepared
from loandesk.store.tables import history

_INSERT = Prepared(insert(history))
_COLUMNS = [column.name for column in history.c]


def append(conn: Connection, sealed: Sequence[SealedStep]) -> None:
    """An entry has the form of a step, with its subject in place of a job's id."""
    _INSERT.send(conn, *(dict(zip(_COLUMNS, entry, strict=True)) for entry in sealed))


def of_subjects(conn: Connection, subjects: Collection[str]) -> list[SealedStep]:
    query = select(history).where(history.c.subject.in_(subjects)).order_by(history.c.subject, history.c.seq)
    return [SealedStep(*row) for row in conn.execute(query)]
