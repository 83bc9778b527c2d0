"""A legal hold keeps an application from being erased."""

from loandesk.domain.access.roles import Caller
from loandesk.domain.cases.history import Happening
from loandesk.domain.values import now
from loandesk.jobs.transaction import transaction
from loandesk.services import Services
from loandesk.store.case_changes import CaseChange
from loandesk.usecases.applicants import StoredApplicant, change_case, lock_applicant, read_applicant


def set_legal_hold(
    services: Services, caller: Caller, applicant_id: str, held: bool, reason: str
) -> StoredApplicant:
    caller.require("erase")
    with transaction(services) as tx:
        row = lock_applicant(tx, applicant_id)
        if row.standing.legal_hold != held:
            happening = Happening(
                "hold_placed" if held else "hold_lifted", caller.name, now(), {"note": reason}
            )
            change_case(tx, CaseChange(row, happening, row.standing.but(legal_hold=held)))
        return read_applicant(tx.conn, applicant_id)
