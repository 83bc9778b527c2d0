"""The usual build of this job, as a peer: a model routes three tool-calling agents over one shared history.

Everything is in memory, nothing is streamed, and the prompts are as short as Loandesk's.
Run with a model's URL and a count, it prints its CPU time a review.
"""

import json
import sys
import time
from typing import Literal

from langchain.agents import create_agent
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command
from pydantic import BaseModel

from tests.support.desk import SAMPLES
from tests.support.policies import packaged_text

POLICY = packaged_text()
RULES = "Use only the figures given, and never invent any. A person makes the decision."
AGENTS = {
    "case_intake": (
        "You read loan applications. Fetch the record, then give a financial summary, the explicit "
        "indicators, inferred risks, the likely purpose and the years of stable income, with a quote."
    ),
    "risk_policy_checker": (
        "You check applications against the credit policy. Find the policy, check it, then give its "
        "conditions word for word, the evidence, whether it is met, and a justification."
    ),
    "lending_decision": (
        "You advise an underwriter. Get a recommended action, then give the policy status, your "
        "recommendations, a rationale and notes. When the policy is not met, never suggest approval."
    ),
}
ROUTING = (
    f"You supervise a loan review by these agents, in order: {', '.join(AGENTS)}. "
    "Given the conversation, name the next one, or FINISH when each has answered well."
)


class UsualRoute(BaseModel):
    next: Literal["case_intake", "risk_policy_checker", "lending_decision", "FINISH"]


def tools_by_agent(model):
    @tool
    def fetch_applicant_record(applicant_id: str) -> str:
        """Fetches an applicant's record."""
        return json.dumps(SAMPLES[applicant_id])

    @tool
    def match_risk_policy(summary: str) -> str:
        """Finds the policy that applies to an application."""
        return model.invoke(f"Which part of this policy applies?\n{POLICY}\nApplication: {summary}").text

    @tool
    def check_policy_validity(summary: str) -> str:
        """Checks an application against its policy."""
        return model.invoke(f"Are the policy's conditions met? {RULES}\n{summary}").text

    @tool
    def recommend_loan_action(summary: str) -> str:
        """Recommends what to do with an application."""
        return model.invoke(f"Recommend the next action for this application. {RULES}\n{summary}").text

    tools = [[fetch_applicant_record], [match_risk_policy, check_policy_validity], [recommend_loan_action]]
    return dict(zip(AGENTS, tools, strict=True))


def build(url):
    model = ChatOpenAI(model="gpt-4.1-mini", base_url=url, api_key="none")
    router = model.with_structured_output(UsualRoute)

    def supervisor(state):
        route = router.invoke([SystemMessage(ROUTING), *state["messages"]]).next
        return Command(goto="final_answer" if route == "FINISH" else route)

    def final_answer(state):
        prompt = SystemMessage(f"Write the review's result for the underwriter. {RULES}")
        return {"messages": [model.invoke([prompt, *state["messages"]])]}

    graph = StateGraph(MessagesState).add_node(supervisor).add_node(final_answer)
    for name, tools in tools_by_agent(model).items():
        graph.add_node(name, create_agent(model, tools, system_prompt=f"{AGENTS[name]} {RULES}", name=name))
        graph.add_edge(name, "supervisor")
    return graph.add_edge(START, "supervisor").add_edge("final_answer", END).compile()


def cpu_s_a_review(url, count):
    graph = build(url)

    def review():
        graph.invoke({"messages": [HumanMessage("Review applicant A101.")]}, {"recursion_limit": 25})

    review()  # the first one pays for imports
    started = time.process_time()
    for _ in range(count):
        review()
    return (time.process_time() - started) / count


if __name__ == "__main__":
    print(cpu_s_a_review(sys.argv[1], int(sys.argv[2])))
