"""An application with some of its facts changed, and the search for the smallest change that meets a goal."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import Condition, LoanPolicy
from loandesk.domain.values import Json, to_number

_PROBES = 12  # a table can make a goal hold for some values and not beyond them, so halving alone won't do
_ROUNDS = 3


def record_changes(applicant: Applicant, loan: LoanPolicy, values: Mapping[str, object]) -> Json:
    """The fields to set. The lender's own facts go into `attributes`."""
    fields: Json = {}
    for name, value in values.items():
        given = to_number(value) if isinstance(value, Decimal) else value
        if loan.is_own_fact(name) or name.startswith(ATTRIBUTE_PREFIX):
            own = fields.get("attributes", applicant.attributes or {})
            fields["attributes"] = own | {name.removeprefix(ATTRIBUTE_PREFIX): given}
        else:
            fields[name] = given
    return fields


class Draft(NamedTuple):
    evaluation: Evaluation
    changed: Mapping[str, Decimal]

    def change(self, values: Mapping[str, Decimal]) -> "Draft":
        return Draft(self.setting(values).evaluation, {**self.changed, **values})

    def setting(self, values: Mapping[str, object]) -> "Draft":
        """Without counting it as a change."""
        fields = record_changes(self.evaluation.applicant, self.evaluation.loan, values)
        return Draft(self.evaluation.with_fields(fields), self.changed)

    def unmet(self, goals: Sequence[Condition]) -> list[Condition]:
        return [goal for goal in goals if self.evaluation.value_of(goal.test) is not True]

    def inputs_of(self, goal: Condition) -> tuple[str, ...]:
        """A ratio that the record states doesn't move with the amounts."""
        applicant = self.evaluation.applicant
        return self.evaluation.loan.behind(
            goal.test.names, lambda name: name not in RECORD_FIELDS or getattr(applicant, name) is None
        )


def smallest_change(
    draft: Draft, steps: range, draft_at: Callable[[int], Draft], goals: Sequence[Condition]
) -> Draft | None:
    """The first of the steps at which every goal is met."""
    for _ in range(_ROUNDS):
        if (index := _first_to_meet(steps, draft_at, draft.unmet(goals))) is None:
            return None
        if not (draft := draft_at(steps[index])).unmet(goals):
            return draft
        steps = steps[index + 1 :]  # meeting those has undone another
    return None


def _first_to_meet(steps: range, draft_at: Callable[[int], Draft], goals: Sequence[Condition]) -> int | None:
    def meets(step: int) -> bool:
        return not draft_at(step).unmet(goals)

    start = 0
    for end in (
        sorted({(len(steps) - 1) * probe // _PROBES for probe in range(1, _PROBES + 1)}) if steps else ()
    ):
        if meets(steps[end]):
            return bisect_left(steps, True, start, end, key=meets)
        start = end + 1
    return None
