"""The supervisor: code decides which moves are legal, and a model may only choose among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypedDict

import langsmith
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from loandesk.agents.attempts import Attempt, Fault, Output, Outputs, Task, make_attempt
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import NewStep, Run
from loandesk.agents.spans import agent_span, note_output
from loandesk.domain.values import Json, now
from loandesk.llm.exchange import ModelUnavailable
from loandesk.llm.prompts import Prompt
from loandesk.llm.structured import one_of, schema_of, with_field

SUPERVISOR = "supervisor"
FINISH = "finish"

# Tracing variables in the environment would send applicants' data to a third party.
langsmith.configure(enabled=False)


@dataclass(frozen=True)
class Team(Generic[Output]):
    members: tuple[str, ...]
    prompt: Prompt
    legal_moves: Callable[[Outputs[Output]], Sequence[str]]  # members or FINISH; rules take the first
    briefing: Callable[[Outputs[Output]], str]  # what a routing model is told
    task_for: Callable[[str, Outputs[Output]], Task[Output]]
    offered_moves: Callable[[Outputs[Output]], Sequence[str]] | None = None  # if fewer than the legal ones


class Route(ModelAnswer):
    next: str


class _State(TypedDict):
    outputs: Outputs[Any]
    visits: tuple[str, ...]  # every agent sent to work so far; being sent back is not a new visit
    moves: int
    attempt: int
    fault: str | None  # of the latest attempt


@dataclass(frozen=True)
class _Context:
    run: Run
    team: Team[Any]


def supervise(run: Run, team: Team[Output]) -> Outputs[Output]:
    """Runs the team until the supervisor finishes. Raises GraphRecursionError if it never does."""
    start = _State(outputs={}, visits=(), moves=0, attempt=0, fault=None)
    config: Any = {"recursion_limit": run.settings.recursion_limit}
    outputs: Outputs[Output] = _graph(team.members).invoke(start, config, context=_Context(run, team))[
        "outputs"
    ]
    return outputs


@cache
def _graph(members: tuple[str, ...]) -> CompiledStateGraph[_State, _Context, _State, _State]:
    graph = StateGraph(_State, context_schema=_Context)
    graph.add_node(SUPERVISOR, _supervisor, destinations=(*members, END))
    graph.add_edge(START, SUPERVISOR)
    for member in members:
        graph.add_node(member, _member)
        graph.add_edge(member, SUPERVISOR)
    return graph.compile()


def _member(state: _State, runtime: Runtime[_Context]) -> Json:
    name = state["visits"][-1]
    task = runtime.context.team.task_for(name, state["outputs"])
    output = make_attempt(
        runtime.context.run, task, state["attempt"], state["fault"], state["visits"].count(name)
    )
    if isinstance(output, Fault):
        return {"fault": str(output)}
    return {"fault": None, "outputs": {**state["outputs"], name: output}}


def _supervisor(state: _State, runtime: Runtime[_Context]) -> Command[str]:
    run, team = runtime.context.run, runtime.context.team
    key = f"{SUPERVISOR}/{state['moves'] + 1}"
    move = run.recorded(key)
    if move is None:
        started_at = now()
        if state["fault"]:
            move = {"next": state["visits"][-1], "sent_back": state["fault"], "source": "rules"}
        else:
            move = _route(Attempt(run, key, SUPERVISOR, 1, team.prompt), team, state["outputs"])
        run.record(NewStep(key, SUPERVISOR, 1, move, started_at))
    update: Json = {"moves": state["moves"] + 1, "attempt": state["attempt"] + 1}
    if not state["fault"]:
        update |= {"visits": (*state["visits"], move["next"]), "attempt": 1}
    return Command(goto=END if move["next"] == FINISH else move["next"], update=update)


def _route(attempt: Attempt, team: Team[Output], outputs: Outputs[Output]) -> Json:
    legal = team.legal_moves(outputs)
    settings = attempt.run.settings
    asks_anyway = settings.supervisor == "model" and settings.model_use == "all"
    if not settings.model or (len(legal) == 1 and not asks_anyway):
        return {"next": legal[0], "source": "rules"}
    with agent_span(attempt.run, SUPERVISOR) as span:  # a move that needs no choice isn't worth a span
        move = _route_by_model(attempt, team, outputs, legal)
        note_output(span, move)
    return move


def _route_by_model(
    attempt: Attempt, team: Team[Output], outputs: Outputs[Output], legal: Sequence[str]
) -> Json:
    by_rules = {"next": legal[0], "source": "rules"}
    offered = team.offered_moves(outputs) if team.offered_moves else legal
    schema = with_field(schema_of(Route), "next", one_of(*offered))
    try:
        chosen = attempt.ask(team.briefing(outputs), Route, schema=schema).next.strip()
    except Fault:
        return by_rules | {"corrected": {"proposed": None, "why": "unreadable"}}
    except ModelUnavailable as error:
        return by_rules | {"fallback": error.reason}
    if chosen.lower() in legal:
        return {"next": chosen.lower(), "source": "model"}
    why = "out_of_turn" if chosen.lower() in (*team.members, FINISH) else "invented"
    return by_rules | {"corrected": {"proposed": chosen[:100], "why": why}}
