"""Everything that the chat says. No model writes to an applicant here, so there is no draft to check."""

import re
from collections.abc import Iterator

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.reading.intake_chat.answers import Answers, MessageReading, Unrecorded
from loandesk.reading.intake_chat.fields import FIELDS, MONEY, Values, label_of, price_less
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.wordlists import finder

_INTRODUCTION = "Hello. I am an automated AI assistant, and I collect the details for your loan application."
_COMPLETE = "That is everything I need. Please check the details and submit them, or tell me what to change."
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
    return f"{_INTRODUCTION} {how} {_question(answers)}"


def reply(message: str, reading: MessageReading, before: Answers, after: Answers) -> str:
    """Repeats every value that was recorded, so that no misreading passes in silence."""
    words = Message(message).lower
    said = list(_noted(reading, before, after))
    said += [_why_unrecorded(one, after) for one in reading.unrecorded[:_MOST_EXPLAINED]]
    said += [aside for pattern, aside in _ASIDES if pattern.search(words)]
    if said:
        return " ".join([*dict.fromkeys(said), _question(after)])
    if after.asked is None:
        return f"I have changed nothing. {_COMPLETE}"
    if re.fullmatch(r"(?:hi|hello|hey|namaste|good \w+)(?: there)?[ .!]*", words):
        return f"{_INTRODUCTION} {_question(after)}"
    way_out = "" if after.asked in REQUIRED else " “I don't know” is an answer too."
    return f"I have recorded nothing from that. {_question(after)} {FIELDS[after.asked].hint}{way_out}"


def shown(name: str, values: Values) -> str:
    value, currency = values[name], values.get("currency")
    if isinstance(value, str):
        return value
    if name in MONEY:
        figure = f"{value:,}" if isinstance(value, int) else f"{value:,.2f}"
        if currency == "INR":
            figure = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}(?:\.|$))", ",", figure.replace(",", ""))
        return f"{currency} {figure}" if currency else figure
    if name == "term_months":
        return _count(value, "month") if value % 12 else _count(value // 12, "year")
    return _count(value, "year") if name == "stable_income_years" else str(value)


def _count(number: float, unit: str) -> str:
    return f"{number:g} {unit}{'' if number == 1 else 's'}"


def _noted(reading: MessageReading, before: Answers, after: Answers) -> Iterator[str]:
    parts = []
    for name in reading.values:
        if name != "currency":
            was = (
                f" (was {shown(name, before.values)})"
                if before.values.get(name) not in (None, after.values[name])
                else ""
            )
            parts.append(f"{label_of(name).lower()}: {shown(name, after.values)}{was}")
    parts += [f"{label_of(name).lower()}: not given" for name in reading.unknown]
    if parts:
        yield f"I have noted {'; '.join(parts).rstrip('.')}."
    if "currency" in reading.values and before.values.keys() & set(MONEY):
        yield f"I am taking all the amounts to be in {reading.values['currency']}."
    is_short = (price_less(after.values, "requested_amount") or 0) < 0
    if is_short and reading.values.keys() & {"property_value", "requested_amount"}:
        yield "That makes the loan larger than the property value; tell me if I misread either."


def _why_unrecorded(one: Unrecorded, after: Answers) -> str:
    if one.why == "too_many":
        return "That message has too many figures for me to read. Please send a few at a time."
    if one.field is None:
        return f"I wasn't sure what “{one.figure}” is for, so I left it out."
    label, hint = label_of(one.field).lower(), FIELDS[one.field].hint if one.field in FIELDS else ""
    return {
        "unplaced": f"I will work out the {label} from the loan amount and the property value.",
        "unreadable": f"I couldn't take “{one.figure}” as the {label}. {hint}",
        "several": f"I need a single answer for the {label}. {hint}",
        "difference": f"Please give the {label} as one whole figure, rather than the difference.",
        "currency": f"Please give the {label} in {after.values.get('currency')}, like the other amounts.",
        "required": f"An application needs the {label}; your best guess will do.",
        "to_change": f"Let's change the {label}.",
    }[one.why].strip()


def _question(answers: Answers) -> str:
    return FIELDS[answers.asked].question if answers.asked else _COMPLETE
