"""What a reading of the notes does to a review. It may hold a result, and only a person lets it help one."""

from collections.abc import Sequence
from typing import NamedTuple

from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.facts import Fact, Facts
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import Approval
from loandesk.domain.reasons import Reason
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import Confirmation, Finding, NotesReading, ProposedFact, StatedFact
from loandesk.domain.review.proposals import against_approval, proposal

TENURE = "stable_income_years"
NOT_READ = "Nobody has read the notes for concerns, since no model did. Read them before you decide."
PARTLY_READ = (
    "The model raised a point that could not be used as a finding. Read the notes before you decide."
)


class NotesEffect(NamedTuple):
    reading: NotesReading
    confirmations: Sequence[Confirmation]
    proposed: list[ProposedFact]
    holds: list[Reason]
    warnings: list[str]
    were_read: bool | None  # None if there are no notes


def evidence_in_use(
    by_rules: Facts, reading: NotesReading, confirmations: Sequence[Confirmation], approval: Approval
) -> Facts:
    """A person outranks the rules, and the rules a model, except where the model has cast doubt on them."""
    trusted = _stated(reading, approval) if approval.trust_model_facts else {}
    doubted = reading.disputed.keys() | _at_risk(reading, approval)
    standing = {name: fact for name, fact in by_rules.items() if name not in doubted}
    return trusted | standing | {each.fact: each.known() for each in confirmations}


def notes_effect(
    evaluation: Evaluation,
    reading: NotesReading,
    confirmations: Sequence[Confirmation],
    has_notes: bool,
    earlier: Sequence[Finding] = (),
) -> NotesEffect:
    approval = evaluation.policy.approval
    proposed = [
        proposal(evaluation, _as_stated(name, fact))
        for name, fact in _stated(reading, approval).items()
        if name not in evaluation.values.evidence
    ]
    texts = [finding.text for finding in reading.concerns if approval.hold_on_findings]
    confirmed = {each.fact for each in confirmations}
    # A policy may treat an unknown fact kindly, so making one unknown must not clear a case.
    texts += [
        f"The rules read the {declaration_of(name).label} from the notes, but these words put it in doubt: "
        f"“{quote}”."
        for name, quote in reading.disputed.items()
        if name not in confirmed
    ]
    texts += against_approval(evaluation, proposed)
    holds = [Reason(code="model_concern", text=text) for text in dict.fromkeys(texts)]
    is_unread = has_notes and not reading.by_model and not reading.findings
    warnings = [NOT_READ] * is_unread + [PARTLY_READ] * reading.is_partial
    kinds = {finding.kind for finding in reading.findings}
    warnings += [
        f"The review before this one found a concern in the same notes, and this one didn't: “{each.quote}”."
        for each in earlier
        if each.kind not in kinds
    ]
    return NotesEffect(
        reading, confirmations, proposed, holds, warnings, reading.by_model if has_notes else None
    )


def _at_risk(reading: NotesReading, approval: Approval) -> set[str]:
    """An income that has ended, or is about to, is not stable, however long it lasted."""
    is_ending = any(finding.kind == "income_at_risk" for finding in reading.findings)
    return {TENURE} if is_ending and approval.hold_on_findings else set()


def _stated(reading: NotesReading, approval: Approval) -> dict[str, Fact]:
    doubted = _at_risk(reading, approval)
    return {name: stated.fact() for name, stated in reading.stated.items() if name not in doubted}


def _as_stated(name: str, fact: Fact) -> StatedFact:
    stated = FactRange.of(fact)
    return StatedFact(
        fact=name, value=stated.low, quote=fact.quote or "", range=None if fact.is_exact else stated
    )
