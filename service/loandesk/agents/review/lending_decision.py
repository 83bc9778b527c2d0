"""Advises the underwriter on what to do next. Short of the policy, it may only suggest remedies."""

from typing import Literal, TypedDict, get_args

from pydantic import Field

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Outputs, Task, tool_call
from loandesk.agents.quality import USE_NO_FIGURES, ModelAnswer, Prose, check_figures, check_is_no_echo
from loandesk.agents.review import case_intake
from loandesk.agents.review.case import Case
from loandesk.agents.review.consistency import check_agrees_with
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.agents.withheld import HIDDEN_RULE
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.policy.judgement import PolicyStatus
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.review.misgivings import misgivings_of
from loandesk.domain.review.result import policy_next_step, policy_summary
from loandesk.domain.review.warnings import warnings_of
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.notes import TENURE

NAME = "lending_decision"
Remedy = Literal["documents", "mitigation", "improvement", "reassessment"]
REMEDIES: tuple[str, ...] = get_args(Remedy)


class Suggestion(ModelAnswer):
    kind: Literal["proceed"] | Remedy
    text: Prose


class LendingAdvice(ModelAnswer):
    rationale: Prose
    reviewer_notes: Prose  # asked for last, a small model has nothing left to say
    recommendations: list[Suggestion] = Field(min_length=1)


class Action(TypedDict):
    kind: str
    text: str


class AdviceOutput(AgentOutput):
    policy_status: PolicyStatus
    rationale: str
    recommendations: list[Action]
    reviewer_notes: str


def recommend_loan_action(case: Case) -> list[Action]:
    evaluation = case.evaluation
    opening = {
        "met": ("proceed", policy_next_step(evaluation)),
        "not_met": ("mitigation", "Ask whether a guarantor or more security can be offered."),
        "insufficient_data": ("documents", policy_next_step(evaluation)),
        "no_policy": ("reassessment", policy_next_step(evaluation)),
    }[evaluation.status]
    actions = [opening, *(("improvement", path.text) for path in case.paths)]
    for name, fact in case.evidence.items():
        stated = f"{declaration_of(name).label} ({describe(name, fact)})"
        actions.append(("documents", f"Ask for proof of the {stated} that the notes state."))
    if evaluation.status == "not_met":
        actions.append(("reassessment", "Review again once the failed conditions have changed."))
    return [{"kind": kind, "text": text} for kind, text in actions]


def task(run: Run, case: Case, earlier: Outputs[AgentOutput]) -> Task[AdviceOutput]:
    evaluation = case.evaluation
    actions = recommend_loan_action(case)
    kinds = ("proceed", *REMEDIES) if evaluation.status == "met" else REMEDIES

    def output(rationale: str, recommendations: list[Action], notes: str) -> AdviceOutput:
        return {
            "policy_status": evaluation.status,
            "rationale": rationale,
            "recommendations": recommendations,
            "reviewer_notes": notes,
        }

    def by_rules() -> AdviceOutput:
        return output(policy_summary(evaluation), actions, _notes(case))

    def by_model(attempt: Attempt) -> AdviceOutput:
        result = case.view.censored(policy_summary(evaluation))
        if HIDDEN_RULE in result:  # asked why a case fails on a rule that it can't see, a model makes one up
            return {**by_rules(), "source": "rules"}
        judged = dict.fromkeys(check.condition.fact for tier in evaluation.tiers for check in tier.checks)
        hidden = {path.text for path in case.paths if case.view.withheld.path(path)}
        data = delimited(
            facts=case.view.lines(["loan_type", "requested_amount", *judged]),
            risks="\n".join(case_intake.output_in(earlier)["inferred_risks"]),
            result=result,
            to_verify=case.view.censored(_notes(case)),
            options="\n".join(
                f"{action['kind']}: {action['text']}" for action in actions if action["text"] not in hidden
            ),
        )
        advice = attempt.ask(
            data, LendingAdvice, live=("rationale", "text", "reviewer_notes"), schema=_schema(kinds)
        )
        if any(suggestion.kind not in kinds for suggestion in advice.recommendations):
            raise Fault(f"The policy is not met, so suggest only {', '.join(REMEDIES)}.")
        texts = [advice.rationale, *(item.text for item in advice.recommendations), advice.reviewer_notes]
        check_figures(texts, data, USE_NO_FIGURES)
        check_is_no_echo(texts, attempt.prompt)
        check_agrees_with(texts, evaluation)
        suggested = [Action(kind=item.kind, text=item.text) for item in advice.recommendations]
        return output(advice.rationale, suggested, advice.reviewer_notes)

    return Task(NAME, run.prompts[NAME], by_rules, by_model, [tool_call("recommend_loan_action", actions)])


def _schema(kinds: tuple[str, ...]) -> Json:
    schema = schema_of(LendingAdvice)
    listed = schema["properties"]["recommendations"]
    items = with_field(listed["items"], "kind", one_of(*kinds))
    return with_field(schema, "recommendations", listed | {"items": items, "maxItems": 3})


def _notes(case: Case) -> str:
    misgivings = misgivings_of(case.trace)
    notes = [*(each.text for each in misgivings.reasons), *warnings_of(case.trace), *misgivings.warnings]
    if TENURE in case.evidence:
        notes.append("The years of stable income were read from the notes; verify them.")
    if missing := missing_facts(case.evaluation):
        notes.append(f"Not known well enough: {', '.join(map(case.trace.label, missing))}.")
    return " ".join(notes) or "Check the recorded figures against the applicant's documents."
