"""A report as the rows of one table, for a spreadsheet."""

from collections.abc import Iterator

from loandesk.domain.backtest.cautions import APPROVED_MEANS, BOOKED_LOANS, cautions_about
from loandesk.domain.backtest.figures import Group, Side
from loandesk.domain.backtest.saved import NamedPolicy, Report, SavedReport
from loandesk.domain.values import rfc3339

HEADER = (
    "section",
    "policy",
    "item",
    "detail",
    "applications",
    "percent_of_all",
    "good",
    "bad",
    "bad_rate_percent",
    "mean_interest_rate",
)
_Row = tuple[str | int | float | None, ...]


def rows_of(saved: SavedReport) -> Iterator[_Row]:
    for row in (*_figures(saved.report), *_about(saved)):
        yield (*row, *[None] * (len(HEADER) - len(row)))


def _figures(report: Report) -> Iterator[_Row]:
    approvals, tested = report.approvals, report.policy.short

    def cells(group: Group) -> _Row:
        share = _percent(group.count, approvals.everyone.count)
        ended = (group.good, group.bad, _percent(group.bad, group.ended)) if report.outcome else (None,) * 3
        return (group.count, share, *ended)

    def side(policy: NamedPolicy, figures: Side) -> Iterator[_Row]:
        yield ("overall", policy.short, "Approved", None, *cells(figures.approved), figures.mean_rate)
        for each in figures.places:
            place = each.place
            yield ("tier", policy.short, place.label, place.risk_category, *cells(each.group), each.mean_rate)

    yield ("overall", None, "All applications", None, *cells(approvals.everyone))
    yield from side(report.policy, approvals.policy)
    if report.against and (differences := approvals.differences):
        yield from side(report.against, differences.against)
        for change in differences.tier_changes:
            yield ("tier_change", tested, change.before.label, change.after.label, *cells(change.group))
        if rates := differences.rate_change:
            for name, count in ("Higher", rates.higher), ("Lower", rates.lower), ("The same", rates.same):
                yield ("rate_change", tested, name, None, count)
            yield ("rate_change", tested, "Mean change, in points", rates.mean_change)
    for direction, swap in report.swaps():
        yield (direction, tested, "All", None, *cells(swap.group))
        yield from ((direction, tested, "Cause", each.why, *cells(each.group)) for each in swap.causes)
        kind = "Row" if report.file else "Applicant"
        yield from ((direction, tested, f"{kind} {each.name}", each.why) for each in swap.first)
    for sweep in report.sweeps or ():
        for point in sweep.points:
            section = "limit_at_present" if point.is_present else "limit_moved"
            yield (section, tested, sweep.label, point.label, *cells(point.approved))
    for policy, conditions in report.failed_conditions():
        for each in conditions:
            name = f"{each.loan_type}, {each.tier}: {each.condition}"
            yield ("condition", policy.short, name, "not met", each.not_met)
            yield ("condition", policy.short, name, "unknown", each.unknown)


def _about(saved: SavedReport) -> Iterator[_Row]:
    about, report = saved
    yield ("about", None, "Report", about.id)
    yield ("about", None, "Made", f"{rfc3339(about.made_at)} by {about.made_by}")
    for role, policy in ("Tested", report.policy), ("Compared with", report.against):
        if policy:
            live = ", live when the report was made" * policy.was_live
            yield (
                "about",
                policy.short,
                role,
                f"{policy.name}; {policy.kind} {policy.key}{live}; SHA-256 {policy.hash}",
            )
    if file := report.file:
        yield ("about", None, "File", file.name)
        yield from (("column", None, header, field) for header, field in file.columns.items())
        yield ("about", None, "Column map", file.column_map)
        yield from (("rejected", None, each.column, each.cause, each.count) for each in file.rejected.causes)
    else:
        yield ("about", None, "Stored applicants", report.status or "all")
    if outcome := report.outcome:
        yield ("about", None, "Outcome", outcome.column)
        yield from (("outcome", None, each.value, each.ending, each.count) for each in outcome.values)
        yield ("outcome", None, "(blank)", "left_out", outcome.blank)
    notes = (*cautions_about(report), *(file.warnings if file else ()), APPROVED_MEANS, BOOKED_LOANS)
    yield from (("note", None, None, note) for note in notes)


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
