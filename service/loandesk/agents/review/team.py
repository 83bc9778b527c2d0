"""Runs a review's agents under the supervisor. Only one order is legal."""

from loandesk.agents.attempts import AgentOutput, Outputs, Task
from loandesk.agents.review import case_intake
from loandesk.agents.review.case import Case
from loandesk.agents.review.members import MEMBERS
from loandesk.agents.run import Run
from loandesk.agents.supervisor import FINISH, Team, supervise
from loandesk.agents.view import delimited


def run_team(run: Run, case: Case) -> Case:
    """Gives the case as it was judged, with all that was found in the notes."""

    def as_read(outputs: Outputs[AgentOutput]) -> Case:
        nonlocal case  # kept from agent to agent, so that the policy is not run again for each
        if case_intake.NAME in outputs:
            case = case_intake.as_read(case, case_intake.output_in(outputs))
        return case

    def task_for(agent: str, outputs: Outputs[AgentOutput]) -> Task[AgentOutput]:
        return MEMBERS[agent](run, as_read(outputs), outputs)

    team = Team(tuple(MEMBERS), run.prompts["supervisor"], _legal_moves, _briefing, task_for)
    return as_read(supervise(run, team))


def _legal_moves(outputs: Outputs[AgentOutput]) -> list[str]:
    return [next((agent for agent in MEMBERS if agent not in outputs), FINISH)]


def _briefing(outputs: Outputs[AgentOutput]) -> str:
    return delimited(done=", ".join(outputs) or "nothing yet")
