"""Reads a message. Code reads what it can; the model points at the rest, and code checks each pointer."""

from contextlib import suppress

from pydantic import ConfigDict, Field, ValidationError

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, tool_call
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json
from loandesk.llm.exchange import ModelUnavailable, Request
from loandesk.llm.structured import find_object, schema_of
from loandesk.reading.intake_chat.answers import Answers, MessageReading
from loandesk.reading.intake_chat.fields import FIELDS
from loandesk.reading.intake_chat.pointers import follow
from loandesk.reading.intake_chat.reader import find, read_message, weigh

NAME = "intake_reader"
TOOL = "record_answers"
_LONGEST_BARE_ANSWER = 3  # words
_MOST_POINTERS = 24


class Pointer(ModelAnswer):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    words: str
    field: str = Field(json_schema_extra={"enum": list(FIELDS)})


class IntakeAnswers(ModelAnswer):
    answers: list[Pointer] = Field(json_schema_extra={"maxItems": len(FIELDS)})


class ReaderOutput(AgentOutput):
    reading: Json


_RECORD_ANSWERS = {
    "type": "function",
    "function": {
        "name": TOOL,
        "description": "Records the details that the message states.",
        "parameters": {
            keyword: value for keyword, value in schema_of(IntakeAnswers).items() if keyword != "title"
        },
    },
}


def task(
    run: Run, message: str, answers: Answers, currency: str | None, person: KnownPerson
) -> Task[ReaderOutput]:
    by_rules = read_message(message, answers, currency)

    def by_model(attempt: Attempt) -> ReaderOutput:
        if _is_bare_answer(message, answers, by_rules):
            return {**_output(by_rules), "source": "rules"}
        # The model gets the message and the question: no earlier answer, and nothing of a stored record.
        question = FIELDS[answers.asked].question if answers.asked else None
        found = find(message, answers)
        known = person.also_called(by_rules.values.get("name"))
        data = delimited(question_asked=question, message=known.hidden_in(message))
        for pointer in _ask(attempt, data)[:_MOST_POINTERS]:
            verdict = follow(found, pointer.field, known.as_typed(pointer.words, found.text.typed))
            attempt.tool_calls.append(tool_call(TOOL, verdict, field=pointer.field, words=pointer.words))
        return _output(weigh(found, currency))

    return Task(NAME, run.prompts[NAME], lambda: _output(by_rules), by_model)


def _output(reading: MessageReading) -> ReaderOutput:
    return {"reading": reading.model_dump(mode="json")}


def _is_bare_answer(message: str, answers: Answers, reading: MessageReading) -> bool:
    """A model could add nothing to "45 lakh", so none is paid to."""
    is_answered = answers.asked in (*reading.values, *reading.unknown) and not reading.unrecorded
    return is_answered and len(message.split()) <= _LONGEST_BARE_ANSWER


def _ask(attempt: Attempt, data: str) -> list[Pointer]:
    if attempt.run.supports_tools and attempt.number == 1:
        try:
            if (pointers := _by_tool_call(attempt, data)) is not None:
                return pointers
        except ModelUnavailable as error:
            if error.reason != "tools_unsupported":
                raise
    return attempt.ask(data, IntakeAnswers).answers


def _by_tool_call(attempt: Attempt, data: str) -> list[Pointer] | None:
    """None if the server took the tool and silently ignored it."""
    reply = attempt.send(Request(attempt.prompt, (attempt.opening(data),), tools=(_RECORD_ANSWERS,)))
    if not reply.tool_requests:
        with suppress(ValidationError):
            return IntakeAnswers.model_validate(find_object(reply.text)).answers
        return None
    if any(request.name != TOOL for request in reply.tool_requests):
        raise Fault(f"The only tool is {TOOL}.")
    try:
        calls = [IntakeAnswers.model_validate(find_object(call.arguments)) for call in reply.tool_requests]
    except ValidationError:
        raise Fault("It was not a list of answers, each with words and a field.") from None
    return [pointer for call in calls for pointer in call.answers]
