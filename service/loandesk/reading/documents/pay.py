"""The amounts of a pay slip. Where the page's own arithmetic shows more than a model said, it counts."""

from collections import Counter
from decimal import Decimal

from loandesk.domain.documents.figures import AmountFigure
from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.reading.documents.parts import Part, size_of
from loandesk.reading.documents.pointers import PayPointer, SlipPointers
from loandesk.reading.documents.printed import amounts_in

_MOST_COLUMNS = 8
_Columns = tuple[AmountFigure | None, AmountFigure | None]  # this period's, and the year's


def pay_on(part: Part, said: SlipPointers) -> PaySlip:
    gross, so_far = _columns(part, said.gross_pay, in_prose=False)
    (net, _), (total, _) = _columns(part, said.net_pay), _columns(part, said.total_deductions)
    if gross and total and not net:
        net = _printed(part, gross.value - total.value)
    if not (gross and net):
        return PaySlip(gross_pay=gross, net_pay=net, total_deductions=total, year_to_date_gross=so_far)
    withheld = gross.value - net.value
    candidates = [
        each
        for each in (total, _printed(part, withheld), _between(gross, net), _summed(part, said, withheld))
        if each
    ]
    total = next(
        (each for each in candidates if each.value == withheld), candidates[0] if candidates else None
    )
    slip = PaySlip(gross_pay=gross, net_pay=net, total_deductions=total, year_to_date_gross=so_far)
    if total and total.value > withheld:
        return slip.model_copy(update={"additions": _printed(part, total.value - withheld)})
    return _in_the_smaller_column(slip) if slip.adds_up else slip


def _columns(part: Part, said: PayPointer, in_prose: bool = True) -> _Columns:
    """The year's amount can't be the smaller."""
    now = _printed(part, size_of(said.this_period), said.label, in_prose)
    so_far = _printed(part, size_of(said.year_to_date), said.label)
    if not (now and so_far) or so_far.value > now.value:
        return now, so_far
    if so_far.value < now.value:
        return (so_far, now) if so_far.quote == now.quote else (now, None)
    # With no year-to-date column, a model may point at the same amount again.
    is_repeated = any(sum(each.size == now.value for each in line) > 1 for line in part.amounts)
    return now, so_far if is_repeated else None


def _printed(part: Part, size: Decimal | None, label: str = "", in_prose: bool = True) -> AmountFigure | None:
    """A slip may print its deductions with a minus sign."""
    found = None if size is None else part.amount_of(size, label, in_prose)
    return found and found.model_copy(update={"value": size})


def _between(gross: AmountFigure, net: AmountFigure) -> AmountFigure | None:
    """A summary row may run from gross pay through several subtotals to net pay."""
    sizes = [each.size for each in amounts_in(gross.quote or "") if each.is_money]
    if sizes and (sizes[0], sizes[-1], sum(sizes[1:])) == (gross.value, net.value, gross.value):
        return gross.model_copy(update={"value": gross.value - net.value})
    return None


def _summed(part: Part, said: SlipPointers, withheld: Decimal) -> AmountFigure | None:
    """Of the deductions that the model listed. None if it passed over lines, and they don't mend the sum."""
    wanted = Counter(size for quote in said.deductions if (size := size_of(quote)))
    has_cents = any(each.size % 1 for line in part.amounts for each in line)
    taken, total = set(), Decimal(0)
    for at, line in enumerate(part.amounts):
        for each in line:
            if wanted[each.size] and (each.is_money or not has_cents):  # not the 401 of 401(k)
                wanted[each.size] -= 1
                taken.add(at)
                total += each.size
    if not taken:
        return None
    between = [part.amounts[at] for at in range(min(taken), max(taken)) if at not in taken]
    passed_over = {each.size for line in between for each in line if each.is_money}
    if total == withheld or withheld - total in passed_over:
        return AmountFigure(value=withheld, page=part.page)
    return None if passed_over else AmountFigure(value=total, page=part.page)


def _in_the_smaller_column(slip: PaySlip) -> PaySlip:
    """The year's column adds up too. If smaller amounts on the same lines do, they are this period's."""
    figures = (slip.gross_pay, slip.total_deductions, slip.net_pay)
    if len({each.quote for each in figures if each and each.quote}) < len(figures):
        return slip
    gross, deductions, net = (
        [
            each.model_copy(update={"value": found.size})
            for found in amounts_in(each.quote or "")[:_MOST_COLUMNS]
            if found.is_money and 0 < found.size < each.value
        ]
        for each in figures
        if each
    )
    for one in ((g, d, n) for g in gross for d in deductions for n in net if g.value - d.value == n.value):
        return PaySlip(
            gross_pay=one[0], total_deductions=one[1], net_pay=one[2], year_to_date_gross=slip.gross_pay
        )
    return slip
