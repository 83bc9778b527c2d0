"""One scripted model for Loandesk and its peers. Each gets answers of the same length."""

import json
import time

from tests.support.model_server import Answer, Asked
from tests.support.review_script import INTAKE, sensible

PROSE = json.dumps(sensible(Asked({"response_format": {"json_schema": {"name": INTAKE}}}, {})))
_ORDER = ("case_intake", "risk_policy_checker", "lending_decision")


def after(wait_s):
    def script(asked):
        time.sleep(max(0, asked.at + wait_s - time.monotonic()))
        if asked.tools or asked.shape in (None, "UsualRoute"):
            return _for_the_usual_build(asked)
        return _as_the_release_asks(asked) or sensible(asked)

    return script


def _as_the_release_asks(asked):
    """The release's intake has other fields. It ignores those that the other agents have gained."""
    if asked.shape == INTAKE and "explicit_indicators" in str(asked.body["response_format"]):
        lists = {"explicit_indicators": ["The income is stated"], "inferred_risks": []}
        return sensible(asked) | lists | {"income_quote": ""}
    return None


def _for_the_usual_build(asked):
    messages = asked.body["messages"]
    if asked.shape:
        done = {message.get("name") for message in messages}
        return {"next": next((name for name in _ORDER if name not in done), "FINISH")}
    called = {call["function"]["name"] for message in messages for call in message.get("tool_calls", [])}
    for name in asked.tools:
        if name not in called:
            given = {"applicant_id": "A101"} if name == "fetch_applicant_record" else {"summary": PROSE}
            return Answer(tool_calls=[(name, given)])
    return PROSE


def characters(requests):
    """Messages, tools and schemas, as JSON."""
    parts = ("messages", "tools", "response_format")
    return sum(
        len(json.dumps(asked.body[part])) for asked in requests for part in parts if part in asked.body
    )
