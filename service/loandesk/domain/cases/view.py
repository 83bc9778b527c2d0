"""Which cases the queue shows, and in what order."""

from datetime import date
from typing import Literal, get_args

from loandesk.domain.application.stored_record import Status
from loandesk.domain.cases.standing import Stage
from loandesk.domain.policy.judgement import RiskCategory
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Frozen, ShortText

LISTED_STAGES: tuple[Stage, ...] = tuple(
    stage for stage in get_args(Stage) if stage not in ("removed", "erased")
)
Sort = Literal["due", "risk", "advice", "findings", "loan_type", "amount", "branch", "assignee", "changed"]
ME, NOBODY = "me", "nobody"
NAMED = "@"  # may go before an assignee's name, and must if that is "me" or "nobody"


class View(Frozen):
    stage: Stage | Literal["open", "all"] | None = None
    status: Status | None = None
    risk: RiskCategory | None = None
    advice: Recommendation | None = None
    findings: bool | None = None
    loan_type: ShortText | None = None
    min_amount: float | None = None
    max_amount: float | None = None
    branch: ShortText | None = None
    assignee: ShortText | None = None
    overdue: bool = False
    due_by: date | None = None
    q: ShortText | None = None
    sort: Sort = "due"
    reverse: bool = False

    @property
    def scope(self) -> Stage | Literal["open", "all"]:
        """Whoever looks for a person or a status doesn't know the stage."""
        return self.stage or ("all" if self.q or self.status else "to_decide")

    @property
    def stages(self) -> tuple[Stage, ...]:
        scope = self.scope
        if scope == "open":
            return tuple(stage for stage in LISTED_STAGES if stage != "closed")
        return LISTED_STAGES if scope == "all" else (scope,)

    def but(self, **changes: object) -> "View":
        return self.model_copy(update=changes)
