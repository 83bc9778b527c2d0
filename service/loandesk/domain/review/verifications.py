"""What an application's documents show, beside what the application states."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple, TypedDict

from pydantic import Field

from loandesk.domain.application.facts import Facts
from loandesk.domain.documents.activity import Activity
from loandesk.domain.documents.reading import DocumentKind, Reader
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import Approval, VerifiableFact
from loandesk.domain.reasons import Reason, ReasonCode
from loandesk.domain.review.findings import Finding, ProposedFact, StatedFact
from loandesk.domain.review.proposals import against_approval, proposal
from loandesk.domain.values import Frozen

DOCUMENTS_STEP = "documents"
Outcome = Literal["verified", "contradicted", "unverified"]
_UNVERIFIED_CODES: dict[VerifiableFact, ReasonCode] = {
    "annual_income": "unable_to_verify_income",
    "employer": "unable_to_verify_employment",
}


class SealedReading(TypedDict):
    """A document, as a review's first step names it."""

    id: str
    sha256: str
    reading_id: str


class Verification(Frozen):
    fact: str = Field(description="A field, `co_borrowers.0.annual_income`, or a slip's `net_pay`.")
    stated: int | float | str | None
    found: int | float | str | None
    outcome: Outcome
    source: str | None = Field(description="A document's id.")
    page: int | None = None
    quote: str | None = None
    text: str = Field(description="How code worked it out.")


class CheckedDocument(Frozen):
    """A check is null where there is too little to tell."""

    id: str
    sha256: str
    reading_id: str
    reading_head: str | None = Field(description="The hash of the step that ended that reading.")
    name: str
    kind: DocumentKind | None
    read_by: Reader | None
    used: bool
    last_day: date | None = None
    adds_up: bool | None = None
    is_recent: bool | None = None
    bears_name: bool | None = None


class DocumentEvidence(Frozen):
    """What a review's `documents` step holds."""

    documents: tuple[CheckedDocument, ...] = ()
    verifications: tuple[Verification, ...] = ()
    accounts: tuple[Activity, ...] = ()
    findings: tuple[Finding, ...] = ()  # code wrote each text, with no word from a document
    reasons: tuple[Reason, ...] = ()  # one for each finding
    stated: tuple[StatedFact, ...] = ()  # facts that the record leaves out
    warnings: tuple[str, ...] = ()

    def trusted(self, approval: Approval) -> Facts:
        return {each.fact: each.known() for each in self.stated if approval.trust_model_facts}


NO_DOCUMENTS = DocumentEvidence()


class DocumentsEffect(NamedTuple):
    evidence: DocumentEvidence
    proposed: list[ProposedFact]
    holds: list[Reason]


def documents_effect(evaluation: Evaluation, evidence: DocumentEvidence) -> DocumentsEffect:
    approval, in_use = evaluation.policy.approval, evaluation.values.evidence
    proposed = [proposal(evaluation, each) for each in evidence.stated if each.fact not in in_use]
    holds = [*evidence.reasons] if approval.hold_on_findings else []
    holds += (Reason(code="model_concern", text=text) for text in against_approval(evaluation, proposed))
    if evaluation.status == "met":
        holds += not_verified(evaluation, evidence.verifications)
    return DocumentsEffect(evidence, proposed, holds)


def not_verified(evaluation: Evaluation, verifications: Sequence[Verification]) -> Iterator[Reason]:
    """A reason for each fact that the policy wants verified, and that isn't so for every borrower."""
    for name in evaluation.policy.approval.require_verified:
        if not is_verified(name, [(each.fact, each.outcome) for each in verifications]):
            label = evaluation.loan.declaration_of(name).label
            text = f"The policy wants the {label} verified, and the documents don't verify it."
            yield Reason(code=_UNVERIFIED_CODES.get(name, "other"), text=text)


def is_verified(name: str, outcomes: Sequence[tuple[str, str]]) -> bool:
    return {outcome for fact, outcome in outcomes if fact.rpartition(".")[2] == name} == {"verified"}
