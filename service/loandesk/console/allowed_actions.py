"""What a person may do to a case, by their role and its status."""

from typing import Literal

from loandesk.domain.access.roles import Caller
from loandesk.domain.application.stored_record import DECIDED
from loandesk.usecases.applicants import StoredApplicant
from loandesk.usecases.reopening import CLIENTS_MAY_REOPEN

Action = Literal["edit", "review", "reopen", "withdraw", "assign", "hold", "lift"]


def actions_for(caller: Caller, applicant: StoredApplicant) -> set[Action]:
    """For showing buttons. The use cases enforce the same."""
    status, writes = applicant.status, caller.may("write")
    allowed: dict[Action, bool] = {
        "edit": writes and status not in DECIDED,
        "review": writes and status not in DECIDED,
        "reopen": caller.may("decide") or (writes and status in CLIENTS_MAY_REOPEN),
        "withdraw": writes and status not in ("approved", "denied", "withdrawn", "removed"),
        "assign": caller.may("decide") and status != "removed",
        "hold": caller.may("erase") and not applicant.legal_hold,
        "lift": caller.may("erase") and applicant.legal_hold,
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}
