"""Runs a policy over past applications, and keeps only the counts."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from pydantic import ConfigDict, Field

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.application.facts import NO_EVIDENCE, Facts
from loandesk.domain.policy.batch import Application, judge_all
from loandesk.domain.policy.judgement import Judgement, PolicyStatus, RiskCategory, open_conditions
from loandesk.domain.policy.policy import Policy
from loandesk.domain.values import Frozen, now

MAX_LISTED_CHANGES = 100
MAX_OUTCOMES = 50
MAX_OUTCOME_CHARACTERS = 100
NO_OUTCOME = "(blank)"
OTHER_OUTCOMES = "(other)"
EVERY_TIER = "(every tier)"  # a knock-out is counted once

BATCH_SIZE = 2000  # applications are judged this many at a time
_MAX_PENDING = 4096
_CATEGORIES: tuple[RiskCategory, ...] = get_args(RiskCategory)


class Counts(Frozen):
    policy: str
    policy_status: dict[PolicyStatus, int]
    risk_category: dict[RiskCategory, int]


class ConditionCount(Frozen):
    loan_type: str
    tier: str
    condition: str
    not_met: int
    unknown: int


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

    def __init__(self, policy: Policy, against: Policy | None = None) -> None:
        self._policy = policy
        self._against = against
        self._if_stored_today = Circumstances(first_stored=now().date(), other_loans=0)
        self._pending: Counter[Judgement] = Counter()
        self._loan_types = {id(tier): name for name, loan in policy.loan_types.items() for tier in loan.tiers}
        self._waiting: list[Application] = []
        self._waiting_outcomes: list[str | None] = []
        self._results: Counter[tuple[PolicyStatus, RiskCategory]] = Counter()
        self._checks: Counter[tuple[tuple[str, str, str], str]] = Counter()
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
    ) -> None:
        """`outcome` is what became of the loan: empty when it isn't known, None when it isn't wanted."""
        self._waiting.append((applicant, evidence, circumstances or self._if_stored_today))
        self._waiting_outcomes.append(outcome)
        if len(self._waiting) >= BATCH_SIZE:
            self._judge_waiting()

    def report(self) -> BacktestReport:
        self._judge_waiting()
        self._add_up_pending()
        conditions = [
            ConditionCount(
                loan_type=place[0],
                tier=place[1],
                condition=place[2],
                not_met=self._checks[place, "not_met"],
                unknown=self._checks[place, "unknown"],
            )
            for place in sorted({place for place, outcome in self._checks if outcome != "met"})
        ]
        return BacktestReport(
            **dict(_counts(self._policy, self._results)),
            rows=self._results.total(),
            conditions=tuple(sorted(conditions, key=lambda item: (-item.not_met, -item.unknown))),
            tenure_from_notes=self._tenures_read,
            against=self._comparison(self._against) if self._against else None,
            outcomes=self._outcomes_by_category() if self._outcomes else None,
        )

    def _judge_waiting(self) -> None:
        waiting, outcomes = self._waiting, self._waiting_outcomes
        self._waiting, self._waiting_outcomes = [], []
        self._tenures_read += sum("stable_income_years" in evidence for _, evidence, _ in waiting if evidence)
        judgements = judge_all(self._policy, waiting)
        self._pending.update(judgements)
        if len(self._pending) >= _MAX_PENDING:
            self._add_up_pending()
        if self._against:
            for row, before, after in zip(
                waiting, judge_all(self._against, waiting), judgements, strict=True
            ):
                self._compare(row[0], before, after)
        for outcome, judgement in zip(outcomes, judgements, strict=True):
            if outcome is not None:
                self._count_outcome(outcome, judgement.risk_category)

    def _add_up_pending(self) -> None:
        """Many applications share a judgement, so its checks are added up once for all of them."""
        for judgement, count in self._pending.items():
            self._results[judgement.status, judgement.risk_category] += count
            counted = {
                ((self._loan_types[id(tier)], EVERY_TIER if required else tier.name, condition.text), outcome)
                for tier, _, checks in judgement.tiers
                for condition, outcome, required in checks
            }
            for check in counted:
                self._checks[check] += count
        self._pending.clear()

    def _compare(self, applicant: Applicant, before: Judgement, after: Judgement) -> None:
        self._results_against[before.status, before.risk_category] += 1
        if before.risk_category == after.risk_category:
            return
        why = _why_changed(before, after)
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


def _why_changed(before: Judgement, after: Judgement) -> str:
    """Names what holds the application back under the policy that treats it worse."""
    worsened = _rank(after) > _rank(before)
    stricter, kinder = (after, before) if worsened else (before, after)
    if stricter.status == "no_policy" or kinder.status == "no_policy":
        return "no tier applies now" if after.status == "no_policy" else "no tier applied before"
    if stricter.status == "insufficient_data":
        needed = dict.fromkeys(condition.fact for condition in open_conditions(stricter.tiers))
        return f"{'now needs' if worsened else 'no longer needs'} {', '.join(needed)}"
    if unmet := ", ".join(dict.fromkeys(_in_the_way(stricter, kinder))):
        return f"{'now fails' if worsened else 'no longer fails'} {unmet}"
    return (
        f"now meets {after.tier.name}, a {after.risk_category}-risk tier"
        if after.tier
        else "the tiers differ"
    )


def _rank(judgement: Judgement) -> int:
    return ("low", "medium", "unknown", "high").index(judgement.risk_category)


def _in_the_way(stricter: Judgement, kinder: Judgement) -> Iterator[str]:
    """The unmet conditions of the tier that came nearest to the other policy's result."""
    rivals = [
        result
        for result in stricter.tiers
        if result.outcome != "met" and (stricter.tier is None or result.tier.risk_category == "low")
    ]
    same_name = [result for result in rivals if kinder.tier and result.tier.name == kinder.tier.name]
    for result in (rivals if stricter.tier is None else same_name or rivals)[-1:]:
        yield from (check.condition.text for check in result.checks if check.outcome == result.outcome)
