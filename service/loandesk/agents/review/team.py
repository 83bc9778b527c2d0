"""The supervisor's team for a review. Only one order is legal: intake, policy check, decision."""

from loandesk.agents.attempts import Task
from loandesk.agents.review import case_intake, lending_decision, risk_policy_checker
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run
from loandesk.agents.supervisor import FINISH, Outputs, Team, supervise
from loandesk.agents.view import delimited

ORDER = (case_intake.NAME, risk_policy_checker.NAME, lending_decision.NAME)


def run_team(run: Run, case: Case) -> Case:
    """Gives the case as it was judged, with any fact that intake found in the notes."""
    latest = case  # kept between agents, so that the policy is run once

    def judged(outputs: Outputs) -> Case:
        nonlocal latest
        latest = latest.with_evidence(case_intake.evidence_found(outputs[case_intake.NAME]))
        return latest

    def task_for(agent: str, outputs: Outputs) -> Task:
        if agent == case_intake.NAME:
            return case_intake.task(run, case)
        if agent == risk_policy_checker.NAME:
            return risk_policy_checker.task(run, judged(outputs))
        return lending_decision.task(run, judged(outputs), outputs[case_intake.NAME])

    return judged(supervise(run, Team(ORDER, run.prompts["supervisor"], _legal_moves, _briefing, task_for)))


def _legal_moves(outputs: Outputs) -> list[str]:
    return [next((agent for agent in ORDER if agent not in outputs), FINISH)]


def _briefing(outputs: Outputs) -> str:
    return delimited(done=", ".join(outputs) or "nothing yet")
