"""What a check of the whole database asks. It trusts no stored value to have its column's type."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import Boolean, ColumnElement, Connection, Select, exc, exists, func, or_, select, union

from loandesk.domain.audit.access import SUBJECT
from loandesk.store.cases import CaseRow
from loandesk.store.database import is_postgres
from loandesk.store.jobs import JOB_COLUMNS, JobRow
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import (
    api_keys,
    applicants,
    case_words,
    cases,
    decisions,
    documents,
    history,
    intakes,
    jobs,
    model_calls,
    steps,
)

_NAMING_JOBS = (
    steps.c.job_id,
    model_calls.c.job_id,
    decisions.c.review_id,
    applicants.c.latest_review_id,
    documents.c.id,
)


class Unreadable(Exception):
    """A stored value is not of its column's type."""


@contextmanager
def reading_anything() -> Iterator[None]:
    """Inside a transaction, turns such a value into Unreadable. An outage stays what it is."""
    try:
        yield
    except (ValueError, TypeError, ArithmeticError, exc.DataError):
        raise Unreadable from None
    except exc.OperationalError as error:
        if "Could not decode" in str(error.orig):  # SQLite stores any bytes as text
            raise Unreadable from None
        raise


def job_ids(conn: Connection, after: str | None, limit: int) -> list[str]:
    return _ids(conn, jobs.c.id, after, limit)


def applicant_ids(conn: Connection, after: str | None, limit: int) -> list[str]:
    return _ids(conn, applicants.c.id, after, limit)


def _ids(conn: Connection, id_: ColumnElement[str], after: str | None, limit: int) -> list[str]:
    query = select(id_).order_by(id_).limit(limit)
    return list(conn.scalars(query if after is None else query.where(id_ > after)))


def jobs_of(conn: Connection, applicant_ids: Collection[str]) -> list[JobRow]:
    return all_rows(JobRow, conn.execute(select(*JOB_COLUMNS).where(jobs.c.applicant_id.in_(applicant_ids))))


def cases_of(conn: Connection, applicant_ids: Collection[str]) -> dict[str, CaseRow]:
    found = conn.execute(select(*columns_of(CaseRow, cases)).where(cases.c.id.in_(applicant_ids)))
    return {row.id: row for row in all_rows(CaseRow, found)}


def key_names(conn: Connection, ids: Collection[str]) -> dict[str, str]:
    found = conn.execute(select(api_keys.c.id, api_keys.c.name).where(api_keys.c.id.in_(ids)))
    return {row.id: row.name for row in found}


def intakes_among(conn: Connection, ids: Collection[str]) -> set[str]:
    return set(conn.scalars(select(intakes.c.id).where(intakes.c.id.in_(ids))))


def lost_jobs(conn: Connection) -> list[str]:
    """The ids that rows name and no job has."""
    return _sorted(conn, *(_absent(id_, jobs.c.id) for id_ in _NAMING_JOBS))


def lost_applicants(conn: Connection) -> list[str]:
    """The ids that a history or another row names and no applicant has."""
    with_history = _absent(history.c.subject, applicants.c.id).where(history.c.subject != SUBJECT)
    named = (_absent(id_, applicants.c.id) for id_ in (cases.c.id, jobs.c.applicant_id))
    return _sorted(conn, with_history, *named)


def with_wrong_words(conn: Connection) -> list[str]:
    """Those whose search words aren't the ones that their case lists. No index has words by applicant."""
    word, listed = case_words.c.word, cases.c.words + " "
    is_listed = exists().where(
        cases.c.id == case_words.c.applicant_id, func.replace(listed, " " + word + " ", "") != listed
    )
    strays = select(case_words.c.applicant_id).where(or_(~is_listed, word.contains(" ")))
    counted = (
        select(case_words.c.applicant_id, func.count().label("words"))
        .group_by(case_words.c.applicant_id)
        .subquery()
    )
    spaces = func.length(cases.c.words) - func.length(func.replace(cases.c.words, " ", ""))
    miscounted = (
        select(cases.c.id)
        .outerjoin(counted, counted.c.applicant_id == cases.c.id)
        .where(func.coalesce(counted.c.words, 0) != spaces)
    )
    return _sorted(conn, strays, miscounted)


def with_odd_flags(conn: Connection) -> list[str]:
    """SQLite can hold a flag such as 2, which Python reads as true and a filter does not."""
    flagged = ((jobs, jobs.c.id), (decisions, decisions.c.review_id), (applicants, applicants.c.id))
    odd = [
        select(id_).where(column.not_in((True, False)))
        for table, id_ in flagged
        for column in table.c
        if isinstance(column.type, Boolean)
    ]
    return [] if is_postgres(conn) else _sorted(conn, *odd)


def _absent(named: ColumnElement[str], id_: ColumnElement[str]) -> Select[str]:
    return select(named).where(named.is_not(None), ~exists().where(id_ == named))


def _sorted(conn: Connection, *queries: Select[str]) -> list[str]:
    return sorted(conn.scalars(union(*queries)), key=str)
