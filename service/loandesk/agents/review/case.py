"""What a review is about: a frozen snapshot of the application and the policy."""

from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from loandesk.agents.view import ApplicantView, view_of
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES, Circumstances
from loandesk.domain.application.facts import Facts
from loandesk.domain.application.self_report import SelfReport
from loandesk.domain.policy.evaluator import Evaluation, evaluate
from loandesk.domain.policy.paths.path_to_approval import PathToApproval, paths_to_approval
from loandesk.domain.policy.policy import Policy
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.findings import (
    NO_EARLIER_CONCERNS,
    UNREAD,
    Confirmation,
    EarlierConcerns,
    NotesReading,
)
from loandesk.domain.review.notes_effect import NotesEffect, evidence_in_use, notes_effect
from loandesk.domain.review.review import ReviewInput, self_report_in
from loandesk.domain.review.verifications import (
    NO_DOCUMENTS,
    DocumentEvidence,
    DocumentsEffect,
    documents_effect,
)
from loandesk.reading.wording import has_letters


class _Judgement:
    """What follows from running the policy on one set of facts."""

    def __init__(self, given: tuple[Policy, Applicant, Facts, Circumstances]) -> None:
        self.given = given
        self.evaluation = evaluate(*given)

    @cached_property
    def trace(self) -> Trace:
        return Trace(self.evaluation)

    @cached_property
    def paths(self) -> list[PathToApproval]:
        return paths_to_approval(self.evaluation)

    @cached_property
    def view(self) -> ApplicantView:
        return view_of(self.trace)


@dataclass(frozen=True)
class Case:
    applicant: Applicant
    policy: Policy
    evidence: Facts = field(default_factory=dict)  # the facts that were read from a text
    circumstances: Circumstances = NO_CIRCUMSTANCES
    confirmations: tuple[Confirmation, ...] = ()
    reading: NotesReading = UNREAD
    earlier: EarlierConcerns = NO_EARLIER_CONCERNS
    self_report: SelfReport = field(default_factory=SelfReport)
    papers: DocumentEvidence = NO_DOCUMENTS
    # Shared with its copies, since most of them differ in nothing that the policy sees.
    _judgements: list[_Judgement] = field(default_factory=list, compare=False, repr=False)

    @classmethod
    def as_accepted(cls, accepted: ReviewInput, policy: Policy) -> "Case":
        circumstances = Circumstances.model_validate(accepted.get("circumstances", {}))
        confirmations = tuple(map(Confirmation.model_validate, accepted.get("confirmations", ())))
        reading = NotesReading.model_validate(accepted["reading"]) if "reading" in accepted else UNREAD
        applicant = Applicant.model_validate(accepted["applicant"])
        earlier = EarlierConcerns.model_validate(accepted.get("earlier_concerns", {}))
        return cls(
            applicant, policy, {}, circumstances, confirmations, reading, earlier, self_report_in(accepted)
        )

    @property
    def has_notes(self) -> bool:
        return has_letters(self.applicant.notes or "")

    @property
    def day(self) -> date | None:
        """The application's."""
        number = self.evaluation.values["application_date"]
        return date.fromordinal(int(number)) if isinstance(number, Decimal) else None

    @cached_property
    def _judgement(self) -> _Judgement:
        given = (self.policy, self.applicant, self.evidence, self.circumstances)
        for earlier in self._judgements:
            if earlier.given == given:
                return earlier
        self._judgements.append(judgement := _Judgement(given))
        return judgement

    @property
    def evaluation(self) -> Evaluation:
        return self._judgement.evaluation

    @property
    def trace(self) -> Trace:
        return self._judgement.trace

    @property
    def paths(self) -> list[PathToApproval]:
        return self._judgement.paths

    @property
    def view(self) -> ApplicantView:
        return self._judgement.view

    @cached_property
    def notes(self) -> NotesEffect:
        return notes_effect(
            self.evaluation, self.reading, self.confirmations, self.has_notes, self.earlier.findings
        )

    @cached_property
    def documents(self) -> DocumentsEffect:
        return documents_effect(self.evaluation, self.papers)

    def with_evidence(self, evidence: Facts) -> "Case":
        return self if evidence == self.evidence else replace(self, evidence=evidence)

    def as_read(self, by_rules: Facts, reading: NotesReading) -> "Case":
        evidence = evidence_in_use(by_rules, reading, self.confirmations, self.policy.approval)
        evidence = {**evidence, **self.papers.trusted(self.policy.approval)}  # a document outranks the notes
        is_same = (evidence, reading) == (self.evidence, self.reading)
        return self if is_same else replace(self, evidence=evidence, reading=reading)

    def read_by_rules(self) -> "Case":
        from loandesk.reading.notes import read_notes  # slow to load, and the API seldom needs it

        return self.as_read(read_notes(self.applicant), self.reading)
