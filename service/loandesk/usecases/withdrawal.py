"""The applicant no longer wants the loan."""

from contextlib import suppress

from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.history import Happening
from loandesk.domain.errors import Conflict
from loandesk.domain.values import now
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store import intakes, reviews
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import (
    Seen,
    StoredApplicant,
    already_decided,
    change_case,
    lock_applicant,
    read_applicant,
    stored_applicant,
)
from loandesk.usecases.jobs import JobAddress, cancel


def withdraw(
    services: Services, caller: Caller, applicant_id: str, reason: str, seen: Seen = None
) -> StoredApplicant:
    """Withdrawing again changes nothing. It can't replace an approval or a denial."""
    with transaction(services) as tx:
        row, at = lock_applicant(tx, applicant_id, seen), now()
        if row.status == "withdrawn":
            return stored_applicant(row)
        if row.status in ("approved", "denied", "removed"):
            raise already_decided(row.status)
        intakes.revoke_for_applicant(tx.conn, applicant_id)
        tx.happened(*reviews.supersede(tx.conn, [row.latest_review_id] if row.latest_review_id else []))
        happening = Happening("withdrawn", caller.name, at, {"was": row.status, "note": reason})
        change_case(tx, CaseChange(row, happening, row.standing.withdrawn(at)))
        withdrawn = read_applicant(tx.conn, applicant_id)
    if row.standing.stage == "in_review":
        with suppress(Conflict):  # it has just ended
            cancel(services, JobAddress(REVIEW, str(row.latest_review_id)))
    return withdrawn
