"""A scenario as it is asked for, and what running it gives."""

from typing import Any, Literal

from pydantic import Field

from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.policy.evaluator import Reported
from loandesk.domain.policy.expressions.syntax import MAX_CHARACTERS
from loandesk.domain.policy.judgement import PolicyStatus, RiskCategory
from loandesk.domain.policy.trace import Check, TableMatch
from loandesk.domain.reasons import Reason
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.result import Stipulated
from loandesk.domain.values import Frozen

MAX_CHANGES = 50

Bound = Literal["at_least", "at_most", "any"]


class Scenario(Frozen):
    set: dict[str, Any] | None = Field(
        None,
        max_length=MAX_CHANGES,
        description="New values of the application's fields or the lender's facts. Null makes one unknown.",
    )
    add: dict[str, Any] | None = Field(
        None,
        max_length=MAX_CHANGES,
        description="Numbers to add, which may be negative, and further `co_borrowers`. It follows `set`.",
    )
    solve_for: str | None = Field(
        None, max_length=100, description="The number to search for, such as `term_months`."
    )
    until: str | None = Field(
        None,
        max_length=MAX_CHARACTERS,
        description="A condition in the policy's language, which may also name `tier`, `policy_status` and "
        "`risk_category`. By default, that the policy is met.",
    )


class ScenarioResult(Frozen):
    """The policy's part of a review's result. No agent runs, so there is no recommendation."""

    policy_status: PolicyStatus
    tier: str | None
    risk_category: RiskCategory
    summary: str
    reasons: tuple[Reason, ...]
    missing: tuple[str, ...]
    metrics: dict[str, Reported] = Field(
        description="The payment, the total interest and the ratios. Null when unknown, or only a range."
    )
    facts: dict[str, FactRange]
    other_facts: dict[str, bool | str]
    checks: tuple[Check, ...]
    tables: tuple[TableMatch, ...]
    outputs: dict[str, Reported]
    stipulations: tuple[Stipulated, ...]
    warnings: tuple[str, ...]


class Solved(Frozen):
    field: str
    value: int | float | None = Field(
        description="Where the condition begins to hold. Null if none is found."
    )
    bound: Bound | None = Field(
        description="On which side of `value` it holds. With `any` it always does, and `value` is unchanged."
    )
    already_met: bool = Field(description="Whether the condition held before the search.")
    text: str


class ScenarioOutcome(Frozen):
    understood_as: str
    assumptions: tuple[str, ...] = Field(description="What else moved, or was taken for granted.")
    result: ScenarioResult = Field(description="At the solved value, if there is one.")
    solved: Solved | None = Field(None, exclude_if=lambda solved: solved is None)
    until_holds: bool | None = Field(
        description="In `result`. Null without a condition, or if it is unknown."
    )


class Impossible(Invalid):
    """A scenario that can't be run. The detail is a sentence, and the pointer names the part at fault."""

    def __init__(self, pointer: str, detail: str) -> None:
        super().__init__("invalid_scenario", detail, [FieldError(pointer, detail)])


def pointer_to(part: str, name: str) -> str:
    return f"/{part}/{name[:80].replace('~', '~0').replace('/', '~1')}"
