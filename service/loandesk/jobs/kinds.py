"""Every kind of job."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from loandesk.domain.conversations.coach import CoachInput
from loandesk.domain.conversations.intakes import MessageInput
from loandesk.domain.conversations.questions import QuestionInput
from loandesk.domain.documents.reading import ChangeInput, DocumentInput
from loandesk.domain.review.review import ReviewInput
from loandesk.jobs.kind import JobKind, OnEnd
from loandesk.jobs.on_end import OnReviewEnd, OnTurnEnd

REVIEW = JobKind[ReviewInput](
    name="review",
    noun="review",
    lane="reviews",
    audience="staff",
    work="loandesk.jobs.work.review",
    on_end=OnReviewEnd(),
)
QUESTION = JobKind[QuestionInput](
    name="question",
    noun="question",
    lane="chats",
    audience="staff",
    work="loandesk.jobs.work.question",
    on_end=OnTurnEnd(),
)
INTAKE_MESSAGE = JobKind[MessageInput](
    name="intake_message",
    noun="message",
    lane="chats",
    audience="applicant",
    work="loandesk.jobs.work.intake_message",
    on_end=OnTurnEnd(),
)
COACH = JobKind[CoachInput](
    name="coach",
    noun="question",
    lane="chats",
    audience="applicant",
    work="loandesk.jobs.work.coach",
    on_end=OnTurnEnd(),
)
DOCUMENT = JobKind[DocumentInput](
    name="document",
    noun="document",
    lane="reviews",
    audience="staff",
    work="loandesk.jobs.work.document",
    on_end=OnEnd(),
)
# What comes through a link is paid for from the applicants' share of the budget.
APPLICANT_DOCUMENT = replace(DOCUMENT, name="applicant_document", audience="applicant")
DOCUMENT_CHANGE = JobKind[ChangeInput](
    name="document_change",
    noun="document",
    lane="chats",
    audience="staff",
    work="loandesk.jobs.work.document_change",
    on_end=OnEnd(),
)

KINDS: Mapping[str, JobKind[Any]] = {
    kind.name: kind
    for kind in (REVIEW, QUESTION, INTAKE_MESSAGE, COACH, DOCUMENT, APPLICANT_DOCUMENT, DOCUMENT_CHANGE)
}
