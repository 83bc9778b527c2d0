"""The agents of a review's team, in the only order in which they may work."""

from collections.abc import Callable, Mapping

from loandesk.agents.attempts import AgentOutput, Outputs, Task
from loandesk.agents.review import case_intake, lending_decision, risk_policy_checker
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run

# Each is given the case with the evidence found so far, and the outputs of the agents before it.
MEMBERS: Mapping[str, Callable[[Run, Case, Outputs[AgentOutput]], Task[AgentOutput]]] = {
    case_intake.NAME: case_intake.task,
    risk_policy_checker.NAME: risk_policy_checker.task,
    lending_decision.NAME: lending_decision.task,
}
