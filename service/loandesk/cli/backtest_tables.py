"""A backtest's report as plain tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from loandesk.domain.backtest.counts import BacktestReport, Comparison, share
from loandesk.domain.backtest.figures import Approvals, Group, Side

_SHOWN = 10
_Key = TypeVar("_Key", bound=str)


def report_lines(report: BacktestReport) -> Iterator[str]:
    against = report.against
    yield f"{report.policy}: {report.rows:,} {'application' if report.rows == 1 else 'applications'}"
    if against:
        yield f"Against: {against.policy}"
    if report.tenure_from_notes:
        yield f"Stable income was read from the notes of {report.tenure_from_notes:,}."
    yield from _counts("Policy status", report.policy_status, against.policy_status if against else None)
    yield from _counts("Risk category", report.risk_category, against.risk_category if against else None)
    yield from _table(
        ("Conditions that fail most", "not met", "unknown"),
        [
            (f"{item.loan_type}, {item.tier}: {item.condition}", f"{item.not_met:,}", f"{item.unknown:,}")
            for item in report.conditions
        ],
        _SHOWN,
    )
    if report.outcomes:
        yield from _outcomes(report.outcomes)
    if against:
        yield from _changes(against)


def approval_lines(approvals: Approvals) -> Iterator[str]:
    def row(name: str, group: Group) -> tuple[str, ...]:
        bad = f"{group.bad:,} of {group.ended:,} {share(group.bad, group.ended):>6}"
        return name, _of(group.count, approvals.everyone.count), bad

    def side(title: str, figures: Side) -> Iterator[str]:
        places = (row(each.place.label, each.group) for each in figures.places if each.group.count)
        return _table((title, "count", "bad"), [row("Approved", figures.approved), *places])

    yield from side("Bad rates", approvals.policy)
    if differences := approvals.differences:
        yield from side("Bad rates, against", differences.against)
        swaps = [row("In", differences.swapped_in.group), row("Out", differences.swapped_out.group)]
        yield from _table(("Swapped", "count", "bad"), swaps)


def _counts(title: str, counts: Mapping[_Key, int], against: Mapping[_Key, int] | None) -> Iterator[str]:
    sides = {"count": counts} | ({"against": against} if against else {})
    rows = [(str(name), *(_of(side[name], sum(side.values())) for side in sides.values())) for name in counts]
    return _table((title, *sides), rows)


def _outcomes(outcomes: Mapping[_Key, Mapping[str, int]]) -> Iterator[str]:
    filled = {category: counts for category, counts in outcomes.items() if any(counts.values())}
    rows = [
        (label, *(_of(counts[label], sum(counts.values())) for counts in filled.values()))
        for label in next(iter(filled.values()))
    ]
    return _table(("Outcome", *filled), rows)


def _changes(against: Comparison) -> Iterator[str]:
    if not against.changed:
        yield from ("", "Nobody changes category.")
    moves = [(f"{move.from_} to {move.to}: {move.why}", f"{move.count:,}") for move in against.moves]
    yield from _table(("Changes of category", f"{against.changed:,}"), moves, _SHOWN)
    who = [(f"{one.applicant_id}  {one.from_} to {one.to}: {one.why}",) for one in against.applicants]
    yield from _table(("The first to change",), who, _SHOWN)


def _of(count: int, total: int) -> str:
    return f"{count:,} {share(count, total):>6}"


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], limit: int | None = None) -> Iterator[str]:
    if not rows:
        return
    shown = [[" ".join(row[0].splitlines()), *row[1:]] for row in (header, *rows[:limit])]
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    yield ""
    for label, *figures in shown:
        yield "   ".join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]).rstrip()
    if limit and len(rows) > limit:
        yield "--json lists more."
