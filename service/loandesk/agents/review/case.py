"""What a review is about: a frozen snapshot of the application and the policy."""

from dataclasses import dataclass
from functools import cached_property

from loandesk.agents.view import ApplicantView, view_of
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.facts import Fact
from loandesk.domain.policy.evaluator import Evaluation, evaluate
from loandesk.domain.policy.path_to_approval import PathToApproval, paths_to_approval
from loandesk.domain.policy.policy import Policy
from loandesk.reading.tenure import read_tenure


@dataclass(frozen=True)
class Case:
    applicant: Applicant
    policy: Policy
    tenure_from_notes: Fact | None = None

    @property
    def needs_notes_read(self) -> bool:
        return self.applicant.stable_income_years is None and bool(self.applicant.notes)

    @cached_property
    def evaluation(self) -> Evaluation:
        return evaluate(self.policy, self.applicant, self.tenure_from_notes)

    @cached_property
    def paths(self) -> list[PathToApproval]:
        return paths_to_approval(self.policy, self.applicant, self.evaluation)

    @cached_property
    def view(self) -> ApplicantView:
        return view_of(self.applicant, self.evaluation.facts, self.policy.currency)

    def with_tenure(self, tenure: Fact | None) -> "Case":
        return self if tenure == self.tenure_from_notes else Case(self.applicant, self.policy, tenure)

    def read_by_rules(self) -> "Case":
        return self.with_tenure(read_tenure(self.applicant.notes or "") if self.needs_notes_read else None)
