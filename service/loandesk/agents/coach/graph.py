"""The coach's graph: four agents in a line. Nothing leaves it that the last one didn't clear."""

from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.coach import coach, compliance_officer, educator, intent_analyst
from loandesk.agents.coach.compliance_officer import Draft
from loandesk.agents.coach.fixed_wording import NO_MATCH, NO_MATERIAL, SAFE_ANSWER, declining, framed
from loandesk.agents.coach.library import Library, library_for
from loandesk.agents.run import Run
from loandesk.domain.conversations.coach import CoachOutcome
from loandesk.domain.values import Json
from loandesk.reading.coach.material import Passage
from loandesk.reading.coach.question import Question
from loandesk.reading.scrubbing import scrub


class _State(TypedDict, total=False):
    question: Question
    cited: list[Passage]
    topics: list[Json]
    plain: str  # the answer in words that no model wrote
    draft: Draft
    final: CoachOutcome


@dataclass(frozen=True)
class _Context:
    run: Run
    library: Library
    text: str


def answer(run: Run, text: str) -> CoachOutcome:
    config: Any = {"recursion_limit": run.settings.recursion_limit}
    context = _Context(run, library_for(run.settings.library_dir), text)
    final: CoachOutcome = _GRAPH.invoke({}, config, context=context)["final"]
    return final


def _intent_analyst(state: _State, runtime: Runtime[_Context]) -> _State:
    run, library, text = runtime.context.run, runtime.context.library, runtime.context.text
    intent = attempt_until_passed(run, intent_analyst.task(run, library, text))["intent"]
    return {"question": Question(scrub(text), intent)}


def _educator(state: _State, runtime: Runtime[_Context]) -> _State:
    run, library = runtime.context.run, runtime.context.library
    output = attempt_until_passed(run, educator.task(run, library, state["question"]))
    cited, topics = [Passage(**passage) for passage in output["cited"]], output.get("topics", [])
    if cited:
        return {"cited": cited, "topics": [], "plain": coach.quotation(state["question"], cited)}
    # Rules can't know that the library has nothing, only that they didn't find it.
    opening = NO_MATERIAL if output["source"] == "model" else NO_MATCH
    return {"cited": [], "topics": topics, "plain": declining(opening, [topic["title"] for topic in topics])}


def _coach(state: _State, runtime: Runtime[_Context]) -> _State:
    run, library = runtime.context.run, runtime.context.library
    question, cited = state["question"], state["cited"]
    drafts = bool(cited) and not library.titled(question.text)
    output = attempt_until_passed(run, coach.task(run, question, cited, state["plain"], drafts))
    return {"draft": Draft(output["draft"], by_model=output["source"] == "model")}


def _compliance_officer(state: _State, runtime: Runtime[_Context]) -> _State:
    run, question, cited = runtime.context.run, state["question"], state["cited"]
    # A listed title is the source of any name in it.
    listed = [Passage(**topic, text="") for topic in state["topics"]]
    cleared = compliance_officer.cleared(run, question, cited or listed, state["draft"], state["plain"])
    final: CoachOutcome = {
        "answer": framed(cleared.text if cleared else SAFE_ANSWER, question),
        "intent": question.intent,
        "sources": [passage.model_dump(exclude={"text"}) for passage in cited] if cleared else [],
        "topics": state["topics"],
        "rewritten": cleared is None or cleared.kind != "draft",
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
