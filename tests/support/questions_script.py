"""Models that read a question about a case."""

import re

from tests.support.desk import WAIT
from tests.support.review_script import sensible

READING = "Asks"


def change(fact, how, figure, quote=None):
    return {"quote": quote or figure, "fact": fact, "how": how, "figure": figure}


def to(fact, figure, quote=None):
    return change(fact, "to", figure, quote)


def asking(topic, *changes, **more):
    return {"quote": "", "changes": list(changes), "wants": topic} | more


def solving(fact, *until, changes=()):
    """`until` is a fact, a side and a figure."""
    target = dict(zip(("fact", "side", "figure"), until, strict=True)) if until else None
    return asking(f"needed_{fact}", *changes, until=target)


def understanding(*asks):
    """A script that reads every question as these asks."""
    return lambda asked: {"asks": list(asks)} if asked.shape == READING else sensible(asked)


def inside(tag, text):
    return " ".join(re.findall(rf"<{tag}>\n(.*?)\n</{tag}>", text, re.DOTALL))


def helpful(asked):
    """Reads the parts of the usual example, and takes any other question for one about the result."""
    if asked.shape != READING:
        return sensible(asked)
    known = {
        "at 9% over 20 years": asking("payment", to("interest_rate", "9%"), to("term_months", "20 years")),
        "score of 760": asking("what_if", to("credit_score", "760")),
    }
    question = inside("question", asked.said)
    return {"asks": [each for words, each in known.items() if words in question] or [asking("result")]}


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
