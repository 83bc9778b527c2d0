"""Models that take part in a question about a case."""

import re

from tests.support.desk import WAIT
from tests.support.model_server import Answer
from tests.support.review_script import ROUTE, sensible

RESPONSE, PLAN = "CaseAnswer", "ToolPlan"
GOOD_CALLS = {
    "payment": {"interest_rate": 9, "term_months": 240},
    "what_if": {"credit_score": 760},
    "read_result": {},
}
GOOD_PLANS = {
    "payment": [{"value": "9%", "fact": "interest_rate"}, {"value": "20 years", "fact": "term_months"}],
    "what_if": [{"value": "760", "fact": "credit_score"}],
    "read_result": [],
}


def inside(tag, text):
    return " ".join(re.findall(rf"<{tag}>\n(.*?)\n</{tag}>", text, re.DOTALL))


def has_tool_results(asked):
    return asked.body["messages"][-1]["role"] == "tool"


def helpful(asked):
    """Calls each worker's first tool with the figures of the usual example, and repeats what it is told."""
    if asked.tools and has_tool_results(asked):
        return inside("result", asked.said)
    if asked.tools:
        return Answer(tool_calls=[(asked.tools[0], GOOD_CALLS[asked.tools[0]])])
    if asked.shape == PLAN:
        tool = asked.field("calls")["items"]["properties"]["tool"]["enum"][0]
        return {"calls": [{"tool": tool, "arguments": GOOD_PLANS[tool]}]}
    if asked.shape == RESPONSE:
        return {"answer": inside("findings", asked.said)}
    return sensible(asked)


def routing(*moves):
    """`helpful`, with a supervisor that makes these moves and then finishes."""
    left = iter(moves)
    return lambda asked: {"next": next(left, "finish")} if asked.shape == ROUTE else helpful(asked)


def ask(desk, review, text):
    """Gives the question once it has ended."""
    answer = desk.api.post(f"/reviews/{review['id']}/questions", json={"text": text}, headers=WAIT)
    assert answer.status_code == 202, answer.text
    assert answer.json()["finished_at"], desk.logs()
    return answer.json()


def address_of(question):
    return f"/reviews/{question['review_id']}/questions/{question['id']}"


def steps_of(desk, question, agent=None):
    found = desk.get(f"{address_of(question)}/steps", limit=200)["items"]
    return [step for step in found if agent in (None, step["agent"])]
