"""Runs a policy over past applications, and keeps only the counts."""

from collections import Counter
from typing import get_args

from pydantic import ConfigDict, Field

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.facts import NO_EVIDENCE, Facts
from loandesk.domain.backtest.approvals import ApprovalTally
from loandesk.domain.backtest.causes import why_changed
from loandesk.domain.backtest.conditions import ConditionCount, ConditionTally
from loandesk.domain.policy.batch import Application, Judged
from loandesk.domain.policy.judgement import Judgement, PolicyStatus, RiskCategory
from loandesk.domain.policy.policy import Policy
from loandesk.domain.values import Frozen, now

MAX_LISTED_CHANGES = 100
MAX_OUTCOMES = 50
MAX_OUTCOME_CHARACTERS = 100
NO_OUTCOME = "(blank)"
OTHER_OUTCOMES = "(other)"

BATCH_SIZE = 2000  # applications are judged this many at a time
_CATEGORIES: tuple[RiskCategory, ...] = get_args(RiskCategory)


class Counts(Frozen):
    policy: str
    policy_status: dict[PolicyStatus, int]
    risk_category: dict[RiskCategory, int]


class CategoryChange(Frozen):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    from_: RiskCategory = Field(alias="from", description="Under the policy compared against.")
    to: RiskCategory = Field(description="Under the policy being tested.")
    why: str


class Move(CategoryChange):
    count: int


class ChangedApplicant(CategoryChange):
    applicant_id: str | None


class Comparison(Counts):
    changed: int
    moves: tuple[Move, ...] = Field(description="The commonest changes of category, by cause.")
    applicants: tuple[ChangedApplicant, ...] = Field(
        description=f"The first {MAX_LISTED_CHANGES} that change."
    )


class BacktestReport(Counts):
    rows: int
    conditions: tuple[ConditionCount, ...] = Field(description="Those that fail most come first.")
    tenure_from_notes: int = Field(description="Applications whose stable income was read from the notes.")
    against: Comparison | None
    outcomes: dict[RiskCategory, dict[str, int]] | None


class Backtest:
    """Memory stays flat however many applications are added."""

    def __init__(
        self, policy: Policy, against: Policy | None = None, approvals: ApprovalTally | None = None
    ) -> None:
        """`approvals` is given each batch once it is judged, and is whole after `report`."""
        self._approvals = approvals
        self._policy = policy
        self._against = against
        self._if_stored_today = Circumstances(first_stored=now().date(), other_loans=0)
        self._conditions = ConditionTally(policy)
        self._conditions_against = ConditionTally(against) if against and approvals else None
        self._waiting: list[Application] = []
        self._waiting_outcomes: list[str | None] = []
        self._waiting_rows: list[int | None] = []
        self._results: Counter[tuple[PolicyStatus, RiskCategory]] = Counter()
        self._tenures_read = 0
        self._results_against: Counter[tuple[PolicyStatus, RiskCategory]] = Counter()
        self._moves: Counter[tuple[RiskCategory, RiskCategory, str]] = Counter()
        self._changed: list[ChangedApplicant] = []
        self._outcomes: dict[str, Counter[RiskCategory]] = {}

    def add(
        self,
        applicant: Applicant,
        outcome: str | None = None,
        evidence: Facts = NO_EVIDENCE,
        circumstances: Circumstances | None = None,
        row: int | None = None,
    ) -> None:
        """`outcome` is what became of the loan: empty when it isn't known, None when it isn't wanted."""
        self._waiting.append((applicant, evidence, circumstances or self._if_stored_today))
        self._waiting_outcomes.append(outcome)
        self._waiting_rows.append(row)
        if len(self._waiting) >= BATCH_SIZE:
            self._judge_waiting()

    def report(self) -> BacktestReport:
        self._judge_waiting()
        return BacktestReport(
            **dict(_counts(self._policy, self._results)),
            rows=self._results.total(),
            conditions=self._conditions.report(),
            tenure_from_notes=self._tenures_read,
            against=self._comparison(self._against) if self._against else None,
            outcomes=self._outcomes_by_category() if self._outcomes else None,
        )

    def conditions_against(self) -> tuple[ConditionCount, ...]:
        """After `report`. They are counted only along with `approvals`."""
        return self._conditions_against.report() if self._conditions_against else ()

    def _judge_waiting(self) -> None:
        waiting, outcomes, rows = self._waiting, self._waiting_outcomes, self._waiting_rows
        self._waiting, self._waiting_outcomes, self._waiting_rows = [], [], []
        tenures = (evidence.get("stable_income_years") for _, evidence, _ in waiting if evidence)
        self._tenures_read += sum(tenure.source == "notes" for tenure in tenures if tenure)
        tested = Judged(self._policy, waiting)
        other = Judged(self._against, waiting) if self._against else None
        judgements = tested.judgements
        self._conditions.add(judgements)
        for judgement, count in Counter(judgements).items():
            self._results[judgement.status, judgement.risk_category] += count
        if other and self._conditions_against:
            self._conditions_against.add(other.judgements)
        if other:
            for application, before, after in zip(waiting, other.judgements, judgements, strict=True):
                self._compare(application[0], before, after)
        if self._approvals:
            names = [row or str(each[0].applicant_id) for row, each in zip(rows, waiting, strict=True)]
            self._approvals.add(tested, other, outcomes, names)
        for outcome, judgement in zip(outcomes, judgements, strict=True):
            if outcome is not None:
                self._count_outcome(outcome, judgement.risk_category)

    def _compare(self, applicant: Applicant, before: Judgement, after: Judgement) -> None:
        self._results_against[before.status, before.risk_category] += 1
        if before.risk_category == after.risk_category:
            return
        why = why_changed(before, after)
        self._moves[before.risk_category, after.risk_category, why] += 1
        if len(self._changed) < MAX_LISTED_CHANGES:
            change = {"from": before.risk_category, "to": after.risk_category, "why": why}
            self._changed.append(
                ChangedApplicant.model_validate(change | {"applicant_id": applicant.applicant_id})
            )

    def _comparison(self, against: Policy) -> Comparison:
        moves = (
            Move.model_validate({"from": before, "to": after, "why": why, "count": count})
            for (before, after, why), count in self._moves.most_common(MAX_LISTED_CHANGES)
        )
        return Comparison(
            **dict(_counts(against, self._results_against)),
            changed=self._moves.total(),
            moves=tuple(moves),
            applicants=tuple(self._changed),
        )

    def _count_outcome(self, outcome: str, category: RiskCategory) -> None:
        label = outcome.strip()[:MAX_OUTCOME_CHARACTERS] or NO_OUTCOME
        if label not in self._outcomes:
            label = label if len(self._outcomes) < MAX_OUTCOMES else OTHER_OUTCOMES
            self._outcomes.setdefault(label, Counter())
        self._outcomes[label][category] += 1

    def _outcomes_by_category(self) -> dict[RiskCategory, dict[str, int]]:
        labels = sorted(self._outcomes, key=lambda label: -self._outcomes[label].total())
        return {
            category: {label: self._outcomes[label][category] for label in labels} for category in _CATEGORIES
        }


def share(count: int, total: int) -> str:
    return f"{count / total:.1%}" if total else "-"


def _counts(policy: Policy, results: Counter[tuple[PolicyStatus, RiskCategory]]) -> Counts:
    statuses: dict[PolicyStatus, int] = dict.fromkeys(get_args(PolicyStatus), 0)
    categories = dict.fromkeys(_CATEGORIES, 0)
    for (status, category), count in results.items():
        statuses[status] += count
        categories[category] += count
    return Counts(policy=policy.name, policy_status=statuses, risk_category=categories)
