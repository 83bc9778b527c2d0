"""What a question is about: a review's recorded steps, and the policy version that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from loandesk.agents.review.case import Case
from loandesk.agents.view import scrubbed
from loandesk.domain.application.catalogue import FACT_KINDS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.audit.chain import ENDED
from loandesk.domain.audit.steps import Step
from loandesk.domain.policy.policy import LoanPolicy, Policy
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.follow_ups import decisions_among
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.domain.review.scenarios.names import NUMBERS, is_number, own_facts
from loandesk.reading.scrubbing import scrub

MAX_QUOTED_CHARACTERS = 1500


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
        """With any fact that the review read from the notes, or that a person confirmed."""
        return Case.as_accepted(self.accepted, self.policy).with_evidence(self.result.evidence())

    @cached_property
    def result(self) -> Result:
        return Result.model_validate(self._ending["result"])

    @cached_property
    def panel(self) -> Panel | None:
        return Panel.model_validate(self._ending["panel"]) if self._ending["panel"] else None

    @cached_property
    def decisions(self) -> list[Decision]:
        return decisions_among(step.output for step in self.steps if step.agent == "human")

    @property
    def loan_policy(self) -> LoanPolicy:
        return self.policy.for_loan_type(self.judged.applicant.loan_type)

    @cached_property
    def changeable(self) -> dict[str, Declaration]:
        """What a question may change. No date is among them, since it has no checked way to give one."""
        loan = self.loan_policy
        declared = {name: loan.declaration_of(name) for name in (*NUMBERS, *own_facts(loan))}
        return {
            name: each
            for name, each in declared.items()
            if each.unit != "date" and name not in loan.definitions
        }

    @cached_property
    def measurable(self) -> dict[str, Declaration]:
        """The numbers that a question may set a limit on. None is a formula on age."""
        loan = self.loan_policy
        names = (*FACT_KINDS, *(name for name in loan.used if name in loan.definitions), *own_facts(loan))
        return {
            name: loan.declaration_of(name)
            for name in names
            if is_number(loan, name) and not loan.rests_on_age([name])
        }

    def scrubbed(self, text: str) -> str:
        """For what a person wrote, such as the question. It would take a policy's "vehicle age 5" as well."""
        ids = (self.review_id, self.accepted["reference"])
        return scrub(scrubbed(self.judged.applicant, self.judged.view.censored(text)), ids=ids)

    def quoted(self, text: str, most: int = MAX_QUOTED_CHARACTERS) -> str:
        text = " ".join(self.scrubbed(text).split())  # before the cut, which could leave half a name
        return text if len(text) <= most else f"{text[:most].rpartition(' ')[0] or text[:most]} …"

    @property
    def _ending(self) -> ReviewOutcome:
        return cast(
            ReviewOutcome, next(step.output for step in self.steps if step.output.get("event") == ENDED)
        )
