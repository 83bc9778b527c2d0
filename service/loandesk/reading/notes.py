"""The facts that rules can read from an application's notes."""

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import NO_EVIDENCE, Facts
from loandesk.reading.tenure import confirm_quote, read_tenure

TENURE = "stable_income_years"


def notes_may_add_a_fact(applicant: Applicant) -> bool:
    return applicant.stable_income_years is None and bool(applicant.notes)


def read_notes(applicant: Applicant) -> Facts:
    """Only facts that the record leaves out."""
    tenure = read_tenure(applicant.notes or "") if notes_may_add_a_fact(applicant) else None
    return {TENURE: tenure} if tenure else NO_EVIDENCE


def read_quote(applicant: Applicant, quote: str) -> Facts:
    """As `read_notes`, but only a fact that these words of the notes state."""
    tenure = confirm_quote(applicant.notes or "", quote) if notes_may_add_a_fact(applicant) else None
    return {TENURE: tenure} if tenure else NO_EVIDENCE
