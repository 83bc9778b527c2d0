"""Catches prose that contradicts the policy result. The result itself never depends on prose."""

from collections.abc import Iterable

from loandesk.agents.attempts import Fault
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.reading import verdicts


def check_agrees_with(texts: Iterable[str], evaluation: Evaluation) -> None:
    for clause in verdicts.asserted_clauses(texts):
        if evaluation.tier is None:
            if verdicts.says_policy_is_met(clause) or verdicts.approves(clause):
                raise Fault("It spoke of approval, or of the policy being met. The policy is not met.")
            if evaluation.status != "not_met" and verdicts.declines(clause):
                raise Fault("It spoke of declining. The policy gave no verdict; an underwriter must judge.")
            continue
        about_a_better_tier = any(
            judged.tier.name.lower() in clause for judged in evaluation.tiers if judged.outcome != "met"
        )
        if not about_a_better_tier and (verdicts.says_policy_is_not_met(clause) or verdicts.declines(clause)):
            raise Fault("It spoke of declining, or of the policy not being met. The policy is met.")


def check_gives_no_verdict(texts: Iterable[str]) -> None:
    """For an agent that works before the policy has been checked."""
    for clause in verdicts.asserted_clauses(texts):
        if verdicts.judges_the_loan(clause):
            raise Fault("It judged the application. Only describe it.")
