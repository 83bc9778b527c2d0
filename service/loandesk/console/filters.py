"""How values read on a page."""

import json
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from markupsafe import Markup

from loandesk.domain.review.terms import Terms
from loandesk.domain.values import now, rfc3339

UNKNOWN = "—"
Number = int | float | Decimal | str | None


def number(value: Number, places: int | None = None) -> str:
    """Unrounded unless asked, since 29.996 meets a limit that 30 doesn't. Text stays as it is."""
    if value is None or isinstance(value, str):
        return value or UNKNOWN
    exact = Decimal(str(value))
    text = f"{exact:,f}" if places is None else f"{exact:,.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def money(value: Number, currency: str | None = None) -> str:
    if value is None:
        return UNKNOWN
    amount = Decimal(str(value))
    text = f"{amount:,.2f}".removesuffix(".00")
    return f"{currency}\u00a0{text}" if currency else text


def usd(value: Number) -> str:
    """A model call costs a fraction of a cent, so small sums keep three figures."""
    if value is None:
        return UNKNOWN
    amount = Decimal(str(value))
    places = max(2, 2 - amount.adjusted()) if 0 < amount < 1 else 2
    whole, _, cents = f"{amount.quantize(Decimal(10) ** -places, ROUND_HALF_UP):,f}".partition(".")
    return f"${whole}.{cents.rstrip('0'):0<2}"


def cost(priced: Number, unpriced_calls: int) -> str:
    """A call with no price was not free, so it never reads as $0.00."""
    if not unpriced_calls:
        return usd(priced)
    return f"{usd(priced)} + unknown" if Decimal(str(priced or 0)) else "Cost unknown"


def percent(share: float | Decimal | None, places: int = 0) -> str:
    return UNKNOWN if share is None else f"{share:.{places}%}"


def time(moment: datetime | None) -> str:
    return _time_element(moment, _in_utc(moment)) if moment else UNKNOWN


def day(when: date) -> str:
    return f"{when.day} {when:%b %Y}"


def ago(moment: datetime) -> str:
    seconds = (now() - moment).total_seconds()
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return _time_element(moment, f"{count(int(seconds // length), unit)} ago")
    return _time_element(moment, "just now")


def count(amount: int, noun: str, plural: str | None = None) -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def terms(offered: Terms, currency: str | None) -> str:
    """As "USD 20,000 at 6.5% over 60 months"."""
    parts = [money(offered.amount, currency) if offered.amount else "The amount that was asked for"]
    parts += [f"at {number(offered.interest_rate)}%"] if offered.interest_rate is not None else []
    parts += [f"over {count(offered.term_months, 'month')}"] if offered.term_months else []
    return " ".join(parts)


def label(name: str) -> str:
    """`needs_review` as "Needs review"."""
    words = name.removeprefix("attributes.").replace("_", " ")
    return words[:1].upper() + words[1:]


def pretty_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _in_utc(moment: datetime) -> str:
    moment = moment.astimezone(UTC)
    return f"{day(moment)}, {moment:%H:%M} UTC"


def _time_element(moment: datetime, text: str) -> Markup:
    return Markup('<time datetime="{}" title="{}">{}</time>').format(rfc3339(moment), _in_utc(moment), text)


FILTERS: dict[str, Callable[..., Any]] = {
    shown.__name__: shown
    for shown in (number, money, usd, cost, percent, time, day, ago, count, terms, label, pretty_json)
}
