"""Keeps of a model's reading of a pay slip what is really on the page."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from loandesk.domain.documents.figures import AmountFigure
from loandesk.domain.documents.pay_slips import FrequencyFigure, PaySlip, frequency_of
from loandesk.reading.documents.parts import Part, size_of
from loandesk.reading.documents.pointers import PayPointer, SlipPointers
from loandesk.reading.documents.printed import Calendar


def slips_from(read: Iterable[tuple[Part, SlipPointers]], calendar: Calendar) -> list[PaySlip]:
    """A page that repeats nothing, or contradicts nothing, of the slip before it goes on with that slip."""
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
    (gross, so_far), (net, _) = columns_of(part, said.gross_pay), columns_of(part, said.net_pay)
    start, end = part.day(said.period_start, calendar, is_start=True), part.day(said.period_end, calendar)
    paid = part.day(said.pay_date, calendar)
    by_period = start and end and frequency_of(start.value, end.value)
    if start and by_period:
        frequency = FrequencyFigure(value=by_period, page=start.page, quote=start.quote)
    elif (words := part.words(said.frequency_words)) and said.frequency and said.frequency != "unknown":
        frequency = FrequencyFigure(value=said.frequency, page=words.page, quote=words.quote)
    else:
        frequency = None
    return PaySlip(
        employer=part.words(said.employer),
        pay_date=paid,
        period_start=start,
        period_end=end,
        frequency=frequency,
        gross_pay=gross,
        total_deductions=_deductions(part, said, gross.value - net.value if gross and net else None),
        net_pay=net,
        year_to_date_gross=so_far,
    )


def columns_of(part: Part, said: PayPointer) -> tuple[AmountFigure | None, AmountFigure | None]:
    """This period's amount and the year's, which can't be the smaller."""
    now, so_far = (_size(part, size_of(each), said.label) for each in (said.this_period, said.year_to_date))
    if not (now and so_far):
        return now, so_far
    # With no year-to-date column, a model may point at the same amount again.
    if now.value == so_far.value and all(
        sum(each.size == now.value for each in line) < 2 for line in part.amounts
    ):
        return now, None
    return (
        (so_far, now)
        if so_far.value < now.value and so_far.quote == now.quote
        else (now, so_far if so_far.value >= now.value else None)
    )


def _size(part: Part, size: Decimal | None, label: str = "") -> AmountFigure | None:
    """A slip may print its deductions with a minus sign."""
    found = None if size is None else part.amount_of(size, label)
    return found and found.model_copy(update={"value": size})


def _deductions(part: Part, said: SlipPointers, withheld: Decimal | None) -> AmountFigure | None:
    """The printed total, or the sum of the lines. One that accounts for the net pay comes first."""
    total, _ = columns_of(part, said.total_deductions)
    printed = Counter(each.size for line in part.amounts for each in line)
    listed = Counter(size for quote in said.deductions if (size := size_of(quote))) & printed
    summed = AmountFigure(value=sum(listed.elements(), Decimal(0)), page=part.page) if listed else None
    elsewhere = _size(part, withheld) if withheld and withheld > 0 else None
    fitting = (each for each in (total, elsewhere, summed) if each and each.value == withheld)
    return next(fitting, total or summed)
