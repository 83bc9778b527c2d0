"""Works out what a message's statements come to, whether the rules or a model found them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading, Unrecorded
from loandesk.domain.conversations.intake.topics import (
    OF_A_CO_BORROWER,
    Values,
    co_borrower_key,
    field_of,
    price_less,
)
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal, to_number
from loandesk.reading.intake_chat import values as measures
from loandesk.reading.intake_chat.figures import Figure
from loandesk.reading.intake_chat.values import Unusable

Change = Literal["set", "add", "subtract", "unknown"]

WORDED = ("text", "choice", "yes_no", "date")  # the units that take no figure
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD")
_LONGEST_SHOWN = 40
_OWN_UNIT = {"months": "months", "years": "years"}


class Statement(NamedTuple):
    key: str  # a topic's
    words: str = ""  # the value, as typed
    figure: Figure | None = None
    change: Change = "set"
    is_start: bool = False  # the words are a date from which years count
    is_under: bool = False
    is_take_home: bool = False
    times_a_week: Decimal | None = None  # for pay by the hour or the day


@dataclass(frozen=True)
class Setting:
    """What a message is read against."""

    answers: Answers
    currency: str | None  # of sums that name none
    today: date


def reading_of(
    statements: Sequence[Statement], setting: Setting, unrecorded: Sequence[Unrecorded] = ()
) -> MessageReading:
    """A topic changes only if all that was said of it can be used."""
    answers, left_out = setting.answers, list(unrecorded)
    by_key: dict[str, list[Statement]] = defaultdict(list)
    for one in statements:
        is_denial = one.change == "subtract" and one.figure is None  # "not Acme" gives no value
        if not is_denial and one.key not in {each.field for each in unrecorded}:
            by_key[one.key].append(one)
    removed = _of_those_who_leave(statements, by_key)
    by_key = {key: said for key, said in by_key.items() if key not in removed}
    values: dict[str, Value] = {}
    added, workings, unknown = {}, {}, []
    currency = _currency(statements, setting)
    # A share of the price needs the price.
    for key in sorted(by_key, key=lambda key: key not in ("loan_type", "property_value")):
        said = [one for one in by_key[key] if one.change != "unknown"]
        said = [one for one in said if not one.is_take_home] or said
        try:
            if not said and key in REQUIRED:
                raise Unusable("required")
            if not said:
                unknown.append(key)
                continue
            if any(_code(one.figure, setting) not in (None, currency) for one in said):
                raise Unusable("currency")
            said = _without_denials(said, setting)
            value, is_difference = _value(said, setting, answers.values | values)
        except Unusable as error:
            figure = said[0].words[:_LONGEST_SHOWN] if said else None
            left_out.append(Unrecorded(why=error.why, field=key, figure=figure))
            continue
        if is_difference and not isinstance(value, str):
            added[key] = value
        else:
            values[key] = value
        if working := _working(said, adds_on=key in answers.values):
            workings[key] = working
    used = [one for one in statements if one.figure and one.key in (*values, *added)]
    if currency != answers.values.get("currency") and any(_code(one.figure, setting) for one in used):
        values["currency"] = str(currency)
    known = answers.values | values
    if "requested_amount" not in known and (amount := price_less(known, "down_payment") or 0) >= 1:
        values["requested_amount"], workings["requested_amount"] = amount, "the price less the down payment"
    return MessageReading(
        values={key: values[key] for key in answers.topics if key in values},
        added=added,
        unknown=tuple(unknown),
        removed=tuple(removed),
        unrecorded=tuple(left_out),
        workings=workings,
        grouping=next(filter(None, (one.figure.grouping for one in used if one.figure)), None),
    )


def _of_those_who_leave(statements: Sequence[Statement], renamed: Collection[str]) -> list[str]:
    """The keys of each co-borrower whose name is taken away, with no other in its place."""
    taken = {one.key for one in statements if one.change == "subtract"}.difference(renamed)
    leaving = [n for n in range(MAX_CO_BORROWERS) if co_borrower_key(n, "name") in taken]
    return [co_borrower_key(n, field) for n in leaving for field in OF_A_CO_BORROWER]


def _code(figure: Figure | None, setting: Setting) -> str | None:
    held = (setting.answers.values.get("currency"), setting.currency)
    dollar = next((str(code) for code in held if code in _DOLLARS), "USD")
    return dollar if figure and figure.currency == "$" else figure.currency if figure else None


def _currency(statements: Sequence[Statement], setting: Setting) -> Value | None:
    """A record has one currency, so a sum in another is refused rather than taken at face value."""
    answers, replaced = setting.answers, {one.key for one in statements if one.change == "set"}
    staying = [key for key in answers.values if answers.topics[key].unit == "money" and key not in replaced]
    held = answers.values.get("currency") if staying else None
    are_rupees = answers.grouping == "lakhs" and setting.currency == "INR"
    if any(key in answers.on_file or are_rupees for key in staying):
        held = held or setting.currency
    return held or next(filter(None, (_code(one.figure, setting) for one in statements)), None)


def _without_denials(said: list[Statement], setting: Setting) -> list[Statement]:
    """In "14,000, not 12,000", the second figure is the old value, and doesn't come off the new one."""
    held = setting.answers.values.get(said[0].key)
    taken = [one for one in said if one.change == "subtract"]
    if held is None or not taken or all(one.change != "set" for one in said):
        return said
    if any(_one_value(one, setting, setting.answers.values) != held for one in taken):
        raise Unusable("several")  # it may be one part of the total, or something to come off the new one
    return [one for one in said if one not in taken]


def _value(said: Sequence[Statement], setting: Setting, known: Values) -> tuple[Value, bool]:
    """The new value, or else the difference."""
    key, answers = said[0].key, setting.answers
    field, unit = field_of(key), answers.topics[key].unit
    if said[0].is_take_home:
        raise Unusable("take_home")
    wholes = [_one_value(one, setting, known) for one in said if one.change == "set"]
    is_first_list_of_debts = field == "monthly_debt" and (key not in known or answers.asked == key)
    if is_first_list_of_debts and wholes:
        wholes = [to_number(sum(map(_decimal, wholes), Decimal(0)))]
    if len(set(wholes)) > 1:
        raise Unusable("several")
    parts = [one for one in said if one.change != "set"]
    if not parts:
        return wholes[0], False
    base = wholes[0] if wholes else known.get(key, 0 if field == "monthly_debt" else None)
    if base is None or isinstance(base, str) or unit in WORDED:
        raise Unusable("difference")
    more = sum((_part(one, unit, _decimal(base)) for one in parts), Decimal(0))
    total = _decimal(base) + more
    if total < 0:
        raise Unusable("difference")
    checked = _one_value(Statement(key, figure=Figure("", total, unit=_OWN_UNIT.get(unit))), setting, known)
    return (checked, False) if wholes else (to_number(more), True)


def _decimal(value: Value) -> Decimal:
    return to_decimal(float(value))


def _part(one: Statement, unit: str, base: Decimal) -> Decimal:
    figure = one.figure
    if figure is None or figure.low is None or figure.high is not None:
        raise Unusable("difference")
    if unit == "money":
        is_share = figure.unit == "percent"
        size = (
            base * figure.low / 100
            if is_share
            else measures.amount_of(field_of(one.key), figure, one.times_a_week)
        )
    elif unit in _OWN_UNIT and figure.unit in _OWN_UNIT:
        size = figure.low * (12 if figure.unit == "years" else 1) / (12 if unit == "years" else 1)
    elif unit not in _OWN_UNIT and figure.unit in (None, unit):
        size = figure.low
    else:
        raise Unusable("difference")
    return round(size if one.change == "add" else -size, 2)


def _one_value(one: Statement, setting: Setting, known: Values) -> Value:
    field, topic, figure = field_of(one.key), setting.answers.topics[one.key], one.figure
    if one.is_start and topic.unit == "years":
        return measures.years_since(one.words, setting.today)
    if topic.unit in WORDED:
        return measures.word_value(field, topic, one.words)
    if figure is None:
        raise Unusable
    if topic.unit == "money":
        price = known.get("property_value")
        if figure.unit == "percent" and field in ("down_payment", "requested_amount"):
            if not isinstance(price, int | float) or figure.low is None or figure.high or figure.low > 100:
                raise Unusable
            return measures.likely_sum(field, to_decimal(price) * figure.low / 100)
        return measures.likely_sum(field, measures.amount_of(field, figure, one.times_a_week))
    if topic.unit == "months":
        return measures.months_of(field, figure, known)
    if topic.unit == "years":
        return measures.years_of(figure, one.is_under)
    return measures.score_of(figure) if topic.unit == "points" else measures.number_of(topic, figure)


def _working(said: Sequence[Statement], adds_on: bool) -> str | None:
    """What the person typed, where the value is not simply that."""
    parts: list[str] = []
    is_worked_out = len(said) > 1 and any(one.figure for one in said)
    own_period = measures.RECURRING.get(field_of(said[0].key))
    for one in said:
        figure = one.figure
        sign = (
            "less "
            if one.change == "subtract"
            else "plus "
            if parts or (one.change == "add" and adds_on)
            else ""
        )
        text = figure.text if figure else one.words
        if figure and own_period and figure.unit not in (None, own_period):
            is_worked_out = True
        if one.times_a_week and figure:
            each = "hours" if figure.unit == "an_hour" else "days"
            text += f", {to_number(one.times_a_week)} {each} a week, {measures.WEEKS_A_YEAR} weeks a year"
        is_worked_out |= bool(sign or one.is_start or (figure and figure.unit == "percent"))
        parts.append(f"{sign}{'since ' * one.is_start}{text}")
    return ", ".join(parts) if is_worked_out else None
