"""A turn of the intake chat: read the message, then reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.intake_chat import intake_reader
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.run import Run
from loandesk.domain.conversations.intakes import MessageOutcome
from loandesk.reading.intake_chat.answers import Answers, MessageReading
from loandesk.reading.intake_chat.replies import reply


class _State(TypedDict, total=False):
    reading: MessageReading
    outcome: MessageOutcome


@dataclass(frozen=True)
class _Context:
    run: Run
    message: str
    answers_so_far: Callable[[], Answers]
    currency: str | None
    person: KnownPerson


def take_turn(
    run: Run,
    message: str,
    answers_so_far: Callable[[], Answers],
    currency: str | None,
    person: KnownPerson,
) -> MessageOutcome:
    config: Any = {"recursion_limit": run.settings.recursion_limit}
    outcome: MessageOutcome = _GRAPH.invoke(
        {}, config, context=_Context(run, message, answers_so_far, currency, person)
    )["outcome"]
    return outcome


def _read(state: _State, runtime: Runtime[_Context]) -> _State:
    context = runtime.context
    task = intake_reader.task(
        context.run, context.message, context.answers_so_far(), context.currency, context.person
    )
    return {"reading": MessageReading.model_validate(attempt_until_passed(context.run, task)["reading"])}


def _reply(state: _State, runtime: Runtime[_Context]) -> _State:
    # Asked again, because an earlier message may have ended while the model was reading this one.
    before, reading = runtime.context.answers_so_far(), state["reading"]
    after = before.after(reading)
    outcome: MessageOutcome = {
        "answer": reply(runtime.context.message, reading, before, after),
        "fields": after.fields,
        "missing": after.missing,
        "progress": after.progress,
        "reading": reading.model_dump(mode="json"),
    }
    return {"outcome": outcome}


_GRAPH = (
    StateGraph(_State, context_schema=_Context)
    .add_node("read", _read)
    .add_node("reply", _reply)
    .add_edge(START, "read")
    .add_edge("read", "reply")
    .compile()
)
