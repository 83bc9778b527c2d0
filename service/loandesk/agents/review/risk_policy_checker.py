"""Reports how the application stands against the policy. Code judges; the model only explains."""

from loandesk.agents.attempts import AgentOutput, Attempt, Outputs, Task, tool_call
from loandesk.agents.quality import USE_NO_FIGURES, ModelAnswer, Prose, check_figures, check_is_no_echo
from loandesk.agents.review.case import Case
from loandesk.agents.review.consistency import check_agrees_with
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.policy.trace import Check
from loandesk.domain.review.result import policy_summary
from loandesk.domain.values import Json

NAME = "risk_policy_checker"
_EVIDENCE = {"tier", "condition", "fact", "outcome"}


class PolicyExplanation(ModelAnswer):
    justification: Prose


class PolicyValidity(AgentOutput):
    policy_status: PolicyStatus
    tier: str | None
    risk_category: RiskCategory
    evidence: list[Json]  # each Check, with the fact's `value`


class PolicyCheckOutput(PolicyValidity):
    policy: Json | None
    justification: str


def match_risk_policy(case: Case) -> Json | None:
    tiers = [
        {
            "name": tier.name,
            "risk_category": tier.risk_category,
            "conditions": [rule.text for rule in case.evaluation.loan.require + tier.conditions],
        }
        for tier, _, _ in case.evaluation.tiers
    ]
    found = {"name": case.policy.name, "loan_type": loan_type_key(case.applicant.loan_type), "tiers": tiers}
    return found if tiers else None


def check_policy_validity(case: Case) -> PolicyValidity:
    evaluation = case.evaluation
    return {
        "policy_status": evaluation.status,
        "tier": evaluation.tier.name if evaluation.tier else None,
        "risk_category": evaluation.risk_category,
        "evidence": [
            check.model_dump(include=_EVIDENCE) | {"value": _value_for(check, case)}
            for check in case.trace.checks
        ],
    }


def task(run: Run, case: Case, earlier: Outputs[AgentOutput]) -> Task[PolicyCheckOutput]:
    policy, validity = match_risk_policy(case), check_policy_validity(case)
    summary = policy_summary(case.evaluation)

    def output(justification: str) -> PolicyCheckOutput:
        return {"policy": policy, **validity, "justification": justification}

    def by_model(attempt: Attempt) -> PolicyCheckOutput:
        # After a long list of knock-outs that were met, a small model says that the policy is.
        telling = (check for check in case.trace.checks if not (check.required and check.outcome == "met"))
        lines = dict.fromkeys(_check_line(check, case) for check in telling)
        data = delimited(checks=case.view.censored("\n".join(lines)), result=case.view.censored(summary))
        justification = attempt.ask(data, PolicyExplanation, live=["justification"]).justification
        check_figures([justification], data, USE_NO_FIGURES)
        check_is_no_echo([justification], attempt.prompt)
        check_agrees_with([justification], case.evaluation)
        return output(justification)

    tools = [tool_call("match_risk_policy", policy), tool_call("check_policy_validity", validity)]
    return Task(NAME, run.prompts[NAME], lambda: output(summary), by_model, tools)


def _value_for(check: Check, case: Case) -> str:
    return "withheld" if case.evaluation.loan.rests_on_age([check.fact]) else case.trace.describe(check.fact)


def _check_line(check: Check, case: Case) -> str:
    who = "every tier" if check.required else f"{check.tier} tier"
    found = ", ".join(f"{each.label} is {each.value}" for each in check.values)
    if case.evaluation.loan.rests_on_age(each.name for each in check.values):
        found = "the values are withheld"
    return f"{who} needs {check.condition}; {found}: {check.outcome.replace('_', ' ')}"
