"""An application's documents in words, and which of them a review has not seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from loandesk.domain.access.roles import Caller
from loandesk.domain.documents.document import Document
from loandesk.domain.documents.limits import MAX_DOCUMENTS
from loandesk.domain.errors import Conflict
from loandesk.domain.review.review import Review
from loandesk.services import Services
from loandesk.usecases.applicants import StoredApplicant, get_applicant
from loandesk.usecases.documents import list_documents

# An approval goes on collecting documents for its conditions. Only a change to one that it rests on is news.
_NEED_NO_REVIEW = ("approved", "withdrawn", "removed")


class State(NamedTuple):
    text: str
    tone: str
    symbol: str
    why: str | None = None


def documents_of(services: Services, caller: Caller, applicant_id: str) -> Sequence[Document]:
    return list_documents(services, caller, applicant_id, None, MAX_DOCUMENTS).items


def document_state(document: Document) -> State:
    if not document.ended:
        return State("Being read", "info", "clock")
    if aside := document.set_aside:
        return State("Set aside", "plain", "dash", f"By {aside.by}: {aside.note}")
    if document.error:
        return State("Can't be read", "bad", "cross", document.error.detail)
    if document.needs_figures:
        return State("Needs figures", "warn", "pencil", document.needs_figures)
    if document.read_by is None or document.kind == "other":
        return State("Kept, not read", "plain", "dash")
    read = "Read by code" if document.read_by == "code" else f"Read by a {document.read_by}"
    if document.adds_up is False:
        return State("Doesn't add up", "bad", "alert", f"{read}.")
    return State(read, "good", "check")


def unreviewed(
    applicant: StoredApplicant, present: Sequence[Document], readings: Mapping[str, str]
) -> list[tuple[Document, str]]:
    """Each with "added" or "changed". `readings` has the id of each reading that the review used."""
    is_settled = applicant.status in _NEED_NO_REVIEW
    return [
        (each, "changed" if each.id in readings else "added")
        for each in present
        if readings.get(each.id) != each.reading_id and (not is_settled or each.id in readings)
    ]


def unreviewed_by(
    review: Review | None, applicant: StoredApplicant, present: Sequence[Document]
) -> list[tuple[Document, str]]:
    if not (review and review.result):
        return []
    return unreviewed(applicant, present, {each.id: each.reading_id for each in review.result.documents})


def check_documents_are_reviewed(services: Services, caller: Caller, review: Review) -> None:
    """Before an offer of credit. A document that arrives later still is caught by the version seen."""
    applicant = get_applicant(services, review.applicant_id)
    present = documents_of(services, caller, review.applicant_id)
    if applicant.latest_review_id == review.id and unreviewed_by(review, applicant, present):
        detail = "Documents have been added or changed since this review. Review it again to offer credit."
        raise Conflict("documents_changed", detail)
