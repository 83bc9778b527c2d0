"""What a reader must know before trusting a report's figures."""

from collections.abc import Iterator

from loandesk.domain.backtest.figures import Group, Side
from loandesk.domain.backtest.saved import NamedPolicy, Rejected, Report

APPROVED_MEANS = (
    "Approved means that the application meets a tier, which is what a review recommends from the policy "
    "alone. The panel, the notes, a doubtful stated figure or an approval switch may still hold one back."
)
BOOKED_LOANS = (
    "Booked loans say nothing about the applicants who were turned down. "
    "So the bad rates here can't show what it would cost to approve more than you did then."
)
EXPOSURE_IN_A_FILE = "A file doesn't show other loans, so customer_exposure counts each row's amount alone."


def cautions_about(report: Report) -> Iterator[str]:
    approvals = report.approvals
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
    causes = {
        "insufficient_data": "can't judge {}, for want of a fact or because amounts are in another currency",
        "no_policy": "has no tier for {}; check the loan type",
    }
    for placed in side.places:
        if (count := placed.group.count) and (cause := causes.get(placed.place.status)):
            what = cause.format(f"{count:,} application{'s' * (count != 1)}")
            yield f"{policy.short} {what}. Such an application counts as neither approved nor declined."
