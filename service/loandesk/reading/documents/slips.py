"""Keeps of a model's reading of a pay slip what is really on the page."""

from collections.abc import Iterable
from datetime import timedelta

from loandesk.domain.documents.figures import DateFigure
from loandesk.domain.documents.pay_slips import FrequencyFigure, PaySlip, frequency_of
from loandesk.reading.documents.parts import Part
from loandesk.reading.documents.pay import pay_on
from loandesk.reading.documents.pointers import SlipPointers
from loandesk.reading.documents.printed import Calendar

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
    calendar = calendar._replace(latest=paid.value + _PAID_IN_ADVANCE if paid else None)
    start, end = _period(part, said, calendar)
    by_period = start and end and frequency_of(start.value, end.value)
    if start and by_period:
        frequency = FrequencyFigure(value=by_period, page=start.page, quote=start.quote)
    elif (words := part.words(said.frequency_words)) and said.frequency and said.frequency != "unknown":
        frequency = FrequencyFigure(value=said.frequency, page=words.page, quote=words.quote)
    else:
        frequency = None
    when = {"pay_date": paid, "period_start": start, "period_end": end, "frequency": frequency}
    return pay_on(part, said).model_copy(update=when | {"employer": part.words(said.employer)})


def _period(
    part: Part, said: SlipPointers, calendar: Calendar
) -> tuple[DateFigure | None, DateFigure | None]:
    """A monthly slip may name only its month."""
    start = part.day(said.period_start, calendar, is_start=True)
    end = part.day(said.period_end or said.period_start, calendar)  # one quote may hold both
    end = None if start and end and start.value >= end.value else end
    months = {month for line in part.lines for month in calendar.months_in(line.text)}
    if not (start and end) and said.frequency == "monthly" and len(months) == 1:
        first, last = months.pop()
        if all(each.value in (first, last) for each in (start, end) if each):
            return part.day_of(first, calendar, is_start=True), part.day_of(last, calendar)
    return start, end
