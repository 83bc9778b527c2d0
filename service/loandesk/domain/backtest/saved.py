"""A backtest's report as the console keeps it. It holds counts, and no applicant's values."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from loandesk.domain.backtest.conditions import ConditionCount
from loandesk.domain.backtest.figures import Approvals, Group, Swap, Swapped, Sweep
from loandesk.domain.backtest.outcomes import Ending
from loandesk.domain.policy.versions import draft_code
from loandesk.domain.values import Frozen

_CAUSES_NAMED = 5

Direction = Literal["swapped_in", "swapped_out"]
PolicyKind = Literal["version", "draft", "example"]


class NamedPolicy(Frozen):
    kind: PolicyKind
    key: str  # the version's number, the draft's id or the example's name
    name: str
    hash: str
    was_live: bool = False

    @property
    def short(self) -> str:
        if self.kind == "version":
            return f"Version {self.key}"  # not "live", which a saved report would go on saying
        return f"Draft {draft_code(self.key)}" if self.kind == "draft" else f"Example {self.key}"


class Fault(Frozen):
    column: str  # "" is the row as a whole
    cause: str  # which never quotes a cell
    count: int

    def __str__(self) -> str:
        return f"{f'“{self.column}”' if self.column else 'the row'} {self.cause} ({self.count:,})"


class Rejected(Frozen):
    """The rows of a file that couldn't be read, and so are in no other figure."""

    count: int
    causes: tuple[Fault, ...]  # by the first cell at fault, commonest first
    first_rows: tuple[int, ...]
    group: Group | None  # None if their outcomes are not known

    @property
    def faults(self) -> str:
        named = "; ".join(map(str, self.causes[:_CAUSES_NAMED]))
        more = "; and others" * (len(self.causes) > _CAUSES_NAMED)
        rows = ", ".join(map(str, self.first_rows)) + " and others" * (self.count > len(self.first_rows))
        return f"At fault: {named}{more}. See row{'s' * (self.count > 1)} {rows}."


class FileSource(Frozen):
    name: str
    columns: dict[str, str]  # each header that was read, and what it was read as
    column_map: str  # in YAML
    warnings: tuple[str, ...]  # the reader's
    gaps: tuple[str, ...]  # about the facts that a policy uses and no column supplies
    rejected: Rejected


class OutcomeValue(Frozen):
    value: str
    ending: Ending
    count: int


class Outcome(Frozen):
    column: str
    values: tuple[OutcomeValue, ...]
    blank: int


class Report(Frozen):
    format: Literal[1] = 1
    policy: NamedPolicy
    against: NamedPolicy | None
    file: FileSource | None  # None for the stored applicants
    status: str | None  # of the stored applicants, if only one was wanted
    outcome: Outcome | None
    approvals: Approvals
    sweeps: tuple[Sweep, ...] | None  # None if they took too long
    conditions: tuple[ConditionCount, ...]
    conditions_against: tuple[ConditionCount, ...]
    tenure_from_notes: int
    confirmed: int  # applicants with a fact that an underwriter confirmed
    warnings: tuple[str, ...]  # about the policies

    @property
    def title(self) -> str:
        against = f" against {self.against.short}" if self.against else ""
        source = (
            self.file.name
            if self.file
            else f"the stored applicants{f' ({self.status})' if self.status else ''}"
        )
        return f"{self.policy.name}: {self.policy.short}{against}, on {source}"

    def failed_conditions(self) -> Iterator[tuple[NamedPolicy, tuple[ConditionCount, ...]]]:
        for policy, conditions in (self.policy, self.conditions), (self.against, self.conditions_against):
            if policy and conditions:
                yield policy, conditions

    def swaps(self) -> Iterator[tuple[Direction, Swap]]:
        if differences := self.approvals.differences:
            yield "swapped_in", differences.swapped_in
            yield "swapped_out", differences.swapped_out

    @property
    def applicant_ids(self) -> list[str]:
        return [each.name for _, swap in self.swaps() for each in swap.first if isinstance(each.name, str)]

    @property
    def what_was_asked(self) -> object:
        """The stored applicants may change at any moment, so their figures are no part of it."""
        endings = self.outcome and (
            self.outcome.column,
            sorted((v.value, v.ending) for v in self.outcome.values),
        )
        return self.policy, self.against, self.status, endings, self.file, self.file and self.approvals

    def with_swapped(self, first: dict[Direction, list[Swapped]]) -> "Report":
        """Stored applicants' ids are kept apart from the report, so that an erasure can remove them."""
        if self.approvals.differences is None:
            return self
        swaps = {
            str(way): swap.model_copy(update={"first": tuple(first.get(way, ()))})
            for way, swap in self.swaps()
        }
        differences = self.approvals.differences.model_copy(update=swaps)
        return self.model_copy(
            update={"approvals": self.approvals.model_copy(update={"differences": differences})}
        )


class ListedReport(NamedTuple):
    id: str
    title: str
    made_by: str
    made_at: datetime


class SavedReport(NamedTuple):
    about: ListedReport
    report: Report
