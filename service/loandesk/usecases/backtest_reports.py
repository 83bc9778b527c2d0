"""Makes the console's report of a backtest, from the stored applicants or from a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from loandesk.domain.application.stored_record import Status
from loandesk.domain.backtest.approvals import ApprovalTally
from loandesk.domain.backtest.cautions import EXPOSURE_IN_A_FILE
from loandesk.domain.backtest.counts import Backtest
from loandesk.domain.backtest.figures import Group
from loandesk.domain.backtest.outcomes import MAX_VALUES, OutcomeRule, are_few
from loandesk.domain.backtest.saved import FileSource, Outcome, OutcomeValue, Rejected, Report
from loandesk.domain.errors import FieldError, Invalid, TooLarge
from loandesk.domain.policy.policy import Policy
from loandesk.importing.applicants import ApplicantFile
from loandesk.services import Services
from loandesk.usecases.backtest_applicants import MAX_APPLICANTS, check_size, stored_applicants
from loandesk.usecases.backtest_policies import ChosenPolicy
from loandesk.usecases.backtest_rows import FilePass
from loandesk.usecases.backtests import turn

_LISTED_CONDITIONS = 100


class Trial(NamedTuple):
    """What is to be tried, whatever the applications."""

    policy: ChosenPolicy
    against: ChosenPolicy | None = None
    rule: OutcomeRule | None = None  # for a column that `can_be_an_outcome`

    @property
    def chosen(self) -> list[ChosenPolicy]:
        return [self.policy, self.against] if self.against else [self.policy]

    @property
    def policies(self) -> list[Policy]:
        return [each.policy for each in self.chosen]

    @property
    def shared_loan_types(self) -> list[str]:
        return sorted(set.intersection(*(set(policy.loan_types) for policy in self.policies)))


class OpenedFile(NamedTuple):
    name: str
    content: ApplicantFile  # with the rule's column among its `extra_columns`
    column_map: str  # in YAML
    outcomes: Mapping[str, int]  # how often each value of that column occurs, in the rejected rows too
    warnings: Sequence[str]  # the reader's, in the words of a report


def report_on_stored(services: Services, trial: Trial, status: Status | None) -> Report:
    check_size(services, status)
    run, confirmed = _Run(trial), 0
    with turn():
        for each in stored_applicants(services, status, trial.rule and trial.rule.column, trial.policies):
            run.backtest.add(*each)
            confirmed += any(fact.source == "confirmed" for fact in each.evidence.values())
        return run.report(None, status, confirmed)


def check_rows(file: ApplicantFile) -> None:
    if file.row_count > MAX_APPLICANTS:
        detail = f"A backtest here covers at most {MAX_APPLICANTS:,} rows. Use `loandesk backtest` for more."
        raise TooLarge("file_too_large", detail)


def report_on_file(trial: Trial, file: OpenedFile) -> Report:
    check_rows(file.content)
    run, rule = _Run(trial), trial.rule
    read, unread = FilePass(file.content), Counter(file.outcomes)
    with turn():
        for row, evidence in read.rows():
            outcome = row.extra[rule.column] if rule else None
            run.backtest.add(row.applicant, outcome, evidence, row=row.row)
            if outcome and outcome in unread:
                unread[outcome] -= 1
        rejected = read.rejections.report(rule and _endings_of(rule, unread, read.rejections.count))
        if rejected.count and rejected.count == file.content.row_count:
            raise Invalid("no_applicants", f"No row of the file could be read. {rejected.faults}")
        return run.report(_source(file, trial.policies, rejected, read.gaps(trial.chosen)))


def _endings_of(rule: OutcomeRule, unread: Counter[str], rejected: int) -> Group | None:
    """None if the outcomes that no applicant took can't all be those of rejected rows."""
    if unread.total() > rejected:
        return None
    endings = Counter(map(rule.ending_of, unread.elements()))
    return Group(count=rejected, good=endings["good"], bad=endings["bad"])


class _Run:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        policy, against = trial.policy.policy, trial.against and trial.against.policy
        self._approvals = ApprovalTally(policy, against, trial.rule, with_sweeps=True)
        self.backtest = Backtest(policy, against, self._approvals)

    def report(self, file: FileSource | None, status: Status | None = None, confirmed: int = 0) -> Report:
        trial, counts = self._trial, self.backtest.report()
        if not counts.rows:
            raise Invalid(
                "no_applicants", "No applicants to test on. Choose another status, or another file."
            )
        warnings = [warning for each in trial.chosen for warning in each.warnings]
        warnings += [
            f"{each.named.short} approves nobody on a fact from the notes until it is verified. "
            f"Here {counts.tenure_from_notes:,} with years of income from their notes count as if it were."
            for each in trial.chosen
            if counts.tenure_from_notes and not each.policy.approval.allow_facts_from_notes
        ]
        if len({each.currency for each in trial.policies} - {None}) > 1:
            ways = " and ".join(f"as {each.policy.currency} by {each.named.short}" for each in trial.chosen)
            warnings.append(
                "The policies are in different currencies, and nothing is converted. "
                f"An amount with no currency is read {ways}."
            )
        return Report(
            policy=trial.policy.named,
            against=trial.against and trial.against.named,
            file=file,
            status=status,
            outcome=trial.rule and self._outcome(trial.rule, counts.rows),
            approvals=self._approvals.report(),
            sweeps=self._approvals.sweeps(),
            conditions=counts.conditions[:_LISTED_CONDITIONS],
            conditions_against=self.backtest.conditions_against()[:_LISTED_CONDITIONS],
            tenure_from_notes=counts.tenure_from_notes,
            confirmed=confirmed,
            warnings=tuple(warnings),
        )

    def _outcome(self, rule: OutcomeRule, rows: int) -> Outcome:
        values = self._approvals.values
        if not are_few(values):  # the stored applicants' outcomes were offered from only some of them
            detail = f"An outcome has at most {MAX_VALUES} different values, all short. Choose another."
            raise Invalid("unsuitable_outcome", detail, [FieldError("/outcome", detail)])
        listed = (OutcomeValue(value=v, ending=rule.ending_of(v), count=n) for v, n in values.most_common())
        return Outcome(column=rule.column, values=tuple(listed), blank=rows - values.total())


def _source(
    file: OpenedFile, policies: Sequence[Policy], rejected: Rejected, gaps: tuple[str, ...]
) -> FileSource:
    read = file.content.report
    columns = {
        header: f"{field} ({read.conversions[header]})" if header in read.conversions else field
        for header, field in read.columns.items()
    }
    warnings = [*file.warnings, *[EXPOSURE_IN_A_FILE] * any(each.needs_exposure for each in policies)]
    return FileSource(
        name=file.name,
        columns=columns,
        column_map=file.column_map,
        warnings=tuple(warnings),
        gaps=gaps,
        rejected=rejected,
    )
