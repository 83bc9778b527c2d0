"""Saved reports of backtests, and what they say of stored applicants."""

import json
from collections.abc import Collection

from sqlalchemy import Connection, insert, select

from loandesk.domain.backtest.figures import Swapped
from loandesk.domain.backtest.saved import Direction, ListedReport, Report, SavedReport
from loandesk.domain.errors import NotFound
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import applicants, backtest_applicants, backtests

_LISTED = select(*columns_of(ListedReport, backtests))


def add(conn: Connection, saved: SavedReport, applicant_ids: Collection[str]) -> None:
    """Of the stored applicants that the report names, only these are kept."""
    about, report = saved
    counts = report if report.file else report.with_swapped({})
    conn.execute(insert(backtests), about._asdict() | {"report": counts.model_dump_json()})
    entries = [
        {
            "backtest_id": about.id,
            "applicant_id": each.name,
            "entry": json.dumps({"format": 1, "direction": direction, "why": each.why}),
        }
        for direction, swap in report.swaps()
        for each in swap.first
        if each.name in applicant_ids
    ]
    if entries:
        conn.execute(insert(backtest_applicants), entries)


def require(conn: Connection, report_id: str) -> SavedReport:
    query = _LISTED.add_columns(backtests.c.report).where(backtests.c.id == report_id)
    row = conn.execute(query).first() if report_id.isalnum() else None
    if row is None:
        raise NotFound("backtest_not_found", "There is no report at this address.")
    report = Report.model_validate_json(row.report)
    whole = report if report.file else report.with_swapped(_swapped(conn, report_id))
    return SavedReport(ListedReport._make(row[:-1]), whole)


def before(conn: Connection, cursor: str | None, limit: int) -> list[ListedReport]:
    """Newest first."""
    query = _LISTED.where(backtests.c.id < cursor) if cursor else _LISTED
    return all_rows(ListedReport, conn.execute(query.order_by(backtests.c.id.desc()).limit(limit)))


def of_draft(conn: Connection, draft_id: str, limit: int) -> list[ListedReport]:
    """Those that have it on either side, newest first."""
    query = _LISTED.where(backtests.c.report.contains(f'"key":"{draft_id}"', autoescape=True))
    return all_rows(ListedReport, conn.execute(query.order_by(backtests.c.id.desc()).limit(limit)))


def records_with_attributes(conn: Connection, statuses: Collection[str], limit: int) -> list[str]:
    c = applicants.c
    query = select(c.record).where(c.status.in_(statuses), c.record.contains('"attributes"'))
    return list(conn.scalars(query.limit(limit)))


def _swapped(conn: Connection, report_id: str) -> dict[Direction, list[Swapped]]:
    c = backtest_applicants.c
    found: dict[Direction, list[Swapped]] = {}
    query = select(c.applicant_id, c.entry).where(c.backtest_id == report_id).order_by(c.applicant_id)
    for applicant_id, text in conn.execute(query):
        entry = json.loads(text)
        found.setdefault(entry["direction"], []).append(Swapped(name=applicant_id, why=entry["why"]))
    return found
