"""The review graph: the supervisor's team and the panel side by side, then the supervisor's final result."""

import operator
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Send

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.panel import reviewer
from loandesk.agents.panel.reviewer_file import Reviewer
from loandesk.agents.review.case import Case
from loandesk.agents.review.team import run_team
from loandesk.agents.run import Run
from loandesk.domain.review.panel import Opinion, Panel, convene
from loandesk.domain.review.result import build_result
from loandesk.domain.review.review import ReviewOutcome


class _State(TypedDict, total=False):
    judged: Case
    opinions: Annotated[list[Opinion], operator.add]
    final: ReviewOutcome


class _ReviewerInput(TypedDict):
    reviewer: Reviewer


@dataclass(frozen=True)
class _Context:
    run: Run
    case: Case


def review(run: Run, case: Case, with_panel: bool) -> ReviewOutcome:
    if not with_panel:  # with nothing beside it, the supervisor's graph is the whole review
        return _outcome(run, run_team(run, case), None)
    config: Any = {
        "recursion_limit": run.settings.recursion_limit,
        "max_concurrency": 1 + len(run.prompts.reviewers),
    }
    final: ReviewOutcome = _GRAPH.invoke({"opinions": []}, config, context=_Context(run, case))["final"]
    return final


def _fan_out(state: _State, runtime: Runtime[_Context]) -> list[str | Send]:
    reviewers = runtime.context.run.prompts.reviewers
    return ["team", *(Send("reviewer", _ReviewerInput(reviewer=each)) for each in reviewers)]


def _team(state: _State, runtime: Runtime[_Context]) -> _State:
    # One node, because parallel nodes wait for each other at every superstep.
    return {"judged": run_team(runtime.context.run, runtime.context.case)}


def _reviewer(state: _ReviewerInput, runtime: Runtime[_Context]) -> _State:
    run = runtime.context.run
    output = attempt_until_passed(run, reviewer.task(state["reviewer"], runtime.context.case.read_by_rules()))
    if run.settings.model:
        run.flush()  # the team may be waiting on the model for a while yet
    return {"opinions": [reviewer.opinion_in(output)]}


def _final_result(state: _State, runtime: Runtime[_Context]) -> _State:
    return {"final": _outcome(runtime.context.run, state["judged"], convene(state["opinions"]))}


def _outcome(run: Run, case: Case, panel: Panel | None) -> ReviewOutcome:
    result = build_result(
        case.trace, case.paths, case.notes, panel, run.degraded, case.self_report, case.documents
    )
    return {
        "result": result.model_dump(mode="json"),
        "panel": panel.model_dump(mode="json") if panel else None,
    }


_GRAPH = (
    StateGraph(_State, context_schema=_Context)
    .add_node("team", _team)
    .add_node("reviewer", _reviewer, input_schema=_ReviewerInput)
    .add_node("final_result", _final_result)
    .add_conditional_edges(START, _fan_out, ["team", "reviewer"])
    .add_edge("team", "final_result")
    .add_edge("reviewer", "final_result")
    .compile()
)
