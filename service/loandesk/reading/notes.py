"""The facts that rules can read from an application's notes."""

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import NO_EVIDENCE, Facts
from loandesk.domain.review.notes_effect import TENURE
from loandesk.reading.tenure import read_tenure


def read_notes(applicant: Applicant) -> Facts:
    """Only facts that the record leaves out."""
    tenure = (
        read_tenure(applicant.notes) if applicant.notes and applicant.stable_income_years is None else None
    )
    return {TENURE: tenure} if tenure else NO_EVIDENCE
