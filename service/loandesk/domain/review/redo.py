"""A request to review many applicants again, and its answer."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, StrictBool, StrictInt, model_validator

from loandesk.domain.jobs import Mode
from loandesk.domain.values import Frozen


class Redo(Frozen):
    """An applicant's newest review must match every filter that is given, and at least one is needed."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"mode": "degraded"}], "minProperties": 1})

    mode: Mode | None = None
    status: Literal["completed", "failed", "cancelled"] | None = None
    policy_version: Annotated[StrictInt, Field(ge=1, lt=2**31)] | None = None
    dry_run: StrictBool = Field(False, description="Count the reviews, and queue none.")

    @model_validator(mode="after")
    def _has_a_filter(self) -> Self:
        if not (self.mode or self.status or self.policy_version):
            raise ValueError("needs at least one of mode, status and policy_version")
        return self


class RedoReport(Frozen):
    """With `dry_run`, the counts say what would happen."""

    matched: int
    reviews_queued: int
    reviews_not_queued: int = Field(description="The queue had no room for them. Ask again later.")
    dry_run: bool
