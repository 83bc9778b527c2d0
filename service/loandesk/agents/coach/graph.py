"""The coach's graph: four agents in a line. Nothing leaves it that the last one didn't clear."""

from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.coach import coach, compliance_officer, educator, intent_analyst
from loandesk.agents.coach.compliance_officer import Draft
from loandesk.agents.coach.fixed_wording import SAFE_ANSWER, framed
from loandesk.agents.run import Run
from loandesk.domain.conversations.coach import CoachOutcome
from loandesk.reading.coach.material import Passage
from loandesk.reading.coach.question import Question
from loandesk.reading.scrubbing import scrub


class _State(TypedDict, total=False):
    question: Question
    cited: list[Passage]
    key_point: str
    draft: Draft
    final: CoachOutcome


@dataclass(frozen=True)
class _Context:
    run: Run
    text: str


def answer(run: Run, text: str) -> CoachOutcome:
    config: Any = {"recursion_limit": run.settings.recursion_limit}
    final: CoachOutcome = _GRAPH.invoke({}, config, context=_Context(run, text))["final"]
    return final


def _intent_analyst(state: _State, runtime: Runtime[_Context]) -> _State:
    run, text = runtime.context.run, runtime.context.text
    return {
        "question": Question(scrub(text), attempt_until_passed(run, intent_analyst.task(run, text))["intent"])
    }


def _educator(state: _State, runtime: Runtime[_Context]) -> _State:
    run = runtime.context.run
    output = attempt_until_passed(run, educator.task(run, state["question"]))
    return {"cited": [Passage(**cited) for cited in output["cited"]], "key_point": output["key_point"]}


def _coach(state: _State, runtime: Runtime[_Context]) -> _State:
    run = runtime.context.run
    output = attempt_until_passed(run, coach.task(run, state["question"], state["cited"], state["key_point"]))
    return {"draft": Draft(output["draft"], by_model=output["source"] == "model")}


def _compliance_officer(state: _State, runtime: Runtime[_Context]) -> _State:
    question, cited = state["question"], state["cited"]
    cleared = compliance_officer.cleared(runtime.context.run, question, cited, state["draft"])
    final: CoachOutcome = {
        "answer": framed(cleared.text if cleared else SAFE_ANSWER, question),
        "intent": question.intent,
        "sources": [passage.model_dump(exclude={"text"}) for passage in cited] if cleared else [],
        "rewritten": cleared is None or cleared.is_rewrite,
    }
    return {"final": final}


_GRAPH = (
    StateGraph(_State, context_schema=_Context)
    .add_sequence(
        [
            (intent_analyst.NAME, _intent_analyst),
            (educator.NAME, _educator),
            (coach.NAME, _coach),
            (compliance_officer.NAME, _compliance_officer),
        ]
    )
    .add_edge(START, intent_analyst.NAME)
    .compile()
)
