"""From a stored record to a chat's answers, and back."""

from collections.abc import Collection
from copy import deepcopy

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.self_report import Explanation
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.request import Request
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    KEPT,
    OF_A_CO_BORROWER,
    Values,
    co_borrower_key,
    co_borrowers_in,
    field_of,
)
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import Json, now

# A record's stated ratios, and the fields that they rest on.
_RESTS_ON = {
    "debt_to_income_ratio": {"annual_income", "monthly_debt", "requested_amount", "term_months"},
    "loan_to_value": {"requested_amount", "property_value"},
}
# A stated debt ratio can't have counted these, if the record lacked them.
_FURTHER_DEBT = ("monthly_debt", "monthly_housing_costs", "co_borrowers")


def answers_from(
    record: Json,
    self_reported: Collection[str] = (),
    unknown: Collection[str] = (),
    request: Request | None = None,
) -> Answers:
    """Takes only what the applicant may see: the chat's own fields, and co-borrowers that they added."""
    values = {name: record[name] for name in KEPT if name in record}
    if "co_borrowers" in self_reported:
        values |= keyed_co_borrowers(record["co_borrowers"])
    answers = Answers(values=values, on_file=values, unknown=tuple(unknown), request=request)
    return answers.after(MessageReading())


def carried_over(fresh: Answers, unfinished: Answers) -> Answers:
    """A new link starts with the last one's answers. A fact that the lender has changed since stands."""
    keys = [
        key
        for key in unfinished.answered
        if key in fresh.topics and fresh.on_file.get(key) == unfinished.on_file.get(key)
    ]
    if fresh.topics.get(EXPLANATION) != unfinished.topics.get(EXPLANATION):
        keys = [key for key in keys if key != EXPLANATION]
    reading = MessageReading(
        values={key: unfinished.values[key] for key in keys if key in unfinished.values},
        unknown=tuple(key for key in keys if key in unfinished.unknown),
        grouping=unfinished.grouping,
    )
    return fresh.after(reading)


def request_after(unfinished: Answers, intake_id: str, new: Request | None) -> Request | None:
    """A new link asks what the last one did, unless it names something else. What was answered stays."""
    old = unfinished.request
    if old is None or new is None or (old.were_named and not new.were_named):
        return old or new
    answered = {key: topic for key, topic in old.topics.items() if key in unfinished.answered}
    is_replaced = EXPLANATION in unfinished.values and new.question != old.question
    explained = explanations_in(unfinished, intake_id) if is_replaced else old.explained_before
    return new.model_copy(update={"topics": answered | new.topics, "explained_before": explained})


def explanations_in(answers: Answers, intake_id: str) -> tuple[Explanation, ...]:
    if (request := answers.request) is None or request.question is None:
        return request.explained_before if request else ()
    answer = answers.values.get(EXPLANATION)
    latest = Explanation(
        question=request.question,
        answer=None if answer is None else str(answer),
        reason=request.reason,
        asked_by=request.asked_by,
        answered_at=now(),
        intake_id=intake_id,
    )
    return (*request.explained_before, latest)


def keyed_co_borrowers(co_borrowers: list[Json]) -> dict[str, Value]:
    return {
        co_borrower_key(index, field): each[field]
        for index, each in enumerate(co_borrowers)
        for field in OF_A_CO_BORROWER
        if field in each
    }


def fields_of(answers: Answers) -> Json:
    """As in a PUT body. The debt ratio is left for the review to derive, at its own policy's rate."""
    values = answers.with_down_payment
    fields: Json = {}
    for key in answers.topics:
        if key in values and key == field_of(key) != EXPLANATION:
            _put(fields, key, _as_stored(answers, key, values[key]))
    return fields | ({"co_borrowers": others} if (others := _co_borrowers(values)) else {})


def changed_by_the_lender(answers: Answers, record: Json) -> list[str]:
    """What the chat would overwrite without having shown it."""
    return [
        key
        for key in _changed(answers)
        if key in KEPT
        and record.get(key) not in (None, answers.on_file.get(key))
        and str(record[key]).casefold() != str(answers.values.get(key)).casefold()
    ]


def onto(record: Json, answers: Answers) -> Json:
    """The stored record with what this chat changed. Edits to other fields in the meantime stay."""
    merged, values, changed = deepcopy(record), answers.with_down_payment, _changed(answers)
    if _RESTS_ON["loan_to_value"].intersection(changed) and "down_payment" not in answers.values:
        changed.append("down_payment")
    for key in changed:
        if key == field_of(key):
            _put(merged, key, _as_stored(answers, key, values.get(key)))
    if any(key != field_of(key) for key in changed):
        were_shown = bool(co_borrowers_in(answers.on_file))
        theirs = [] if were_shown else record.get("co_borrowers", [])
        _put(merged, "co_borrowers", _joined(theirs, _co_borrowers(values)) or None)
    return {name: value for name, value in merged.items() if name not in _outdated(record, merged)}


def _changed(answers: Answers) -> list[str]:
    keys = dict.fromkeys([*answers.values, *answers.on_file])
    return [key for key in keys if key != EXPLANATION and answers.values.get(key) != answers.on_file.get(key)]


def _outdated(before: Json, after: Json) -> set[str]:
    """A stated ratio is used as given, so it must go when a figure behind it changes."""
    changed = {name for name, value in before.items() if after.get(name) != value}
    outdated = {name for name, sources in _RESTS_ON.items() if sources & changed}
    if any(after.get(name) and after[name] != before.get(name) for name in _FURTHER_DEBT):
        outdated.add("debt_to_income_ratio")
    return outdated


def _co_borrowers(values: Values) -> list[Json]:
    return [
        {field: values[key] for field in OF_A_CO_BORROWER if (key := co_borrower_key(n, field)) in values}
        for n in co_borrowers_in(values)
    ]


def _joined(on_file: list[Json], added: list[Json]) -> list[Json]:
    """The same name is the same person, whose income must not count twice."""
    joined = list(on_file)
    names = [str(each.get("name", "")).casefold() for each in on_file]
    for each in added:
        if (name := each.get("name", "").casefold()) and name in names:
            joined[names.index(name)] = joined[names.index(name)] | each
        else:
            joined.append(each)
    return joined


def _as_stored(answers: Answers, key: str, value: Value | None) -> Value | None:
    return value == "yes" if value and answers.topics[key].unit == "yes_no" else value


def _put(record: Json, key: str, value: object) -> None:
    holder = record.setdefault("attributes", {}) if key.startswith(ATTRIBUTE_PREFIX) else record
    if value is None:
        holder.pop(key.removeprefix(ATTRIBUTE_PREFIX), None)
    else:
        holder[key.removeprefix(ATTRIBUTE_PREFIX)] = value
