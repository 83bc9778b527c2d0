"""A question's graph: it is read once, each part goes to its specialist, and the answers are put together."""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypedDict, cast

import langsmith
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from loandesk.agents.attempts import attempt_until_passed, tool_call
from loandesk.agents.questions import question_reader
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.checking import MAX_PARTS
from loandesk.agents.questions.parts import Part
from loandesk.agents.questions.responder import respond
from loandesk.agents.questions.specialists import WORK, PartAnswer, answer_part
from loandesk.agents.run import NewStep, Run
from loandesk.agents.spans import agent_span
from loandesk.domain.conversations.asks import Topic
from loandesk.domain.conversations.questions import QuestionOutcome
from loandesk.domain.values import Json, now

RESPONDER = "responder"

# Tracing variables in the environment would send applicants' data to a third party.
langsmith.configure(enabled=False)


class _State(TypedDict):
    parts: list[Part]
    answers: list[PartAnswer]
    response: PartAnswer | None


@dataclass(frozen=True)
class _Context:
    run: Run
    case: ReviewedCase
    question: str  # scrubbed


def answer(run: Run, case: ReviewedCase, question: str) -> QuestionOutcome:
    config: Any = {"recursion_limit": run.settings.recursion_limit}
    start, context = _State(parts=[], answers=[], response=None), _Context(run, case, case.scrubbed(question))
    end = _graph().invoke(start, config, context=context)
    workers = dict.fromkeys(WORK[topic].specialist for topic, _ in _answerable(end["parts"]))
    response: PartAnswer = end["response"]
    return {
        "answer": response["answer"],
        "understood_as": response["understood_as"],
        "workers": list(workers),
    }


@cache
def _graph() -> CompiledStateGraph[_State, _Context, _State, _State]:
    graph = StateGraph(_State, context_schema=_Context)
    graph.add_node("read", _read).add_node("specialist", _specialist).add_node(RESPONDER, _respond)
    graph.add_edge(START, "read").add_edge(RESPONDER, END)
    for node in ("read", "specialist"):
        graph.add_conditional_edges(node, _next, ["specialist", RESPONDER])
    return graph.compile()


def _next(state: _State) -> str:
    return "specialist" if len(state["answers"]) < len(_answerable(state["parts"])) else RESPONDER


def _answerable(parts: list[Part]) -> list[tuple[Topic, Part]]:
    return [(part.topic, part) for part in parts[:MAX_PARTS] if part.topic]


def _read(state: _State, runtime: Runtime[_Context]) -> Json:
    given = runtime.context
    output = attempt_until_passed(given.run, question_reader.task(given.run, given.case, given.question))
    return {"parts": [Part.model_validate(each) for each in output["parts"]]}


def _specialist(state: _State, runtime: Runtime[_Context]) -> Json:
    run, done = runtime.context.run, len(state["answers"])
    topic, part = _answerable(state["parts"])[done]
    # No earlier release used such a key, so a step of its agents is never taken for one of these.
    key = f"part/{done + 1}"
    if (output := run.recorded(key)) is None:
        with agent_span(run, WORK[topic].specialist):
            started_at, found = now(), answer_part(runtime.context.case, topic, part)
        call = tool_call(topic, found["answer"], **part.scenario.model_dump(exclude_none=True))
        output = {**found, "source": "rules"}
        run.record(NewStep(key, WORK[topic].specialist, 1, output, started_at, [call]))
    return {"answers": [*state["answers"], cast(PartAnswer, output)]}


def _respond(state: _State, runtime: Runtime[_Context]) -> Json:
    given, key = runtime.context, "response"
    if (output := given.run.recorded(key)) is None:
        started_at = now()
        with agent_span(given.run, RESPONDER):
            response = respond(
                given.case, given.question, state["parts"], state["answers"], given.run.degraded
            )
        output = {**response, "source": "rules"}
        given.run.record(NewStep(key, RESPONDER, 1, output, started_at))
    return {"response": output}
