"""Every kind of job."""

from collections.abc import Mapping
from typing import Any

from loandesk.domain.conversations.coach import CoachInput
from loandesk.domain.conversations.intakes import MessageInput
from loandesk.domain.conversations.questions import QuestionInput
from loandesk.domain.review.review import ReviewInput
from loandesk.jobs.kind import JobKind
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

KINDS: Mapping[str, JobKind[Any]] = {kind.name: kind for kind in (REVIEW, QUESTION, INTAKE_MESSAGE, COACH)}
