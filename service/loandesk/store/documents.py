"""An application's files. What was read from one is in the jobs whose parent it is."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from loandesk.domain.review.verifications import SealedReading
from loandesk.store.jobs import JOB_COLUMNS, JobRow, children
from loandesk.store.prepared import Prepared
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import documents, jobs


class DocumentRow(NamedTuple):
    id: str  # that of its first job
    applicant_id: str
    name: str
    size: int
    sha256: str
    from_applicant: bool
    media_type: str
    added_by: str


_ROWS = select(*columns_of(DocumentRow, documents)).order_by(documents.c.id)
_PARENT = "document:"
_NEWEST_JOB = select(func.max(jobs.c.id)).where(jobs.c.parent_id == _PARENT + documents.c.id)
# Built once, since every review runs it.
_WITH_NEWEST_JOB = Prepared(
    select(documents.c.applicant_id, documents.c.id, documents.c.sha256, _NEWEST_JOB.scalar_subquery())
    .where(documents.c.applicant_id.in_(bindparam("ids", expanding=True)))
    .order_by(documents.c.id)
)


def as_parent(document_id: str) -> str:
    return _PARENT + document_id


def named_by(parent_id: str | None) -> str | None:
    return parent_id.removeprefix(_PARENT) if parent_id and parent_id.startswith(_PARENT) else None


def hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def add(conn: Connection, row: DocumentRow, content: bytes) -> None:
    conn.execute(insert(documents).values(**row._asdict(), content=content))


def get(conn: Connection, document_id: str) -> DocumentRow | None:
    return first_row(DocumentRow, conn.execute(_ROWS.where(documents.c.id == document_id)))


def of_applicants(conn: Connection, applicant_ids: Collection[str]) -> list[DocumentRow]:
    """Oldest first."""
    return all_rows(DocumentRow, conn.execute(_ROWS.where(documents.c.applicant_id.in_(applicant_ids))))


def content_of(conn: Connection, document_id: str) -> bytes:
    content: bytes = conn.execute(
        select(documents.c.content).where(documents.c.id == document_id)
    ).scalar_one()
    return content


def jobs_of(conn: Connection, document_id: str) -> list[JobRow]:
    return children(conn, as_parent(document_id))


def jobs_on(conn: Connection, document_ids: Collection[str]) -> dict[str, list[JobRow]]:
    """By document, oldest first."""
    parents = {as_parent(id_): id_ for id_ in document_ids}
    query = select(*JOB_COLUMNS).where(jobs.c.parent_id.in_(parents)).order_by(jobs.c.id)
    found = defaultdict(list)
    for job in all_rows(JobRow, conn.execute(query)) if parents else ():
        found[parents[str(job.parent_id)]].append(job)
    return found


def sealed_for(conn: Connection, applicant_ids: Collection[str]) -> dict[str, list[SealedReading]]:
    """By applicant, each document with its newest job."""
    found = defaultdict(list)
    for applicant_id, id_, sha256, job_id in _WITH_NEWEST_JOB.rows(conn, {"ids": list(applicant_ids)}):
        found[applicant_id].append(SealedReading(id=id_, sha256=sha256, reading_id=job_id))
    return found


def remove_all(conn: Connection, applicant_id: str) -> None:
    conn.execute(delete(documents).where(documents.c.applicant_id == applicant_id))
