"""Reads a message. Rules read one that is plain. A model reads any other, and code checks its values."""

from collections.abc import Sequence

from pydantic import ConfigDict, Field

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, tool_call
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.topics import EXPLANATION, TOPICS, field_of
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.intake_chat.claimed_figures import Claim
from loandesk.reading.intake_chat.claims import UNITS, Exchange, fields_for, name_for_a_model
from loandesk.reading.intake_chat.names import HIDDEN
from loandesk.reading.intake_chat.plain import NOT_UNDERSTOOD, labelled_name, read_plainly
from loandesk.reading.intake_chat.statements import Change, Setting

NAME = "intake_reader"
MOST_CLAIMS = 20
_LONGEST_EARLIER = 400  # characters of each earlier message
_REPLACE_OR_ADD = (
    "The message also names the recorded figure. If the new figure takes its place, the change is set. "
    "Use add only if it comes on top."
)


class Stated(ModelAnswer):
    """The defaults keep a lender's prompt working that asks only for the words and the field."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    words: str
    meaning: str = ""  # before the field: a model chooses better once it has said what the words are
    field: str
    value: str | None = None
    unit: str | None = None
    change: Change = "set"


class IntakeAnswers(ModelAnswer):
    answers: list[Stated] = Field(json_schema_extra={"maxItems": MOST_CLAIMS})


class ReaderOutput(AgentOutput):
    reading: Json


def task(
    run: Run, message: str, earlier: Sequence[str], setting: Setting, person: KnownPerson
) -> Task[ReaderOutput]:
    plain = read_plainly(message, setting)

    def by_model(attempt: Attempt) -> ReaderOutput:
        known, answers = person.also_called(labelled_name(message)), setting.answers
        shown = [known.hidden_in(text)[:_LONGEST_EARLIER] for text in earlier]
        data = delimited(
            recorded=known.hidden_in(_recorded(answers)),
            also_wanted=_also_wanted(answers),
            earlier_messages="\n".join(" ".join(text.split()) for text in shown),
            question_asked=answers.topics[answers.asked].question if answers.asked else None,
            message=known.hidden_in(message),
        )
        stated = attempt.ask(data, IntakeAnswers, schema=_schema(answers)).answers[:MOST_CLAIMS]
        claims = [Claim(**one.model_dump(exclude={"meaning"})) for one in stated]
        exchange = Exchange(message, shown, known.all_names, setting)
        if attempt.number == 1 and exchange.may_be_a_correction(claims):  # a second answer stands
            raise Fault(_REPLACE_OR_ADD)
        reading, verdicts = exchange.reading(claims)
        attempt.tool_calls += [
            tool_call("record_answers", verdict, **claim._asdict())
            for claim, verdict in zip(claims, verdicts, strict=True)
        ]
        return _output(reading)

    return Task(
        NAME, run.prompts[NAME], lambda: _output(plain or NOT_UNDERSTOOD), None if plain else by_model
    )


def _output(reading: MessageReading) -> ReaderOutput:
    return {"reading": reading.model_dump(mode="json")}


def _recorded(answers: Answers) -> str:
    """What a correction may be about. The applicant sees all of it too."""
    return "\n".join(
        f"{name_for_a_model(key)}: {HIDDEN if field_of(key) == 'name' else value}"
        for key, value in answers.values.items()
        if key not in (EXPLANATION, "currency")
    )


def _also_wanted(answers: Answers) -> str:
    keys = [key for key in answers.requested if key not in TOPICS and key != EXPLANATION]
    return "\n".join(f"{key}: {answers.topics[key].label}. {answers.topics[key].hint}" for key in keys)


def _schema(answers: Answers) -> Json:
    schema = schema_of(IntakeAnswers)
    listed = schema["properties"]["answers"]
    item = with_field(listed["items"], "field", one_of(*fields_for(answers)))
    item = with_field(item, "unit", {"anyOf": [one_of(*UNITS), {"type": "null"}]})
    return with_field(schema, "answers", listed | {"items": item})
