"""A review's result. Code works out every field of it, so no model can move it towards approval."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from loandesk.domain.application.facts import UNCONFIRMED, Fact, evidence_in
from loandesk.domain.application.self_report import NO_SELF_REPORT, SelfReport
from loandesk.domain.documents.activity import Activity
from loandesk.domain.policy import evaluator
from loandesk.domain.policy.evaluator import Evaluation, Reported
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.policy.missing import missing_facts, needed_first
from loandesk.domain.policy.paths.path_to_approval import PathToApproval
from loandesk.domain.policy.shortfalls import policy_reasons
from loandesk.domain.policy.trace import Check, TableMatch, Trace
from loandesk.domain.reasons import Reason
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import Confirmation, Finding, ProposedFact
from loandesk.domain.review.misgivings import misgivings_of
from loandesk.domain.review.notes_effect import TENURE, NotesEffect
from loandesk.domain.review.panel import Panel
from loandesk.domain.review.self_reported import about_replaced_facts, fact_name
from loandesk.domain.review.verifications import (
    NO_DOCUMENTS,
    CheckedDocument,
    DocumentsEffect,
    Verification,
    not_verified,
)
from loandesk.domain.review.warnings import warnings_of
from loandesk.domain.values import Frozen

FORMAT = 1  # it rises only when a field changes its meaning; new fields have defaults

Recommendation = Literal["approve", "needs_review"]
_NOTHING_TO_VERIFY = DocumentsEffect(NO_DOCUMENTS, [], [])


class Stipulated(Frozen):
    id: str
    text: str


class Result(Frozen):
    # Results that were stored without these two are of version 1.
    format: int = Field(1, description="The version of this object's layout.")
    evaluator_version: int = Field(1, description="The version of the code that judged the policy.")
    recommendation: Recommendation = Field(description="Advice, never a decision.")
    policy_status: PolicyStatus
    tier: str | None
    risk_category: RiskCategory
    next_step: str
    summary: str
    reasons: tuple[Reason, ...]
    missing: tuple[str, ...]
    to_verify: tuple[str, ...]
    facts: dict[str, FactRange]
    checks: tuple[Check, ...]
    path_to_approval: tuple[PathToApproval, ...]
    warnings: tuple[str, ...]
    outputs: dict[str, Reported] = Field({}, description="What the policy works out. Null when unknown.")
    stipulations: tuple[Stipulated, ...] = Field((), description="What is needed before the loan is made.")
    other_facts: dict[str, bool | str] = Field({}, description="Those that are choices, answers or dates.")
    tables: tuple[TableMatch, ...] = Field(
        (), description="The row that each of the policy's tables matched."
    )
    findings: tuple[Finding, ...] = Field((), description="What was found in the notes and the documents.")
    proposed_facts: tuple[ProposedFact, ...] = Field((), description="Read from a text, and not yet used.")
    confirmations: tuple[Confirmation, ...] = Field((), description="Proposed facts that a person accepted.")
    notes_read: bool | None = Field(
        None, description="Whether a model read the notes for concerns. Null if there are none."
    )
    self_reported: tuple[str, ...] = Field((), description="The facts that the applicant gave in a chat.")
    verifications: tuple[Verification, ...] = Field(
        (), description="Stated facts beside what documents show."
    )
    documents: tuple[CheckedDocument, ...] = Field((), description="Those that the application had.")
    accounts: tuple[Activity, ...] = Field((), description="What the bank statements show, by account.")

    def evidence(self) -> dict[str, Fact]:
        """The facts that the review read from a text."""
        return evidence_in({name: known.fact() for name, known in self.facts.items()})


def build_result(
    trace: Trace,
    paths: Sequence[PathToApproval],
    notes: NotesEffect,
    panel: Panel | None,
    degraded: bool,
    report: SelfReport = NO_SELF_REPORT,
    documents: DocumentsEffect = _NOTHING_TO_VERIFY,
) -> Result:
    evaluation, papers = trace.evaluation, documents.evidence
    misgivings, replaced = misgivings_of(trace), about_replaced_facts(trace, report)
    by_policy = policy_reasons(trace)
    # Beside the policy's own limit, a reviewer's on the same matter would only confuse.
    given = {reason.code for reason in by_policy if reason.code != "other"}
    held_back = notes.holds + documents.holds + misgivings.reasons + replaced.reasons
    by_panel = [reason for reason in _panel_reasons(panel) if reason not in documents.holds]
    held_back += [reason for reason in by_panel if reason.code not in given]
    if evaluation.status == "met":
        held_back += _switch_reasons(evaluation, panel, degraded)
    reasons = by_policy + held_back
    summary, next_step = policy_summary(evaluation), policy_next_step(evaluation)
    if held_back and evaluation.status == "met":
        summary += " It still needs review: " + " ".join(reason.text for reason in held_back)
        next_step = "An underwriter should settle the listed concerns before any offer is made."
    else:
        summary += " The notes raise concerns too." * bool(notes.holds)
        summary += " The documents raise concerns too." * bool(documents.holds)
        summary += " The panel raised concerns too." * bool(by_panel)
    # A document outranks the notes.
    proposed = list({each.fact: each for each in (*notes.proposed, *documents.proposed)}.values())
    for origin in ("notes", "documents") if evaluation.status == "insufficient_data" else ():
        if labels := " and the ".join(trace.label(each.fact) for each in proposed if each.origin == origin):
            next_step = f"{next_step} The {origin} may give the {labels}, which an underwriter can confirm."
    return Result(
        format=FORMAT,
        evaluator_version=evaluator.VERSION,
        recommendation="approve" if evaluation.status == "met" and not held_back else "needs_review",
        policy_status=evaluation.status,
        tier=evaluation.tier.name if evaluation.tier else None,
        risk_category=evaluation.risk_category,
        next_step=next_step,
        summary=summary,
        reasons=tuple(reasons),
        missing=tuple(missing_facts(evaluation)),
        to_verify=tuple(name for name, fact in evaluation.facts.items() if fact.source in UNCONFIRMED),
        facts={name: FactRange.of(fact) for name, fact in evaluation.facts.items()},
        checks=trace.checks,
        path_to_approval=tuple(paths),
        warnings=(
            *warnings_of(trace),
            *misgivings.warnings,
            *replaced.warnings,
            *notes.warnings,
            *papers.warnings,
        ),
        outputs=evaluation.outputs,
        stipulations=tuple(Stipulated(id=each.id, text=each.text) for each in evaluation.stipulations),
        other_facts=evaluation.other_facts,
        tables=trace.tables,
        findings=notes.reading.findings + papers.findings,
        proposed_facts=tuple(proposed),
        confirmations=tuple(notes.confirmations),
        notes_read=notes.were_read,
        self_reported=tuple(fact_name(key, evaluation.loan) for key in report.names),
        verifications=papers.verifications,
        documents=papers.documents,
        accounts=papers.accounts,
    )


def advises_approving_on(terms: Evaluation, result: Result, reviewed: Evaluation) -> bool:
    """Whether only the policy stood in the way, and other terms meet it. In doubt, it doesn't."""
    has_concerns = len(result.reasons) > len(policy_reasons(Trace(reviewed)))
    held_back = [*_switch_reasons(terms, None, degraded=True), *not_verified(terms, result.verifications)]
    return terms.status == "met" and not has_concerns and not held_back


def policy_summary(evaluation: Evaluation) -> str:
    if evaluation.tier:
        return f"The application meets the {evaluation.tier.name} tier, at {evaluation.risk_category} risk."
    opening = {
        "not_met": "The application does not meet the policy. ",
        "insufficient_data": "There is not enough data to judge the application. ",
    }.get(evaluation.status, "")
    return opening + " ".join(reason.text for reason in policy_reasons(Trace(evaluation)))


def policy_next_step(evaluation: Evaluation) -> str:
    if evaluation.tier:
        by_category = {
            "low": "Go ahead at normal pricing.",
            "medium": "Offer the loan at a risk-adjusted price, or secured further.",
        }
        return evaluation.tier.next_step or by_category[evaluation.tier.risk_category]
    if evaluation.status == "not_met":
        return "Decline, unless a guarantor and more documents change the picture."
    loan = evaluation.loan
    wanted = [
        loan.declaration_of(name).label for name in needed_first(evaluation) if name not in loan.definitions
    ]
    if evaluation.status == "no_policy" or not wanted or not evaluation.in_policy_currency:
        return "Refer the application to an underwriter."
    return f"Ask for what is missing: {', '.join(wanted)}."


def _panel_reasons(panel: Panel | None) -> list[Reason]:
    flags = [flag for opinion in panel.opinions for flag in opinion.flags] if panel else []
    return list(dict.fromkeys(Reason(code=flag.code, text=flag.text) for flag in flags))


def _switch_reasons(evaluation: Evaluation, panel: Panel | None, degraded: bool) -> list[Reason]:
    approval, reasons = evaluation.policy.approval, []
    if approval.require_panel and panel is None:
        reasons.append(Reason(code="other", text="The policy requires the panel, which did not run."))
    if degraded and not approval.allow_degraded:
        reasons.append(
            Reason(code="other", text="The policy allows no approval when an agent fell back to rules.")
        )
    if not approval.allow_facts_from_notes and evaluation.tier:
        loan, facts = evaluation.loan, evaluation.facts
        rules = loan.require + evaluation.tier.conditions + evaluation.tier.applies_when
        named = [*(name for rule in rules for name in rule.test.names), *loan.outputs]
        used = loan.behind(named, lambda name: name not in facts or facts[name].source == "derived")
        for name in (name for name in used if name in facts and facts[name].source == "notes"):
            reasons.append(_unverified(name, loan.declaration_of(name).label))
    return reasons


def _unverified(name: str, label: str) -> Reason:
    if name == TENURE:
        text = "The years of stable income come from the notes, and the policy wants them verified."
        return Reason(code="unable_to_verify_employment", text=text)
    return Reason(code="other", text=f"The {label} comes from the notes, and the policy wants it verified.")
