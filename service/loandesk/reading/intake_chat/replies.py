"""Everything that the chat says. No model writes to an applicant here, so there is no draft to check."""

from collections.abc import Iterator
from decimal import Decimal

from babel.numbers import format_decimal

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading, Unrecorded
from loandesk.domain.conversations.intake.topics import (
    EXPLANATION,
    co_borrower_key,
    co_borrowers_in,
    field_of,
    price_less,
)
from loandesk.reading.intake_chat.plain import tidy
from loandesk.reading.wordlists import finder

_INTRODUCTION = "Hello. I am an automated AI assistant, and I collect the details for your loan application."
_COMPLETE = "That is everything I need. Please check the details and submit them, or tell me what to change."
_NOT_UNDERSTOOD = "I didn't understand that, so I have recorded nothing."
_NOT_READ = "I couldn't read that just now, so I have recorded nothing. Please send it again in a moment."
_USE_THE_LIST = "You can also fill in or change any detail in the list of details."
_ASIDES = (
    (
        finder(r"""
            (?:are_you|r_u|is_this|am_i)_(?:\w+_){0,5}(?:human|person|real|\w*bot|ai|machine|automated)
            who_are_you
        """),
        "I am an automated AI assistant, not a person.",
    ),
    (
        finder(r"""
            qualif(?:y|ied) (?:pre.?)?approv\w+ eligib\w+ chances? odds reject\w* denied declined sanction\w*
            good_enough (?:will|would)_(?:i|we)_get
        """),
        "I can't say how it will turn out. I only collect the details, and the lender's staff decide.",
    ),
    (
        finder(r"""
            married divorced widowed pregnant religion caste race muslim hindu christian sikh jewish hispanic
            disabled disability
        """),
        "Personal matters of that kind are no part of the application, and I leave them out of it.",
    ),
    (
        finder(r"should_i advice advise recommend what_(?:\w+_){0,3}rates? (?:interest_)?rates?(?=\?)"),
        "I can't advise or quote rates here. The money coach explains general questions.",
    ),
)
_MOST_EXPLAINED = 3


def greeting(answers: Answers) -> str:
    how = (
        "Your earlier answers are kept, and you can change any of them."
        if answers.values.keys() - {"currency"}
        else "Tell me about the loan in your own words, with as many details at a time as you like."
    )
    wanted = [key for key in answers.requested if key in answers.missing]
    if labels := [_label(key, answers) for key in wanted if key != EXPLANATION]:
        how += f" The lender needs to know: {'; '.join(labels)}."
        if answers.request and EXPLANATION in wanted:
            how += f" After that I will put its question to you: “{answers.request.question}”"
    return f"{_INTRODUCTION} {how} {question(answers)}"


def question(answers: Answers) -> str:
    return answers.topics[answers.asked].question if answers.asked else _COMPLETE


def reply(
    message: str,
    reading: MessageReading,
    before: Answers,
    after: Answers,
    currency: str | None,
    *,
    model_failed: bool = False,
) -> str:
    """Repeats every value that was recorded, so that no misreading passes in silence."""
    words = tidy(message).lower()
    said = list(noted(reading, before, after, currency))
    explained = [one for one in reading.unrecorded if one.why != "not_understood"]
    said += [why_unrecorded(one, after, currency) for one in explained[:_MOST_EXPLAINED]]
    if EXPLANATION not in reading.values:
        said += [aside for pattern, aside in _ASIDES if pattern.search(words)]
    if len(explained) < len(reading.unrecorded):
        said.append(f"{_NOT_READ if model_failed else _NOT_UNDERSTOOD} {_USE_THE_LIST}")
    elif said:
        return " ".join([*dict.fromkeys(said), question(after)])
    else:
        said.append(f"I have recorded nothing from that. {_USE_THE_LIST}")
    if after.asked is None:
        return " ".join([*said, "Submit them when they are right."])
    way_out = "" if after.asked in REQUIRED else " “I don't know” is an answer too."
    return " ".join([*said, question(after), _hint(after.asked, after) + way_out]).replace("  ", " ")


def shown(key: str, answers: Answers, currency: str | None) -> str:
    """`currency` is that of sums that name none."""
    value, unit = answers.with_down_payment[key], answers.topics[key].unit
    if isinstance(value, str):
        return value.replace("_", " ") if unit == "choice" else value
    if unit == "money":
        code = answers.values.get("currency", currency)
        in_lakhs = answers.grouping == "lakhs" or (answers.grouping is None and code == "INR")
        layout = ("#,##,##0" if in_lakhs else "#,##0") + ("" if isinstance(value, int) else ".00")
        return f"{code or ''} {format_decimal(Decimal(str(value)), layout, 'en')}".strip()
    if unit == "months":
        return _count(value, "month") if value % 12 or not value else _count(value // 12, "year")
    return _count(value, "year") if unit == "years" else f"{value}{'%' * (unit == 'percent')}"


def noted(reading: MessageReading, before: Answers, after: Answers, currency: str | None) -> Iterator[str]:
    parts = []
    for key in (*reading.values, *reading.added):
        if key not in ("currency", EXPLANATION):
            asides = [reading.workings[key]] if key in reading.workings else []
            if before.values.get(key) not in (None, after.values[key]):
                asides.append(
                    f"was {shown(key, before.model_copy(update={'grouping': after.grouping}), currency)}"
                )
            aside = f" ({'; '.join(asides)})" if asides else ""
            parts.append(f"{_label(key, after)}: {shown(key, after, currency)}{aside}")
    parts += [f"{_label(key, after)}: not given" for key in reading.unknown if key not in after.values]
    if parts:
        yield f"I have noted {'; '.join(parts).rstrip('.')}."
    if EXPLANATION in reading.values:
        yield "I will pass that answer to the lender word for word. It changes none of the other details."
    if kept := [_label(key, after) for key in reading.unknown if key in after.values]:
        yield f"I have kept what is on file for the {' and the '.join(kept)}."
    gone = [key for key in before.values if key not in after.values and key not in reading.unknown]
    for n in sorted({*co_borrowers_in(before.values)} - {*co_borrowers_in(after.values)}):
        who = before.values.get(co_borrower_key(n, "name"), "a co-borrower")
        yield f"I have taken {who} off the application."
        gone = [key for key in gone if key != co_borrower_key(n, field_of(key))]
    if gone := [key for key in gone if key != "down_payment" or key not in after.with_down_payment]:
        yield f"I have taken out the {', the '.join(_label(key, before) for key in gone)}."
    had_sums = any(before.topics[key].unit == "money" for key in before.values)
    was, now = (each.values.get("currency", currency) for each in (before, after))
    if had_sums and was != now:
        yield f"I am taking all the amounts to be in {now}."
    yield from _mismatch(reading, after)


def why_unrecorded(one: Unrecorded, after: Answers, currency: str | None) -> str:
    if one.field is None:
        return f"I have not used “{one.figure}”."
    label, hint = _label(one.field, after), after.topics[one.field].hint
    code = after.values.get("currency", currency)
    unread = (
        f"I couldn't take “{one.figure}” as the {label}."
        if one.figure
        else f"I couldn't be sure of the {label}."
    )
    return {
        "several": f"I need a single answer for the {label}. {hint}",
        "difference": f"Please give the {label} as one whole figure, rather than the difference.",
        "currency": f"Please give the {label} in {code}, like the other amounts.",
        "required": f"An application needs the {label}; your best guess will do.",
        "take_home": f"“{one.figure}” is take-home pay, so I left it out. I need the income before tax.",
        "hours": f"To work out a year's pay from “{one.figure}”, I need to know how much you work in a week.",
    }.get(one.why, f"{unread} {hint}")


def _mismatch(reading: MessageReading, after: Answers) -> Iterator[str]:
    if {*reading.values, *reading.added}.isdisjoint({"property_value", "requested_amount", "down_payment"}):
        return
    rest = price_less(after.values, "requested_amount")
    if rest is not None and rest < 0:
        yield "That makes the loan larger than the property value; tell me if I misread either."
    elif rest is not None and after.values.get("down_payment", rest) != rest:
        yield "The loan amount and the down payment don't add up to the property value."


def _hint(key: str, answers: Answers) -> str:
    topic = answers.topics[key]
    return "" if topic.hint in topic.question else topic.hint


def _label(key: str, answers: Answers) -> str:
    label = answers.topics[key].label
    return label[:1].lower() + label[1:]


def _count(number: float, unit: str) -> str:
    return f"{number:g} {unit}{'' if number == 1 else 's'}"
