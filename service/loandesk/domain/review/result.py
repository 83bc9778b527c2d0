"""A review's result. Code works out every field of it, so no model can move it towards approval."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from pydantic import Field

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.derivation import rests_on_evidence, warnings_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import UNBOUNDED, Fact, Source, evidence_in
from loandesk.domain.policy import evaluator
from loandesk.domain.policy.conditions import Outcome
from loandesk.domain.policy.evaluator import Evaluation, PolicyStatus, RiskCategory
from loandesk.domain.policy.path_to_approval import PathToApproval
from loandesk.domain.policy.policy import Approval
from loandesk.domain.reasons import Reason
from loandesk.domain.review.panel import Panel
from loandesk.domain.values import Frozen, to_number

FORMAT = 1  # it rises only when a field changes its meaning; new fields have defaults

Recommendation = Literal["approve", "needs_review"]


class FactRange(Frozen):
    low: int | float
    high: int | float | None
    high_exclusive: bool = Field(False, exclude_if=lambda exclusive: not exclusive)
    source: Source
    quote: str | None = Field(None, exclude_if=lambda quote: quote is None)

    @classmethod
    def of(cls, fact: Fact) -> "FactRange":
        return cls(
            low=to_number(fact.low),
            high=None if fact.high == UNBOUNDED else to_number(fact.high),
            high_exclusive=fact.high_exclusive,
            source=fact.source,
            quote=fact.quote,
        )

    def fact(self) -> Fact:
        high = UNBOUNDED if self.high is None else _exact(self.high)
        return Fact(_exact(self.low), high, self.high_exclusive, self.source, self.quote)


def _exact(number: float) -> Decimal:
    """Eight months must equal a limit of `8 months` again after its trip through JSON."""
    twelfths = round(number * 12)
    return Decimal(twelfths) / 12 if abs(number * 12 - twelfths) < 1e-9 else Decimal(repr(number))


class Check(Frozen):
    tier: str
    condition: str
    fact: str
    outcome: Outcome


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

    def evidence(self) -> dict[str, Fact]:
        """The facts that the review read from a text."""
        return evidence_in({name: known.fact() for name, known in self.facts.items()})


def checks_of(evaluation: Evaluation) -> tuple[Check, ...]:
    return tuple(
        Check(
            tier=judged.tier.name,
            condition=check.condition.text,
            fact=check.condition.fact,
            outcome=check.outcome,
        )
        for judged in evaluation.tiers
        for check in judged.checks
    )


def build_result(
    applicant: Applicant,
    evaluation: Evaluation,
    paths: Sequence[PathToApproval],
    approval: Approval,
    panel: Panel | None,
    degraded: bool,
) -> Result:
    held_back = _panel_reasons(panel)
    if evaluation.status == "met":
        held_back += _switch_reasons(evaluation, approval, panel, degraded)
    reasons = policy_reasons(evaluation) + held_back
    summary, next_step = policy_summary(evaluation), policy_next_step(evaluation)
    if held_back and evaluation.status == "met":
        summary += " It still needs review: " + " ".join(reason.text for reason in held_back)
        next_step = "An underwriter should settle the listed concerns before any offer is made."
    elif held_back:
        summary += " The panel raised concerns too."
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
        missing=tuple(evaluation.missing),
        to_verify=tuple(evidence_in(evaluation.facts)),
        facts={name: FactRange.of(fact) for name, fact in evaluation.facts.items()},
        checks=checks_of(evaluation),
        path_to_approval=tuple(paths),
        warnings=tuple(warnings_of(applicant)),
    )


def policy_summary(evaluation: Evaluation) -> str:
    if evaluation.tier:
        return f"The application meets the {evaluation.tier.name} tier, at {evaluation.risk_category} risk."
    opening = {
        "not_met": "The application does not meet the policy. ",
        "insufficient_data": "There is not enough data to judge the application. ",
    }.get(evaluation.status, "")
    return opening + " ".join(reason.text for reason in policy_reasons(evaluation))


def policy_next_step(evaluation: Evaluation) -> str:
    if evaluation.tier:
        by_category = {
            "low": "Go ahead at normal pricing.",
            "medium": "Offer the loan at a risk-adjusted price, or secured further.",
        }
        return evaluation.tier.next_step or by_category[evaluation.tier.risk_category]
    if evaluation.status == "not_met":
        return "Decline, unless a guarantor and more documents change the picture."
    if evaluation.status == "no_policy":
        return "Refer the application to an underwriter."
    return f"Ask for what is missing: {', '.join(declaration_of(name).label for name in evaluation.missing)}."


def policy_reasons(evaluation: Evaluation) -> list[Reason]:
    """The failed checks of the most lenient tier, then the missing facts."""
    if evaluation.status == "met":
        return []
    if evaluation.status == "no_policy":
        return [Reason(code="other", text="No tier of the policy covers this loan.")]
    failed = [check.condition for check in evaluation.tiers[-1].checks if check.outcome == "not_met"]
    return [
        Reason(
            code=rule.reason, text=f"{_stated(evaluation, rule.fact)}, and the policy requires {rule.text}."
        )
        for rule in failed
    ] + [
        Reason(code="application_incomplete", text=_why_missing(evaluation, name))
        for name in evaluation.missing
    ]


def _stated(evaluation: Evaluation, name: str) -> str:
    return f"The {declaration_of(name).label} is {describe(name, evaluation.facts.get(name))}"


def _why_missing(evaluation: Evaluation, name: str) -> str:
    fact = evaluation.facts.get(name)
    if fact is None:
        return f"{_stated(evaluation, name)}."
    if fact.is_exact:
        return f"The {declaration_of(name).label} is not in the policy's currency."
    return f"{_stated(evaluation, name)}, which is too wide a range to judge."


def _panel_reasons(panel: Panel | None) -> list[Reason]:
    flags = [flag for opinion in panel.opinions for flag in opinion.flags] if panel else []
    return list(dict.fromkeys(Reason(code=flag.code, text=flag.text) for flag in flags))


def _switch_reasons(
    evaluation: Evaluation, approval: Approval, panel: Panel | None, degraded: bool
) -> list[Reason]:
    reasons = []
    if approval.require_panel and panel is None:
        reasons.append(Reason(code="other", text="The policy requires the panel, which did not run."))
    if degraded and not approval.allow_degraded:
        reasons.append(
            Reason(code="other", text="The policy allows no approval when an agent fell back to rules.")
        )
    if not approval.allow_facts_from_notes and evaluation.tier:
        used = {rule.fact for rule in evaluation.tier.conditions + evaluation.tier.applies_when}
        if any(rests_on_evidence(name, evaluation.facts) for name in used):
            text = "The years of stable income come from the notes, and the policy wants them verified."
            reasons.append(Reason(code="unable_to_verify_employment", text=text))
    return reasons
