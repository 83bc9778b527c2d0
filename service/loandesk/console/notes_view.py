"""Arranges what was read from the notes, and what people confirmed of it. It judges nothing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from loandesk.agents.review import case_intake
from loandesk.console.facts_view import FactLine, is_from_a_document, stated_line
from loandesk.console.marking import Piece, with_quotes_marked
from loandesk.domain.application.stored_record import DECIDED
from loandesk.domain.audit.steps import Step
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.review.findings import FINDING_LABELS, Confirmation, Finding, NotesReading, ProposedFact
from loandesk.domain.review.notes_effect import NOT_READ, PARTLY_READ
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import Review
from loandesk.usecases.applicants import StoredApplicant


class FindingLine(NamedTuple):
    label: str
    said: str | None  # None where the label had to stand in for the model's words
    quote: str


class NotesView(NamedTuple):
    concerns: list[FindingLine]
    strengths: list[FindingLine]
    disputed: dict[str, str]  # each quote, by the label of the fact that it puts in doubt
    proposed: list[tuple[ProposedFact, FactLine]]
    confirmed: list[tuple[Confirmation, FactLine]]
    pieces: list[Piece]
    is_unread: bool  # wholly or in part

    @property
    def leads(self) -> bool:
        return any((self.concerns, self.strengths, self.disputed, self.proposed, self.confirmed))

    @property
    def place(self) -> Literal["lead", "advice", "record"]:
        """The notes are shown once, where they are most needed."""
        return "lead" if self.leads else "advice" if self.is_unread else "record"

    def mark_of(self, quote: str) -> int | None:
        """The number of the piece that holds it, from 1."""
        return next((number for number, piece in enumerate(self.pieces, 1) if quote in piece.holds), None)


def notes_of(
    result: Result, steps: Sequence[Step], notes: str, loan: LoanPolicy, currency: str | None
) -> NotesView:
    settled = {each.fact for each in result.confirmations}
    disputed = {
        loan.declaration_of(name).label: quote
        for name, quote in _reading_in(steps).disputed.items()
        if name not in settled
    }
    findings = [each for each in result.findings if each.origin == "notes"]
    proposed = [each for each in result.proposed_facts if each.origin == "notes"]
    confirmed = [each for each in confirmed_in(result, loan, currency) if each[0].origin == "notes"]
    quotes = [
        *(each.quote for each in findings),
        *(each.quote for each in proposed),
        *(made.quote for made, _ in confirmed),
        *(fact.quote or "" for name, fact in result.facts.items() if not is_from_a_document(name, result)),
        *disputed.values(),
    ]
    return NotesView(
        [_line(each) for each in findings if each.is_concern],
        [_line(each) for each in findings if not each.is_concern],
        disputed,
        [(each, stated_line(each.fact, each.known(), loan, currency)) for each in proposed],
        confirmed,
        with_quotes_marked(notes, quotes),
        NOT_READ in result.warnings or PARTLY_READ in result.warnings,
    )


def confirmed_in(
    result: Result, loan: LoanPolicy, currency: str | None
) -> list[tuple[Confirmation, FactLine]]:
    return [(each, stated_line(each.fact, each.known(), loan, currency)) for each in result.confirmations]


def why_not_confirmable(review: Review, applicant: StoredApplicant) -> str | None:
    """What `confirm_facts` would refuse, said before anyone tries."""
    if applicant.latest_review_id != review.id:
        return "This review has been superseded, so nothing can be confirmed on it."
    if applicant.status == "intake":
        return "The application has been reopened. Review it again before you confirm a fact."
    if applicant.status in DECIDED:
        return f"The application is {applicant.status}. Reopen and review it before you confirm a fact."
    if review.record_changed:
        return "The record has changed since this review. Review it again before you confirm a fact."
    return None


def model_sentences(review: Review) -> list[str]:
    """Those that the result's summary and reasons may repeat."""
    found = review.result.findings if review.result else ()
    findings = (_line(each) for each in found if each.origin == "notes")
    flags = [flag for opinion in review.panel.opinions for flag in opinion.flags] if review.panel else []
    said = [*(each.said for each in findings), *(flag.text for flag in flags if flag.source == "model")]
    return [text for text in said if text]


def _line(finding: Finding) -> FindingLine:
    label = FINDING_LABELS[finding.kind]
    return FindingLine(label, None if finding.text.rstrip(".") == label else finding.text, finding.quote)


def _reading_in(steps: Sequence[Step]) -> NotesReading:
    """A result doesn't list what was disputed, but the step does."""
    outputs = (step.output for step in steps if step.agent == case_intake.NAME)
    return NotesReading.model_validate(next((each["reading"] for each in outputs if "reading" in each), {}))
