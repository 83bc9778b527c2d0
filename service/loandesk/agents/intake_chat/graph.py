"""A turn of the intake chat: read the message, then reply."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.runtime import Runtime

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.intake_chat import intake_reader
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.run import Run
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.records import fields_of
from loandesk.domain.conversations.intakes import MessageOutcome
from loandesk.reading.intake_chat.replies import reply
from loandesk.reading.intake_chat.statements import Setting


class _State(TypedDict, total=False):
    reading: MessageReading
    outcome: MessageOutcome


@dataclass(frozen=True)
class Turn:
    run: Run
    message: str
    earlier: Sequence[str]  # the messages that it may correct
    setting_now: Callable[[], Setting]
    person: KnownPerson


def take_turn(turn: Turn) -> MessageOutcome:
    config: Any = {"recursion_limit": turn.run.settings.recursion_limit}
    outcome: MessageOutcome = _GRAPH.invoke({}, config, context=turn)["outcome"]
    return outcome


def _read(state: _State, runtime: Runtime[Turn]) -> _State:
    turn = runtime.context
    task = intake_reader.task(turn.run, turn.message, turn.earlier, turn.setting_now(), turn.person)
    return {"reading": MessageReading.model_validate(attempt_until_passed(turn.run, task)["reading"])}


def _reply(state: _State, runtime: Runtime[Turn]) -> _State:
    # Asked again, because an earlier message may have ended while the model was reading this one.
    setting, reading = runtime.context.setting_now(), state["reading"]
    after = setting.answers.after(reading)
    outcome: MessageOutcome = {
        "answer": reply(
            runtime.context.message,
            reading,
            setting.answers,
            after,
            setting.currency,
            model_failed=runtime.context.run.degraded,
        ),
        "fields": fields_of(after),
        "missing": after.missing,
        "progress": after.progress,
        "reading": reading.model_dump(mode="json"),
    }
    return {"outcome": outcome}


_GRAPH = (
    StateGraph(_State, context_schema=Turn)
    .add_node("read", _read)
    .add_node("reply", _reply)
    .add_edge(START, "read")
    .add_edge("read", "reply")
    .compile()
)
