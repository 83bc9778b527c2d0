"""Reads one message. Whatever is in doubt is not recorded, and the reply says so."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal, to_number
from loandesk.reading.intake_chat.answers import Answers, MessageReading, Unrecorded, Why
from loandesk.reading.intake_chat.choices import CHOICES, read_choice
from loandesk.reading.intake_chat.cues import OTHER
from loandesk.reading.intake_chat.fields import KEPT, MONEY, PROPERTY, is_for_property, price_less
from loandesk.reading.intake_chat.figures import find_figures
from loandesk.reading.intake_chat.measures import Unusable, measure
from loandesk.reading.intake_chat.names import NAMES, read_name
from loandesk.reading.intake_chat.placing import Placed, place
from loandesk.reading.intake_chat.remarks import fields_to_change, fields_unknown, fields_without
from loandesk.reading.intake_chat.text import Message

# No honest message has more, and the bound keeps the work on any other small.
MOST_FIGURES = 40
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD")
_IN_ADDITION = re.compile(r"\b(?:also|another|plus|additional|on top|as well)\b")
_TOTAL = re.compile(r"\b(?:total|altogether|in all|overall)\b")


@dataclass
class Findings:
    """What a message holds, before it is weighed. A model may add to it."""

    text: Message
    answers: Answers
    placed: list[Placed]
    words: dict[str, list[str]] = field(default_factory=dict)  # the candidates for each text field
    unknown: list[str] = field(default_factory=list)
    has_too_many_figures: bool = False


def read_message(message: str, answers: Answers, usual_currency: str | None = None) -> MessageReading:
    return weigh(find(message, answers), usual_currency)


def find(message: str, answers: Answers) -> Findings:
    text = Message(message)
    words = {name: kinds for name in CHOICES if (kinds := read_choice(name, text, answers))}
    names = {name: span for name in NAMES if (span := read_name(name, text, answers))}
    kinds_named = [kind for kinds in words.values() for kind in kinds]
    names = {name: span for name, span in names.items() if text[span] not in kinds_named}  # "apartment"
    unknown = fields_unknown(text, answers)
    words |= {
        name: [text.typed[span.start : span.end]] for name, span in names.items() if name not in unknown
    }
    figures = [one for one in find_figures(text) if not any(map(one.span.overlaps, names.values()))]
    if len(figures) > MOST_FIGURES:
        return Findings(text, answers, [], words, unknown, has_too_many_figures=True)
    return Findings(text, answers, place(text, figures, answers), words, unknown)


def weigh(found: Findings, usual_currency: str | None) -> MessageReading:
    """`usual_currency` is the policy's. It says which dollar a `$` is."""
    text, answers = found.text, found.answers
    values: dict[str, Value] = {}
    unrecorded = [Unrecorded(why="too_many")] if found.has_too_many_figures else []
    for name, kinds in found.words.items():
        if len(kinds) == 1 or text.corrects:
            values[name] = kinds[-1]
        else:
            unrecorded.append(Unrecorded(why="several", field=name))
    values |= dict.fromkeys(fields_without(text, answers), 0) | _income_restated(found)
    _add_figures(found, values, unrecorded)
    _add_currency(found, values, unrecorded, usual_currency)
    _add_amount_from_down_payment(answers, values)
    if not is_for_property(answers.values | values):
        values = {name: value for name, value in values.items() if name not in PROPERTY}

    dealt_with = {*values, *(one.field for one in unrecorded)}
    unknown = [name for name in found.unknown if name not in dealt_with]
    unrecorded += [Unrecorded(why="required", field=name) for name in unknown if name in REQUIRED]
    if not values:
        unrecorded += [
            Unrecorded(why="to_change", field=name)
            for name in fields_to_change(text)
            if name not in dealt_with
        ]
    return MessageReading(
        values={name: values[name] for name in KEPT if name in values},
        unknown=tuple(name for name in unknown if name not in REQUIRED),
        unrecorded=tuple(unrecorded),
    )


def _add_figures(found: Findings, values: dict[str, Value], unrecorded: list[Unrecorded]) -> None:
    by_target: dict[str | None, list[Placed]] = defaultdict(list)
    for one in found.placed:
        by_target[one.target].append(one)
    for name in filter(by_target.__contains__, KEPT):
        try:
            values[name] = _one_value(found, name, by_target[name], found.answers.values | values)
        except Unusable as error:
            values.pop(name, None)
            unrecorded.append(_left_out(found, error.why, by_target[name][0], name))
    for one in (*by_target[None], *by_target[OTHER]):
        # Ages, dates and phone numbers are passed over, and never repeated.
        figure = one.figure
        could_be_ours = figure.kind != "percent" and (figure.low is None or 100 <= figure.low < 10**8)
        if figure.is_money or figure.period or (could_be_ours and not one.target):
            unrecorded.append(_left_out(found, "unplaced", one))


def _one_value(found: Findings, name: str, placed: Sequence[Placed], known: dict[str, Value]) -> Value:
    text = found.text
    given = [measure(one, name, known, found.answers.asked) for one in placed]
    if len(placed) > 1 and text.corrects_between(placed[0].figure.span, placed[-1].figure.span):
        return given[-1]
    if name != "monthly_debt":
        if len(set(given)) > 1:
            raise Unusable("several")
        return given[0]
    for one, value in zip(placed, given, strict=True):
        if _TOTAL.search(one.before + text[one.figure.span] + one.after):
            return value
    if _IN_ADDITION.search(text.lead_in(placed[0].figure.span)):
        given.append(found.answers.values.get(name, 0))
    return to_number(sum((to_decimal(float(value)) for value in given), Decimal(0)))


def _income_restated(found: Findings) -> dict[str, Value]:
    """For "that's per month", straight after an income was taken to be a year's."""
    income, words = found.answers.values.get("annual_income"), found.text.lower
    if found.placed or found.answers.latest[:1] != ("annual_income",) or not isinstance(income, int | float):
        return {}
    is_said = re.fullmatch(
        r"(?:(?:no|sorry|oh|oops|actually|that'?s|that|it'?s|it|is|was|i meant?)[ ,]+)+"
        r"(?:monthly|(?:per|a) month)(?:,? not [a-z ]{1,12})?[.!]?",
        words,
    )
    return {"annual_income": income * 12} if is_said else {}


def _add_currency(
    found: Findings, values: dict[str, Value], unrecorded: list[Unrecorded], usual: str | None
) -> None:
    """A record has one currency, so a sum in another is refused rather than taken at face value."""
    held = found.answers.values.get("currency")
    dollar = next((str(code) for code in (held, usual) if code in _DOLLARS), "USD")
    stays = any(name in found.answers.values and name not in values for name in MONEY)
    currency = held if stays else None
    for one in found.placed:
        if one.figure.currency and one.target in values:
            code = dollar if one.figure.currency == "$" else one.figure.currency
            currency = currency or code
            if code != currency:
                del values[one.target]
                unrecorded.append(_left_out(found, "currency", one, one.target))
    if currency and currency != held:
        values["currency"] = currency


def _add_amount_from_down_payment(answers: Answers, values: dict[str, Value]) -> None:
    known = answers.values | values
    amount = price_less(known, "down_payment")
    if "requested_amount" not in known and amount is not None and amount >= 1:
        values["requested_amount"] = amount


def _left_out(found: Findings, why: Why, one: Placed, name: str | None = None) -> Unrecorded:
    start, end = one.figure.span
    return Unrecorded(why=why, field=name, figure=found.text.typed[start:end][:40])
