"""An underwriter's question about a review."""

from typing import Literal, TypedDict

from pydantic import Field

from loandesk.domain.costs import Cost
from loandesk.domain.jobs import Job, JobInput

MAX_QUESTIONS_A_REVIEW = 100

SpecialistName = Literal["calculator", "policy_analyst", "case_file"]


class ReviewSoFar(TypedDict):
    id: str
    steps: int
    head: str


class QuestionInput(JobInput):
    text: str
    review: ReviewSoFar  # so that a decision made while the question waits can't change its answer


class QuestionOutcome(TypedDict):
    answer: str
    understood_as: str
    workers: list[str]


class Question(Job):
    cost: Cost
    review_id: str
    text: str
    asked_by: str
    answer: str | None = Field(description="Null until it has completed.")
    understood_as: str | None = Field(
        None, description="The scenario or look-up that was run, in words. Null until it has completed."
    )
    workers: tuple[SpecialistName, ...] | None = Field(
        description="Those that ran, in order, each named once. Null until it has completed."
    )
