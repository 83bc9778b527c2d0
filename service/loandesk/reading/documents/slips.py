"""Keeps of a model's reading of a pay slip what is really on the page."""

import re
from collections.abc import Iterable
from datetime import timedelta

from loandesk.domain.documents.figures import DateFigure
from loandesk.domain.documents.pay_slips import Frequency, FrequencyFigure, PaySlip, frequency_of
from loandesk.reading.documents.parts import Part
from loandesk.reading.documents.pay import pay_on
from loandesk.reading.documents.pointers import SlipPointers
from loandesk.reading.documents.printed import Calendar
from loandesk.reading.wordlists import finder

_FREQUENCY_WORDS: dict[Frequency, re.Pattern[str]] = {
    "every_two_weeks": finder("bi_?weekly fortnightly"),
    "twice_a_month": finder("semi_?monthly"),
    "weekly": finder("weekly"),
    "monthly": finder("monthly"),
}
_PAID_IN_ADVANCE = timedelta(days=31)


def slips_from(read: Iterable[tuple[Part, SlipPointers]], calendar: Calendar) -> list[PaySlip]:
    """A page that contradicts nothing in the slip before it goes on with that slip."""
    slips: list[PaySlip] = []
    for part, pointers in read:
        slip = _slip(part, pointers, calendar)
        given = {name: figure for name, figure in slip if figure}
        earlier = {name: figure for name, figure in slips[-1] if figure} if slips else {}
        if slips and all(earlier[name].value == given[name].value for name in earlier.keys() & given.keys()):
            slips[-1] = PaySlip(**given | earlier)
        elif given:
            slips.append(slip)
    return slips


def _slip(part: Part, said: SlipPointers, calendar: Calendar) -> PaySlip:
    paid = part.day(said.pay_date, calendar)
    latest = (
        paid.value
        if paid
        else max((day for line in part.lines for day in calendar.dates_in(line.text)), default=None)
    )
    calendar = calendar._replace(latest=latest and latest + _PAID_IN_ADVANCE)
    in_words = _frequency_in_words(part, said)
    start, end = _period(part, said, calendar, in_words.value if in_words else said.frequency)
    by_period = start and end and frequency_of(start.value, end.value)
    frequency = (
        FrequencyFigure(value=by_period, page=start.page, quote=start.quote)
        if start and by_period
        else in_words
    )
    when = {"pay_date": paid, "period_start": start, "period_end": end, "frequency": frequency}
    return pay_on(part, said).model_copy(update=when | {"employer": part.words(said.employer)})


def _frequency_in_words(part: Part, said: SlipPointers) -> FrequencyFigure | None:
    """Taking `Bi-Weekly` for weekly doubles an income, so a model is believed only about other words."""
    if not (words := part.words(said.frequency_words)):
        return None
    line = (words.quote or "").casefold().replace("-", " ")
    meant = next((each for each, pattern in _FREQUENCY_WORDS.items() if pattern.search(line)), said.frequency)
    return (
        None
        if meant is None or meant == "unknown"
        else FrequencyFigure(value=meant, page=words.page, quote=words.quote)
    )


def _period(
    part: Part, said: SlipPointers, calendar: Calendar, frequency: str | None
) -> tuple[DateFigure | None, DateFigure | None]:
    """A monthly slip may name only its month."""
    start = part.day(said.period_start, calendar, is_start=True)
    end = part.day(said.period_end or said.period_start, calendar)  # one quote may hold both
    end = None if start and end and start.value >= end.value else end
    months = {month for line in part.lines for month in calendar.months_in(line.text)}
    if not (start and end) and frequency == "monthly" and len(months) == 1:
        first, last = months.pop()
        return part.day_of(first, calendar, is_start=True), part.day_of(last, calendar)
    return start, end
