"""Keeping the console's reports of backtests, and handing them out."""

from collections.abc import Iterator

from loandesk.domain.access.roles import Caller
from loandesk.domain.backtest.saved import ListedReport, Report, SavedReport
from loandesk.domain.backtest.spreadsheet import HEADER, rows_of
from loandesk.domain.ids import new_id, sha256
from loandesk.domain.pages import Page, page_of
from loandesk.domain.values import escape_unstorable, now
from loandesk.importing.export import csv_chunks
from loandesk.services import Services
from loandesk.store import applicants, backtests
from loandesk.usecases.access_log import log_access
from loandesk.usecases.idempotency import Requester, earlier_resource


def save_report(services: Services, requester: Requester, report: Report) -> str:
    """Gives its id."""
    requester.caller.require("backtest")
    about = ListedReport(new_id(), escape_unstorable(report.title), requester.caller.name, now())
    # One form may be sent again with other choices, and then it asks for another report.
    asked = sha256(repr(report.what_was_asked))
    once = requester._replace(key=requester.key and f"{requester.key} {asked}")
    with services.db.write() as conn:
        if earlier := earlier_resource(conn, once, ["backtest"], about.id):
            return earlier
        # An applicant may have been erased while the backtest ran.
        named = applicants.lock(conn, report.applicant_ids).values()
        backtests.add(conn, SavedReport(about, report), {row.id for row in named if row.status != "erased"})
    return about.id


def get_report(services: Services, report_id: str) -> SavedReport:
    with services.db.read() as conn:
        return backtests.require(conn, report_id)


def list_reports(services: Services, cursor: str | None, limit: int) -> Page[ListedReport]:
    with services.db.read() as conn:
        return page_of(backtests.before(conn, cursor, limit + 1), limit, lambda report: report.id)


def reports_of_draft(services: Services, draft_id: str, limit: int) -> list[ListedReport]:
    with services.db.read() as conn:
        return backtests.of_draft(conn, draft_id, limit)


def report_to_download(services: Services, caller: Caller, report_id: str) -> SavedReport:
    saved = get_report(services, report_id)
    if saved.report.applicant_ids:
        log_access(services, caller, "exported", {"export": "backtest", "backtest_id": report_id})
    return saved


def report_csv(services: Services, caller: Caller, report_id: str) -> Iterator[bytes]:
    return csv_chunks(HEADER, rows_of(report_to_download(services, caller, report_id)))
