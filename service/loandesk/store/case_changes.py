"""The only code that changes a record or a standing. So each change is in its history, and in the queue."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, update
from sqlalchemy.dialects import postgresql

from loandesk.domain.audit.chain import GENESIS, Head, SealedStep, seal
from loandesk.domain.cases.history import Happening, fingerprint, standing_text
from loandesk.domain.cases.standing import Standing
from loandesk.domain.events import CaseChanged
from loandesk.domain.values import Json, rfc3339
from loandesk.store import cases, history
from loandesk.store.applicants import ApplicantRow
from loandesk.store.database import is_postgres, upsert
from loandesk.store.prepared import Prepared
from loandesk.store.tables import applicants

_UPDATE = Prepared(update(applicants).where(applicants.c.id == bindparam("applicant_id")))
_INSERT_ON_POSTGRES = Prepared(
    postgresql.insert(applicants).on_conflict_do_nothing().returning(applicants.c.id)
)
_FROM_THE_STANDING = ("status", "latest_review_id", "standing", "history_count", "history_head")
_ARRIVALS_A_MICROSECOND = 2048  # more than a batch of an import, whose rows share one time


class CaseChange(NamedTuple):
    row: ApplicantRow  # as it was locked
    happening: Happening
    standing: Standing  # afterwards
    columns: Mapping[str, Any] = MappingProxyType({})  # any others that change, the same in a whole batch


def arrival_number(at: datetime, place: int) -> int:
    return round(at.timestamp() * 1_000_000) * _ARRIVALS_A_MICROSECOND + place % _ARRIVALS_A_MICROSECOND


def add_new(
    conn: Connection,
    records: Mapping[str, Json],
    stored: Happening,
    days_allowed: int,
    self_reported: bool = False,
) -> list[CaseChanged]:
    """`records` has each id's `record_columns`. An id that is taken is left as it is, and gives no event."""
    made: dict[str, tuple[ApplicantRow, SealedStep, Standing]] = {}
    for place, (id_, columns) in enumerate(records.items()):
        blank = ApplicantRow(
            id=id_,
            **columns,
            status="intake",
            self_reported=self_reported,
            latest_review_id=None,
            created_at=stored.at,
            updated_at=stored.at,
            updated_by=stored.by,
            assumed_currency=None,
            self_report=None,
            standing_text="",
            history_count=0,
            history_head=GENESIS,
        )
        standing = Standing(
            number=arrival_number(stored.at, place),
            record_hash=blank.record_hash,
            days_allowed=days_allowed,
            changed_at=stored.at,
        )
        made[id_] = (*_sealed(CaseChange(blank, stored, standing)), standing)
    created = _insert(conn, [_columns(made[id_][0]) for id_ in sorted(made)])
    history.append(conn, [made[id_][1] for id_ in created])
    listed = [cases.case_of(made[id_][0], made[id_][2]) for id_ in created]
    cases.keep(conn, [(None, case) for case in listed])
    return [CaseChanged(case.id, stored, 1, None, case.groups) for case in listed]


def apply(conn: Connection, changes: Sequence[CaseChange]) -> list[CaseChanged]:
    """At most one for each applicant. Lock it again before its next change."""
    if not changes:
        return []
    updates, entries, listed = [], [], []
    for change in changes:
        row, entry = _sealed(change)
        columns = _columns(row)
        updates.append(
            {name: columns[name] for name in (*_FROM_THE_STANDING, *change.columns)}
            | {"applicant_id": row.id}
        )
        entries.append(entry)
        before = cases.case_of(change.row, change.row.standing) if change.row.history_count else None
        listed.append((before, cases.case_of(row, change.standing)))
    _UPDATE.send(conn, *updates)
    history.append(conn, entries)
    cases.keep(conn, listed)
    return [
        CaseChanged(now.id, change.happening, entry.seq, before and before.groups, now.groups)
        for change, entry, (before, now) in zip(changes, entries, listed, strict=True)
    ]


def _sealed(change: CaseChange) -> tuple[ApplicantRow, SealedStep]:
    row, (kind, by, at, details), standing = change.row, change.happening, change.standing
    found = fingerprint(row.status, row.latest_review_id, row.record, row.standing_text)
    text = standing_text(standing)
    entry = seal(
        Head(row.id, row.history_count, row.history_head),
        {"agent": kind, "by": by, "at": rfc3339(at)},
        {"details": details, "standing": text, "found": found if row.history_count else None},
    )
    changed = row._replace(
        **change.columns,
        status=standing.status,
        latest_review_id=standing.review_id,
        standing_text=text,
        history_count=entry.seq,
        history_head=entry.hash,
    )
    return changed, entry


def _columns(row: ApplicantRow) -> Json:
    columns = row._asdict()
    columns["standing"] = columns.pop("standing_text")
    return columns


def _insert(conn: Connection, rows: Sequence[Json]) -> list[str]:
    """Gives the ids that were new."""
    if not rows:
        return []
    if is_postgres(conn):
        return [id_ for (id_,) in _INSERT_ON_POSTGRES.rows(conn, *rows)]
    statement = upsert(conn, applicants).on_conflict_do_nothing()
    if conn.dialect.insert_returning:  # SQLite before 3.35 can't
        return list(conn.scalars(statement.returning(applicants.c.id), rows))
    return [row["id"] for row in rows if conn.execute(statement, row).rowcount]
