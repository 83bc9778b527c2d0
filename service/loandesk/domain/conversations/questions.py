"""An underwriter's question about a review."""

from typing import Literal

from pydantic import Field

from loandesk.domain.costs import Cost
from loandesk.domain.jobs import Job

MAX_QUESTIONS_A_REVIEW = 100

SpecialistName = Literal["calculator", "policy_analyst", "case_file"]


class Question(Job):
    cost: Cost
    review_id: str
    text: str
    asked_by: str
    answer: str | None = Field(description="Null until it has completed.")
    workers: tuple[SpecialistName, ...] | None = Field(
        description="Those that ran, in order, each named once. Null until it has completed."
    )
