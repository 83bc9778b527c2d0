"""What a question is about: a review's recorded steps, and the policy version that it used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from loandesk.agents.review.case import Case
from loandesk.agents.view import scrubbed
from loandesk.domain.application.borrowers import SHARED_FACTS, is_shared
from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact, Facts, exactly
from loandesk.domain.audit.chain import ENDED
from loandesk.domain.audit.steps import Step
from loandesk.domain.policy.paths.levers import given_value
from loandesk.domain.policy.policy import PRICED_RATE, LoanPolicy, Policy
from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.reading.scrubbing import scrub

MAX_QUOTED_CHARACTERS = 1500
CHANGEABLE = tuple(name for name in FACT_KINDS if name in RECORD_FIELDS)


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
        return [Decision.model_validate(step.output) for step in self.steps if step.agent == "human"]

    @property
    def loan_policy(self) -> LoanPolicy:
        return self.policy.for_loan_type(self.judged.applicant.loan_type)

    @cached_property
    def own_names(self) -> dict[str, Declaration]:
        """The lender's facts, formulas, tables and outputs that bear on this loan, and that may be shown."""
        loan, withheld = self.loan_policy, self.judged.view.withheld
        return {
            name: loan.declaration_of(name)
            for name in loan.used
            if loan.is_own_fact(name) or name in loan.definitions or name.startswith(ATTRIBUTE_PREFIX)
            if not withheld.rule([name])
        }

    @cached_property
    def changeable_own_facts(self) -> tuple[str, ...]:
        """No date is among them, since a question has no checked way to give one."""
        definitions = self.loan_policy.definitions
        return tuple(n for n, each in self.own_names.items() if n not in definitions and each.unit != "date")

    @cached_property
    def pricing_facts(self) -> tuple[str, ...]:
        """Those by which the policy prices the rate, when the application has none of its own."""
        loan = self.loan_policy
        if not loan.prices_rate or self.judged.applicant.interest_rate is not None:
            return ()
        behind = loan.behind([PRICED_RATE])
        return tuple(name for name in (*CHANGEABLE, *self.changeable_own_facts) if name in behind)

    @cached_property
    def facts_in_force(self) -> Facts:
        """What a change starts from: the first borrower's figures, and any rate that the policy assumes."""
        evaluation, loan = self.judged.evaluation, self.loan_policy
        facts = dict(evaluation.facts)
        if loan.assumed_rate is not None and not loan.prices_rate:
            facts.setdefault("interest_rate", exactly(loan.assumed_rate))
        for name in SHARED_FACTS:
            if is_shared(evaluation.applicant, name, loan.score_rule):
                facts.pop(name, None)
                if (own := given_value(evaluation, name)) is not None:
                    facts[name] = Fact.of(own)
        return {name: fact for name, fact in facts.items() if not self.judged.view.withheld.value([name])}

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
