"""Keeps of a model's reading of a statement what is really on its pages."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from loandesk.domain.documents.statements import Statement
from loandesk.reading.documents.parts import Part
from loandesk.reading.documents.pointers import StatementPointers
from loandesk.reading.documents.printed import Calendar
from loandesk.reading.documents.rows import Row, by_running_balance, rows_of, ways_to_sign

Read = Sequence[tuple[Part, StatementPointers]]
_LATE_POSTING = timedelta(days=31)


def statements_from(read: Read, calendar: Calendar) -> list[Statement]:
    return [_statement(pages, calendar) for pages in _by_period(read, calendar)]


def _by_period(read: Read, calendar: Calendar) -> Iterator[Read]:
    """A new statement begins on a page that has a period and an opening balance of its own."""
    start, period = 0, None
    for at, (part, said) in enumerate(read):
        own = _period(part, said, calendar)
        if (
            own
            and period
            and own != period
            and part.page != read[at - 1][0].page
            and part.amount(said.opening_balance)
        ):
            yield read[start:at]
            start, period = at, own
        period = period or own
    if read:
        yield read[start:]


def _period(part: Part, said: StatementPointers, calendar: Calendar) -> tuple[date, date] | None:
    end = part.day(said.period_end, calendar)
    start = end and part.day(said.period_start, calendar._replace(latest=end.value), is_start=True)
    return (start.value, end.value) if start and end and start.value <= end.value else None


def _statement(read: Read, calendar: Calendar) -> Statement:
    period = next(filter(None, (_period(part, said, calendar) for part, said in read)), None)
    printed = [day for part, _ in read for line in part.lines for day in calendar.dates_in(line.text)]
    latest = period[1] if period else max(printed, default=None)
    calendar = calendar._replace(latest=latest and latest + _LATE_POSTING)
    opening = next(filter(None, (part.amount(said.opening_balance) for part, said in read)), None)
    # A page's carried-forward balance looks like a closing one, and so may a summary on the first page.
    closings = [found for part, said in reversed(read) if (found := part.amount(said.closing_balance))]
    balances = {each.quote for each in (opening, *closings) if each}
    rows: list[Row] = []
    for part, said in read:
        rows += rows_of(part, said.transactions, calendar, balances)
    running = by_running_balance(rows, opening.value if opening else None)
    ways = [running] if running is not None else ways_to_sign(rows)
    tried = [
        Statement(
            period_start=period and period[0],
            period_end=period and period[1],
            opening_balance=opening,
            closing_balance=closing,
            transactions=tuple(transactions),
        )
        for closing in [*closings, None]
        for transactions in ways
    ]
    # A line that the model passed over is no proof that the statement was altered.
    is_partial = len(tried[0].transactions) < len(rows) if running is None else False
    return next(
        (each for each in tried if each.adds_up),
        tried[0].model_copy(update={"is_partial": is_partial or not rows}),
    )
