"""Erasing an applicant."""

from loandesk.api.access import TheCaller, api_router, needs
from loandesk.usecases import erasure
from loandesk.web.state import TheServices

router = api_router("Applicants")


@router.delete("/applicants/{applicant_id}", status_code=204, dependencies=needs("erase"))
def erase_applicant(services: TheServices, caller: TheCaller, applicant_id: str) -> None:
    """Erases the person's data from the record, reviews, decisions and chats. It can't be undone.

    The audit chains and the cost stay. Repeating it gives 204 too. Nothing is erased if it answers 409:
    `legal_hold`, or `job_running` while a worker stops one of the applicant's jobs.
    """
    erasure.erase_applicant(services, caller, applicant_id)
