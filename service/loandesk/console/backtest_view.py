"""A backtest's figures, laid out for its tables and charts. Positions are percentages of a chart's size."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from loandesk.domain.backtest.cautions import APPROVED_MEANS, BOOKED_LOANS, cautions_about
from loandesk.domain.backtest.figures import Group, Place, Point, Side, Sweep
from loandesk.domain.backtest.saved import Report
from loandesk.domain.values import Json

FEW = 100  # a bad rate from fewer ended loans is marked
_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25)


class Cell(NamedTuple):
    group: Group
    mean_rate: float | None


class Line(NamedTuple):
    label: str
    risk: str  # empty unless it is a tier
    cells: list[Cell | None]  # one for each policy; None where it has no such tier


class Dot(NamedTuple):
    x: float
    y: float
    rate: float
    point: Point


class Plot(NamedTuple):
    dots: list[Dot]
    levels: list[tuple[float, float]]  # each rule's y, and its rate


class SweepView(NamedTuple):
    sweep: Sweep
    approval: Plot
    bad: Plot
    ticks: list[tuple[float, Point]]  # the ends, and the present value


def view_of(report: Report) -> Json:
    approvals = report.approvals
    sides = [approvals.policy, *([approvals.differences.against] if approvals.differences else [])]
    lines = _lines(sides)
    bad_rates = [cell.group.bad_rate or 0 for line in lines for cell in line.cells if cell]
    return {
        "report": report,
        "names": [each.short for each in (report.policy, report.against) if each],
        "lines": lines,
        "highest_bad_rate": max(bad_rates) or 1,
        "sweeps": [_sweep_view(sweep, approvals.everyone.count) for sweep in report.sweeps or ()],
        "cautions": list(cautions_about(report)),
        "approved_means": APPROVED_MEANS,
        "booked_loans": BOOKED_LOANS,
        "few": FEW,
    }


def _lines(sides: Sequence[Side]) -> list[Line]:
    """Tiers of the same name stand side by side."""
    cells: dict[str, list[Cell | None]] = {}
    places: dict[str, list[Place]] = {}
    for index, side in enumerate(sides):
        for each in side.places:
            label = each.place.label
            cells.setdefault(label, [None] * len(sides))[index] = Cell(each.group, each.mean_rate)
            places.setdefault(label, []).append(each.place)
    lines = [Line("Approved", "", [Cell(side.approved, side.mean_rate) for side in sides])]
    for label in sorted(cells, key=lambda label: places[label][0].tier is None):
        risk = " and ".join(dict.fromkeys(place.risk_category for place in places[label] if place.tier))
        lines.append(Line(label, risk, cells[label]))
    return lines


def _sweep_view(sweep: Sweep, everyone: int) -> SweepView:
    first, last = sweep.points[0].value, sweep.points[-1].value
    placed = [(round(100 * (each.value - first) / (last - first or 1), 2), each) for each in sweep.points]
    present = next(x for x, point in placed if point.is_present)
    ends = [
        each for each in (placed[0], placed[-1]) if abs(each[0] - present) > 30
    ]  # or labels would collide
    return SweepView(
        sweep,
        _plot([(x, point.approved.count / everyone, point) for x, point in placed]),
        _plot([(x, rate, point) for x, point in placed if (rate := point.approved.bad_rate) is not None]),
        [*ends, *(each for each in placed if each[1].is_present)],
    )


def _plot(rates: Sequence[tuple[float, float, Point]]) -> Plot:
    if not rates:
        return Plot([], [])
    least, most = min(rate for _, rate, _ in rates), max(rate for _, rate, _ in rates)
    step = next(step for step in _STEPS if most - least <= 4 * step)
    low = min(floor(least / step), round(1 / step) - 1)
    high = max(ceil(most / step), low + 1)

    def y_of(rate: float) -> float:
        return round(100 * (high - rate / step) / (high - low), 2)

    levels = [(y_of(level * step), level * step) for level in range(low, high + 1)]
    return Plot([Dot(x, y_of(rate), rate, point) for x, rate, point in rates], levels)
