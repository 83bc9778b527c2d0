"""One agent's attempt at its task: by the model where there is one, else by rules. Each attempt is a step."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NotRequired, TypedDict, TypeVar, cast

from pydantic import BaseModel, ValidationError

from loandesk.agents.run import LiveTextFilter, NewStep, Run
from loandesk.agents.spans import agent_span, note_output
from loandesk.domain.values import Json, now
from loandesk.llm.exchange import ModelUnavailable, Reply, Request
from loandesk.llm.prompts import Prompt
from loandesk.llm.prose import ProseFilter
from loandesk.llm.structured import find_object, schema_of

MODEL_ATTEMPTS = 2  # a faulty answer goes back once

Answer = TypeVar("Answer", bound=BaseModel)


class AgentOutput(TypedDict):
    """What an agent's step holds. Each agent adds its own keys. A resumed job reads back older ones."""

    source: NotRequired[Literal["model", "rules"]]  # filled in after the attempt, unless the agent says
    untraced_figures: NotRequired[list[str]]  # in the model's prose, as written there
    prose_by_rules: NotRequired[bool]  # the model's answer stands, but its words were of no use
    fallback: NotRequired[str]  # why rules had to answer in the model's place


Output = TypeVar("Output", bound=AgentOutput, covariant=True)


class Fault(Exception):
    """The model's answer fails the check. The message goes back to the model."""


# The outputs that passed the check, by agent, in the order in which they ran.
Outputs = Mapping[str, Output]


def tool_call(name: str, result: object, **arguments: object) -> Json:
    return {"name": name, "arguments": arguments, "result": result}


@dataclass(frozen=True)
class Task(Generic[Output]):
    agent: str
    prompt: Prompt
    by_rules: Callable[[], Output]
    by_model: Callable[["Attempt"], Output] | None  # raises Fault; None if only one answer is possible
    tool_calls: Sequence[Json] = ()  # tools that code ran beforehand
    only_writes: bool = False  # if so, LOANDESK_MODEL_USE=reading leaves it to the rules


@dataclass
class Attempt:
    """One try at a task, and its way to ask the model."""

    run: Run
    key: str
    agent: str
    number: int
    prompt: Prompt
    fault: str | None = None  # of the attempt before
    tool_calls: list[Json] = field(default_factory=list)

    def opening(self, data: str) -> Json:
        """The first user message. What varies comes last, so that providers can cache the rest."""
        again = f"\n\nYour last answer was rejected: {self.fault} Answer again." if self.fault else ""
        return {"role": "user", "content": data + again}

    def send(self, request: Request, live_text: LiveTextFilter | None = None) -> Reply:
        reply = self.run.ask(self.key, self.agent, self.number, request, live_text)
        if reply.outcome == "refused":
            raise Fault("It was a refusal.")
        if reply.outcome == "truncated":
            raise Fault("It was too long; be brief.")
        return reply

    def ask(
        self, data: str, shape: type[Answer], *, live: Collection[str] = (), schema: Json | None = None
    ) -> Answer:
        """A structured answer. The text of the `live` fields is streamed to whoever is watching."""
        request = Request(self.prompt, (self.opening(data),), schema or schema_of(shape))
        found = find_object(self.send(request, (lambda: ProseFilter(live).feed) if live else None).text)
        if found is None:
            raise Fault("It was not a JSON object.")
        try:
            return shape.model_validate(found)
        except ValidationError as error:
            names = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors() if fault["loc"])
            known = [name for name in names if name in shape.model_fields]
            raise Fault(
                f"These fields were missing, empty or malformed: {', '.join(known) or 'all'}."
            ) from None


def make_attempt(
    run: Run, task: Task[Output], number: int = 1, fault: str | None = None, visit: int = 1
) -> Output | Fault:
    """Records a step, unless the job already has it. Gives its output, or why it failed the check."""
    key = f"{task.agent}/{visit}/{number}"
    output = run.recorded(key)
    if output is None:
        started_at = now()
        attempt = Attempt(run, key, task.agent, number, task.prompt, fault, list(task.tool_calls))
        with agent_span(run, task.agent, number) as span:
            output = _answer(task, attempt)
            note_output(span, output)
        run.record(NewStep(key, task.agent, number, output, started_at, attempt.tool_calls, task.prompt))
    return Fault(output["fault"]) if "fault" in output else cast(Output, output)


def attempt_until_passed(run: Run, task: Task[Output], visit: int = 1) -> Output:
    """For agents that work outside a supervisor's graph."""
    number, output = 1, make_attempt(run, task, visit=visit)
    while isinstance(output, Fault):
        number += 1
        output = make_attempt(run, task, number, str(output), visit)
    return output


def _answer(task: Task[AgentOutput], attempt: Attempt) -> Json:
    settings = attempt.run.settings
    if not (settings.model and task.by_model) or (task.only_writes and settings.model_use == "reading"):
        return {**task.by_rules(), "source": "rules"}
    if attempt.number > MODEL_ATTEMPTS:
        return {**task.by_rules(), "source": "rules", "fallback": "failed_check"}
    try:
        return {"source": "model", **task.by_model(attempt)}
    except Fault as fault:
        return {"source": "model", "fault": str(fault)}
    except ModelUnavailable as error:
        return {**task.by_rules(), "source": "rules", "fallback": error.reason}
