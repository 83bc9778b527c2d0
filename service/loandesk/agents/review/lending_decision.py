"""Advises the underwriter on what to do next. Short of the policy, it may only suggest remedies."""

from typing import Literal, TypedDict, get_args

from pydantic import Field

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Outputs, Task, tool_call
from loandesk.agents.quality import ModelAnswer, Prose, check_is_no_echo
from loandesk.agents.review import case_intake
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run
from loandesk.agents.view import delimited, scrubbed
from loandesk.agents.withheld import HIDDEN_RULE
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import Fact
from loandesk.domain.policy.judgement import PolicyStatus
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.review.misgivings import Misgivings, misgivings_of
from loandesk.domain.review.result import Recommendation, policy_next_step, policy_summary
from loandesk.domain.review.warnings import warnings_of

NAME = "lending_decision"
Remedy = Literal["documents", "mitigation", "improvement", "reassessment"]
REMEDIES: tuple[str, ...] = get_args(Remedy)
_STANCE = (
    "A step's kind is proceed if it is to lend or approve. "
    "In recommendation, give what your advice comes to: approve, or else needs_review."
)
_SETTLE_FIRST = "Settle the concerns with the applicant before any offer is made."


class Suggestion(ModelAnswer):
    text: Prose
    kind: Literal["proceed"] | Remedy  # `proceed` is always offered, or a step to lend would be mislabelled


class LendingAdvice(ModelAnswer):
    rationale: Prose
    reviewer_notes: Prose  # asked for last, a small model has nothing left to say
    recommendations: list[Suggestion] = Field(min_length=1, json_schema_extra={"maxItems": 3})
    recommendation: Recommendation  # after the prose, so that it sums up what was written


class Action(TypedDict):
    kind: str
    text: str


class AdviceOutput(AgentOutput):
    policy_status: PolicyStatus
    rationale: str
    recommendations: list[Action]
    reviewer_notes: str


def recommend_loan_action(case: Case, is_held: bool) -> list[Action]:
    evaluation = case.evaluation
    opening = {
        "met": ("documents", _SETTLE_FIRST) if is_held else ("proceed", policy_next_step(evaluation)),
        "not_met": ("mitigation", "Ask whether a guarantor or more security can be offered."),
        "insufficient_data": ("documents", policy_next_step(evaluation)),
        "no_policy": ("reassessment", policy_next_step(evaluation)),
    }[evaluation.status]
    actions = [opening, *(("improvement", path.text) for path in case.paths)]
    for name, fact in _from_notes(case).items():
        stated = f"{declaration_of(name).label} ({describe(name, fact)})"
        actions.append(("documents", f"Ask for proof of the {stated} that the notes state."))
    if evaluation.status == "not_met":
        actions.append(("reassessment", "Review again once the failed conditions have changed."))
    return [{"kind": kind, "text": text} for kind, text in actions]


def task(run: Run, case: Case, earlier: Outputs[AgentOutput]) -> Task[AdviceOutput]:
    evaluation = case.evaluation
    misgivings = misgivings_of(case.trace)
    is_held = bool(case.notes.holds or case.documents.holds or misgivings.reasons)
    actions, to_note = recommend_loan_action(case, is_held), _to_note(case, misgivings)
    # The panel works beside this agent, and may yet hold what it would approve.
    stance: Recommendation = "approve" if evaluation.status == "met" and not is_held else "needs_review"

    def output(rationale: str, recommendations: list[Action], notes: str) -> AdviceOutput:
        return {
            "policy_status": evaluation.status,
            "rationale": rationale,
            "recommendations": recommendations,
            "reviewer_notes": notes,
        }

    def by_rules() -> AdviceOutput:
        return output(policy_summary(evaluation), actions, to_note)

    def by_model(attempt: Attempt) -> AdviceOutput:
        result = case.view.censored(policy_summary(evaluation))
        if HIDDEN_RULE in result:  # asked why a case fails on a rule that it can't see, a model makes one up
            return {**by_rules(), "source": "rules"}
        judged = dict.fromkeys(check.condition.fact for tier in evaluation.tiers for check in tier.checks)
        hidden = {path.text for path in case.paths if case.view.withheld.path(path)}
        data = delimited(
            facts=case.view.lines(["loan_type", "requested_amount", *judged]),
            risks="\n".join(case_intake.output_in(earlier)["inferred_risks"]),
            findings="\n".join(
                scrubbed(case.applicant, f"{each.kind}: {each.text} “{each.quote}”")
                for each in case.reading.findings
            ),
            result=f"{result} The recommendation is {stance}.",
            to_verify=case.view.censored(to_note),
            options="\n".join(
                f"{action['kind']}: {action['text']}" for action in actions if action["text"] not in hidden
            ),
        )
        live = ("rationale", "text", "reviewer_notes")
        advice = attempt.ask(f"{_STANCE}\n{data}", LendingAdvice, live=live)
        if advice.recommendation != stance:
            raise Fault(f"Its advice came to {advice.recommendation}. The recommendation is {stance}.")
        if stance != "approve" and any(each.kind == "proceed" for each in advice.recommendations):
            raise Fault(f"The recommendation is {stance}, so suggest only {', '.join(REMEDIES)}.")
        texts = [advice.rationale, *(item.text for item in advice.recommendations), advice.reviewer_notes]
        check_is_no_echo(texts, attempt.prompt)
        suggested = [Action(kind=item.kind, text=item.text) for item in advice.recommendations]
        written = output(advice.rationale, suggested, advice.reviewer_notes)
        return {**written, "untraced_figures": case.view.doubtful_figures(texts, data)}

    tools = [tool_call("recommend_loan_action", actions)]
    return Task(NAME, run.prompts[NAME], by_rules, by_model, tools, only_writes=True)


def _from_notes(case: Case) -> dict[str, Fact]:
    used = {name: fact for name, fact in case.evidence.items() if fact.source == "notes"}
    return used | {each.fact: each.known() for each in case.notes.proposed}


def _to_note(case: Case, misgivings: Misgivings) -> str:
    notes = [*(each.text for each in misgivings.reasons), *warnings_of(case.trace), *misgivings.warnings]
    if case.notes.holds:
        notes.append("The notes raise a concern.")
    notes += [each.text for each in case.documents.holds]
    notes += [
        f"The {case.trace.label(name)} was read from the notes; verify it." for name in _from_notes(case)
    ]
    if missing := missing_facts(case.evaluation):
        notes.append(f"Not known well enough: {', '.join(map(case.trace.label, missing))}.")
    return " ".join(notes) or "Check the recorded figures against the applicant's documents."
