"""Erases the files that have been closed for long enough, one transaction for each."""

from calendar import monthrange
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Literal

from pydantic import Field

from loandesk.domain.access.roles import Caller
from loandesk.domain.errors import Conflict
from loandesk.domain.values import Frozen, now
from loandesk.services import Services
from loandesk.store import erasure
from loandesk.usecases.erasure import Holdings, clear_traces, erase_if, holdings_of

_ENDED = ("approved", "denied", "counteroffered", "incomplete", "withdrawn", "removed")
_BATCH = 500

_Fate = Literal["applicants", "chats", "legal_hold", "undecided", "busy", "recent"]


class RetentionReport(Frozen):
    """With `dry_run`, the counts say what would happen."""

    before: datetime = Field(description="Only what was last changed before this is counted.")
    applicants_erased: int
    chats_erased: int = Field(description="Ids that had only chats, which were never submitted.")
    skipped_legal_hold: int
    skipped_undecided: int
    skipped_busy: int = Field(description="A worker held one of their jobs.")
    files_cleared: bool = Field(description="False if SQLite's log still holds erased data.")
    dry_run: bool


def erase_older_than(
    services: Services,
    caller: Caller,
    months: int,
    dry_run: bool,
    on_progress: Callable[[int], None] = lambda checked: None,
) -> RetentionReport:
    caller.require("erase")
    before, counts = months_before(now(), months), Counter[_Fate]()

    def is_due(holdings: Holdings) -> bool:
        return _fate(holdings, before) in ("applicants", "chats")

    for applicant_id in _candidates(services, before):
        holdings = holdings_of(services, applicant_id)
        fate = _fate(holdings, before)
        try:
            if is_due(holdings) and not dry_run:
                why = {"older_than_months": months}
                fate = fate if erase_if(services, caller, applicant_id, is_due, why) else "recent"
        except Conflict as refusal:
            fate = "legal_hold" if refusal.code == "legal_hold" else "busy"
        counts[fate] += 1
        on_progress(counts.total())
    return RetentionReport(
        before=before,
        applicants_erased=counts["applicants"],
        chats_erased=counts["chats"],
        skipped_legal_hold=counts["legal_hold"],
        skipped_undecided=counts["undecided"],
        skipped_busy=counts["busy"],
        files_cleared=dry_run or clear_traces(services),
        dry_run=dry_run,
    )


def months_before(moment: datetime, months: int) -> datetime:
    """The same day of an earlier month, or its last day if it is shorter."""
    year, month = divmod(moment.year * 12 + moment.month - 1 - months, 12)
    return moment.replace(year=year, month=month + 1, day=min(moment.day, monthrange(year, month + 1)[1]))


def _candidates(services: Services, before: datetime) -> Iterator[str]:
    for find in (erasure.unchanged_since, erasure.chats_expired_before):
        ids = [""]
        while ids:
            with services.db.read() as conn:
                ids = find(conn, before, ids[-1], _BATCH)
            yield from ids


def _fate(holdings: Holdings, before: datetime) -> _Fate:
    if holdings.row is None:
        return "chats" if max(holdings.intakes.values()) < before else "recent"
    standing = holdings.row.standing
    if standing.changed_at >= before or holdings.is_erased:
        return "recent"
    if standing.legal_hold:
        return "legal_hold"
    return "applicants" if standing.status in _ENDED and not standing.pending_decision_id else "undecided"
