"""Reports how the application stands against the policy. Code judges; the model only explains."""

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Outputs, Task, tool_call
from loandesk.agents.quality import ModelAnswer, Prose, check_is_no_echo
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.policy.trace import Check
from loandesk.domain.review.result import policy_summary
from loandesk.domain.values import Json

NAME = "risk_policy_checker"
_STANCE = "In policy_status, give the result that your justification states."
_EVIDENCE = {"tier", "condition", "fact", "outcome"}


class PolicyExplanation(ModelAnswer):
    justification: Prose
    policy_status: PolicyStatus  # after the prose, so that it sums up what was written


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
        answer = attempt.ask(f"{_STANCE}\n{data}", PolicyExplanation, live=["justification"])
        if answer.policy_status != case.evaluation.status:
            raise Fault(f"It gave the result as {answer.policy_status}. It is {case.evaluation.status}.")
        check_is_no_echo([answer.justification], attempt.prompt)
        untraced = case.view.doubtful_figures([answer.justification], data)
        return {**output(answer.justification), "untraced_figures": untraced}

    tools = [tool_call("match_risk_policy", policy), tool_call("check_policy_validity", validity)]
    asked = by_model if case.trace.checks else None  # with no check, there is nothing to explain
    return Task(NAME, run.prompts[NAME], lambda: output(summary), asked, tools, only_writes=True)


def _value_for(check: Check, case: Case) -> str:
    return "withheld" if case.evaluation.loan.rests_on_age([check.fact]) else case.trace.describe(check.fact)


def _check_line(check: Check, case: Case) -> str:
    who = "every tier" if check.required else f"{check.tier} tier"
    found = ", ".join(f"{each.label} is {each.value}" for each in check.values)
    if case.evaluation.loan.rests_on_age(each.name for each in check.values):
        found = "the values are withheld"
    return f"{who} needs {check.condition}; {found}: {check.outcome.replace('_', ' ')}"
