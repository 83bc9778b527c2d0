"""Reads answers that are set directly: values as in a record, or as a person types them into a box."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS, REQUIRED
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    OF_A_CO_BORROWER,
    co_borrower_key,
    field_of,
)
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.conversations.messages import NewMessage
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.values import Json
from loandesk.reading.intake_chat.plain import read_value
from loandesk.reading.intake_chat.statements import WORDED, Setting

_ANY_LOAN = {"loan_type": "home", "requested_amount": 1}
_MOST_ERRORS = 20


def read_edit(fields: Json, setting: Setting) -> MessageReading:
    """Raises Invalid, unless every field can be used."""
    answers = setting.answers
    errors: list[FieldError] = []
    values: dict[str, Value] = {}
    unknown, grouping = [], None
    given = dict(_keyed(fields, answers, errors))
    replaced = [key for key in answers.topics if key != field_of(key) and "co_borrowers" in fields]
    for key in sorted(given, key=lambda key: key not in ("currency", "loan_type", "property_value")):
        value = given[key]
        try:
            if key not in answers.topics:
                raise ValueError("is not a detail of this intake")
            if value is None or (isinstance(value, str) and not value.strip()):
                if key in REQUIRED:
                    raise ValueError("is needed for any application")
                unknown.append(key)
            else:
                so_far = replace(setting, answers=answers.after(MessageReading(values=values)))
                reading = _read(key, value, so_far)
                values, grouping = values | reading.values, reading.grouping or grouping
        except ValueError as error:
            errors.append(FieldError(f"/fields/{key[:80].replace('.', '/')}", str(error)))
    if errors:
        first = "; ".join(f"{pointer[1:]} {detail}" for pointer, detail in errors[:3])
        raise Invalid("invalid_request", f"Nothing was changed: {first}.", errors[:_MOST_ERRORS])
    removed = [key for key in replaced if key not in given and key in (*answers.values, *answers.unknown)]
    values = {
        key: one for key, one in values.items() if key not in replaced or one != answers.values.get(key)
    }
    return MessageReading(values=values, unknown=tuple(unknown), removed=tuple(removed), grouping=grouping)


def _keyed(fields: Json, answers: Answers, errors: list[FieldError]) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if name == "co_borrowers":
            each_of = value or []
            if not isinstance(each_of, list) or not all(isinstance(each, dict) for each in each_of):
                wanted = f"must be a list of objects with {', '.join(OF_A_CO_BORROWER)}"
                errors.append(FieldError("/fields/co_borrowers", wanted))
            elif len(each_of) > MAX_CO_BORROWERS:
                errors.append(FieldError("/fields/co_borrowers", f"must be at most {MAX_CO_BORROWERS}"))
            else:
                for index, each in enumerate(each_of):
                    yield from ((co_borrower_key(index, field), one) for field, one in each.items())
        elif name == "attributes" and isinstance(value, dict):
            yield from ((ATTRIBUTE_PREFIX + own, one) for own, one in value.items())
        else:
            yield (ATTRIBUTE_PREFIX + name if ATTRIBUTE_PREFIX + name in answers.topics else name), value


def _read(key: str, value: object, setting: Setting) -> MessageReading:
    topic, field = setting.answers.topics[key], field_of(key)
    if isinstance(value, bool) and topic.unit == "yes_no":
        value = "yes" if value else "no"
    if key == EXPLANATION:
        return MessageReading(values={key: _valid(NewMessage, {}, "text", value)})
    is_as_in_a_record = topic.unit == "text" or (not isinstance(value, str) and topic.unit != "points")
    if field in RECORD_FIELDS and is_as_in_a_record and field != "currency":
        return MessageReading(values={key: _valid(Applicant, _ANY_LOAN, field, value)})
    if isinstance(value, bool) or not isinstance(value, int | float | str) or len(str(value)) > 100:
        raise ValueError(f"could not be read. {topic.hint}".rstrip("."))
    held = str(setting.answers.values.get("currency", setting.currency))
    if key == "currency" and setting.answers.on_file and str(value).upper() != held:
        raise ValueError("is that of the amounts on file, which only the lender can change")
    # The box shows the currency, so that alone doesn't mean that the person has named it.
    text = str(value).strip() if topic.unit in WORDED else str(value).strip().removeprefix(held)
    reading = read_value(key, text, setting)
    for one in reading.unrecorded:
        detail = f"must be in {held}, like the other amounts" if one.why == "currency" else None
        raise ValueError(detail or f"could not be read. {topic.hint}".rstrip("."))
    return reading


def _valid(model: type[Applicant | NewMessage], others: Json, field: str, value: object) -> Value:
    try:
        valid: Value | None = getattr(model.model_validate(others | {field: value}), field)
    except ValidationError as error:
        raise ValueError(
            error.errors()[0]["msg"].removeprefix("Value error, ").replace("Input should", "must")
        ) from None
    if valid is None:
        raise ValueError("must be a value, or null")
    return valid.strip() if isinstance(valid, str) else valid
