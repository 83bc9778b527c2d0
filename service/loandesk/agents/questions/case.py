"""What a question is about: a review's recorded steps, and the policy version that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from loandesk.agents.review.case import Case
from loandesk.agents.view import scrubbed
from loandesk.domain.application.facts import Facts, exactly
from loandesk.domain.audit.chain import ENDED
from loandesk.domain.audit.steps import Step
from loandesk.domain.policy.policy import LoanPolicy, Policy
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.reading.scrubbing import scrub


@dataclass(frozen=True)
class ReviewedCase:
    review_id: str
    policy: Policy
    steps: Sequence[Step]  # of a completed review

    @property
    def accepted(self) -> ReviewInput:
        return cast(ReviewInput, self.steps[0].output)

    @cached_property
    def judged(self) -> Case:
        """With any fact that the review read from the notes."""
        return Case.as_accepted(self.accepted, self.policy).with_evidence(self.result.evidence())

    @cached_property
    def result(self) -> Result:
        return Result.model_validate(self._ending["result"])

    @cached_property
    def panel(self) -> Panel | None:
        return Panel.model_validate(self._ending["panel"]) if self._ending["panel"] else None

    @cached_property
    def decisions(self) -> list[Decision]:
        return [Decision.model_validate(step.output) for step in self.steps if step.agent == "human"]

    @property
    def loan_policy(self) -> LoanPolicy:
        return self.policy.for_loan_type(self.judged.applicant.loan_type)

    @property
    def facts_in_force(self) -> Facts:
        """The review's facts, with the policy's assumed rate where the application has none."""
        rate = self.loan_policy.assumed_rate
        return {**({} if rate is None else {"interest_rate": exactly(rate)}), **self.judged.evaluation.facts}

    def scrubbed(self, text: str) -> str:
        """For the question, and for whatever a tool finds."""
        ids = (self.review_id, self.accepted["reference"])
        return scrub(scrubbed(self.judged.applicant, self.judged.view.censored(text)), ids=ids)

    @property
    def _ending(self) -> ReviewOutcome:
        return cast(
            ReviewOutcome, next(step.output for step in self.steps if step.output.get("event") == ENDED)
        )
