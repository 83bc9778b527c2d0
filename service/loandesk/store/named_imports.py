"""Each import that stored rows, and which applicant each of its rows became."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, not_, select, update

from loandesk.domain.cases.standing import Stage
from loandesk.store.database import upsert
from loandesk.store.rows import all_rows, columns_of, first_row
from loandesk.store.tables import applicants, cases, imported_rows, jobs, named_imports

Effect = Literal["created", "updated", "unchanged"]


class ImportRow(NamedTuple):
    id: str
    name: str
    made_by: str
    made_at: datetime
    column_map: str  # YAML
    report: str | None = None  # JSON, once it has read the whole file
    undone_by: str | None = None
    undone_at: datetime | None = None


class ImportedRow(NamedTuple):
    import_id: str
    source_row: int
    applicant_id: str
    saved: Effect
    seq: int  # the newest entry of the applicant's history, once the row was stored
    undone: bool = False


_IMPORTS = select(*columns_of(ImportRow, named_imports))
_ROWS = select(*columns_of(ImportedRow, imported_rows))
_STANDS = not_(imported_rows.c.undone)
_MARK_UNDONE = (
    update(imported_rows)
    .where(imported_rows.c.import_id == bindparam("of"), imported_rows.c.source_row == bindparam("row"))
    .values(undone=True)
)


def add(conn: Connection, row: ImportRow) -> None:
    """A repeat under one Idempotency-Key has the same id, and adds nothing."""
    conn.execute(upsert(conn, named_imports).on_conflict_do_nothing(), row._asdict())


def add_rows(conn: Connection, rows: Sequence[ImportedRow]) -> None:
    if rows:
        conn.execute(upsert(conn, imported_rows).on_conflict_do_nothing(), [row._asdict() for row in rows])


def finish(conn: Connection, import_id: str, report: str) -> None:
    unfinished = (named_imports.c.id == import_id, named_imports.c.report.is_(None))
    conn.execute(update(named_imports).where(*unfinished).values(report=report))


def mark_undone(conn: Connection, import_id: str, by: str, at: datetime) -> None:
    standing = (named_imports.c.id == import_id, named_imports.c.undone_at.is_(None))
    conn.execute(update(named_imports).where(*standing).values(undone_by=by, undone_at=at))


def mark_rows_undone(conn: Connection, rows: Sequence[ImportedRow]) -> None:
    if rows:
        conn.execute(_MARK_UNDONE, [{"of": row.import_id, "row": row.source_row} for row in rows])


def get(conn: Connection, import_id: str) -> ImportRow | None:
    return first_row(ImportRow, conn.execute(_IMPORTS.where(named_imports.c.id == import_id)))


def newest(conn: Connection, before: str | None, limit: int) -> list[ImportRow]:
    query = _IMPORTS.order_by(named_imports.c.id.desc()).limit(limit)
    return all_rows(ImportRow, conn.execute(query.where(named_imports.c.id < before) if before else query))


def newest_named(conn: Connection, name: str, other_than: str | None) -> ImportRow | None:
    """Of those that haven't been undone."""
    query = _IMPORTS.where(
        named_imports.c.name == name,
        named_imports.c.id != (other_than or ""),
        named_imports.c.undone_at.is_(None),
    )
    return first_row(ImportRow, conn.execute(query.order_by(named_imports.c.id.desc()).limit(1)))


def undone_among(conn: Connection, import_ids: Collection[str]) -> set[str]:
    undone = (named_imports.c.id.in_(import_ids), named_imports.c.undone_at.is_not(None))
    return set(conn.scalars(select(named_imports.c.id).where(*undone)))


def rows_after(conn: Connection, import_id: str, source_row: int, limit: int) -> list[ImportedRow]:
    query = _ROWS.where(imported_rows.c.import_id == import_id, imported_rows.c.source_row > source_row)
    return all_rows(ImportedRow, conn.execute(query.order_by(imported_rows.c.source_row).limit(limit)))


def standing_rows_of(conn: Connection, applicant_ids: Collection[str]) -> list[ImportedRow]:
    """In every import, oldest first."""
    query = _ROWS.where(imported_rows.c.applicant_id.in_(applicant_ids), _STANDS)
    return all_rows(ImportedRow, conn.execute(query.order_by(imported_rows.c.seq, imported_rows.c.import_id)))


def overlap(conn: Connection, applicant_ids: Collection[str]) -> dict[str, int]:
    """How many of these applicants each import holds."""
    query = select(imported_rows.c.import_id, func.count()).where(
        imported_rows.c.applicant_id.in_(applicant_ids), _STANDS
    )
    return {row[0]: row[1] for row in conn.execute(query.group_by(imported_rows.c.import_id))}


def standing_count(conn: Connection, import_id: str) -> int:
    return conn.scalar(select(func.count()).where(imported_rows.c.import_id == import_id, _STANDS)) or 0


def stages(conn: Connection, import_id: str) -> list[tuple[Stage, str | None, int]]:
    """How many of its applicants have each stage and status of their newest review."""
    groups = (cases.c.stage, jobs.c.status)
    joined = (
        imported_rows.join(cases, cases.c.id == imported_rows.c.applicant_id)
        .join(applicants, applicants.c.id == cases.c.id)
        .outerjoin(jobs, jobs.c.id == applicants.c.latest_review_id)
    )
    query = select(*groups, func.count()).select_from(joined).where(imported_rows.c.import_id == import_id)
    return [(stage, status, count) for stage, status, count in conn.execute(query.group_by(*groups))]
