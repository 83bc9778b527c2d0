"""What a reader must know before trusting a report's figures."""

from collections.abc import Iterator, Sequence

from loandesk.domain.backtest.figures import Group, Side
from loandesk.domain.backtest.saved import NamedPolicy, Rejected, Report

APPROVED_MEANS = (
    "Approved means that the application meets a tier, which is what a review recommends from the policy "
    "alone. The panel, the notes, a doubtful stated figure or an approval switch may still hold one back."
)
BOOKED_LOANS = (
    "If these are booked loans alone, they say nothing about the applicants who were turned down, "
    "and can't show what it would cost to approve more than you did then."
)
EXPOSURE_IN_A_FILE = "A file doesn't show other loans, so customer_exposure counts each row's amount alone."


def cautions_about(report: Report) -> Iterator[str]:
    approvals = report.approvals
    yield from report.file.gaps if report.file else ()
    if report.file and report.file.rejected.count:
        yield _about_rejected(report.file.rejected, approvals.everyone)
    yield from _about_undecided(report.policy, approvals.policy)
    if report.against and approvals.differences:
        yield from _about_undecided(report.against, approvals.differences.against)
    if report.outcome and not approvals.everyone.bad:
        yield "No loan counts as bad. Check which values of the outcome you marked."
    elif report.outcome and not approvals.everyone.good:
        yield "No loan counts as good. Check which values of the outcome you marked."
    yield from report.warnings


def about_lacking(policy: NamedPolicy, facts: Sequence[str]) -> str:
    return (
        f"{policy.short} uses {', '.join(facts)}, which no column supplies. "
        f"Every application is judged without {'it' if len(facts) == 1 else 'them'}."
    )


def _about_rejected(rejected: Rejected, read: Group) -> str:
    total = rejected.count + read.count
    text = (
        f"{rejected.count:,} of the file's {total:,} rows ({rejected.count / total:.1%}) could not be read "
        "and are in none of the figures, which may bias them."
    )
    if (group := rejected.group) and group.ended and read.ended:
        text += (
            f" Their bad rate is {group.bad_rate:.1%} ({group.bad:,} of {group.ended:,}), "
            f"against {read.bad_rate:.1%} for the rows that were read."
        )
    return f"{text} {rejected.faults}"


def _about_undecided(policy: NamedPolicy, side: Side) -> Iterator[str]:
    counts = {placed.place.status: placed.group.count for placed in side.places}
    neither = "Such an application counts as neither approved nor declined."
    if count := counts.get("insufficient_data"):
        why, causes = side.undetermined, ""
        if why.conditions:
            named = "; ".join(f"{text} ({each:,})" for text, each in why.conditions.items())
            causes += f" A fact is missing or unclear in: {named}."
        if why.in_other_currency:
            causes += f" Amounts are in another currency than the policy's ({why.in_other_currency:,})."
        yield f"{policy.short} can't judge {_applications(count)}.{causes} {neither}"
    if count := counts.get("no_policy"):
        yield f"{policy.short} has no tier for {_applications(count)}; check the loan type. {neither}"


def _applications(count: int) -> str:
    return f"{count:,} application{'s' * (count != 1)}"
