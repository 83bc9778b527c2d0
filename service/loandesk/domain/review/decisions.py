"""A person's decision on an application."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints, ValidationInfo, field_validator

from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.reasons import REASON_LABELS, AnyReasonCode
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Frozen, ShortText, Storable

DecisionOutcome = Literal["approved", "denied", "flagged"]
MAX_NOTE = 4000


class NewDecision(Frozen):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"outcome": "denied", "reason_codes": ["credit_score_below_minimum"]}]
        }
    )

    outcome: DecisionOutcome
    reason_codes: tuple[AnyReasonCode, ...] = Field((), max_length=len(REASON_LABELS))
    note: Annotated[str, StringConstraints(strict=True, max_length=MAX_NOTE), Storable] = ""
    supersedes: ShortText | None = Field(None, description="The id of the decision that this one changes.")

    @field_validator("reason_codes", "note", mode="before")
    @classmethod
    def _null_is_none_given(cls, given: object, field: ValidationInfo) -> object:
        return cls.model_fields[field.field_name or ""].default if given is None else given

    def overrules(self, recommendation: Recommendation) -> bool:
        return (self.outcome == "approved") != (recommendation == "approve")

    def check_codes_are_among(self, known: Collection[str]) -> None:
        for index, code in enumerate(self.reason_codes):
            if code not in known:
                detail = f"{code} is not a reason code of the review's policy. Use one of {', '.join(known)}."
                raise _unexplained("invalid_request", f"/reason_codes/{index}", detail)

    def check_is_explained(self, recommendation: Recommendation) -> None:
        if self.outcome == "denied" and not self.reason_codes:
            raise _unexplained(
                "reason_codes_required", "/reason_codes", "A denial needs at least one reason code."
            )
        if self.outcome == "approved" and self.reason_codes:
            raise _unexplained(
                "reason_codes_not_allowed", "/reason_codes", "An approval takes no reason codes."
            )
        if not self.note.strip() and "other" in self.reason_codes:
            raise _unexplained("note_required", "/note", "The reason code `other` needs a note.")
        if not self.note.strip() and self.overrules(recommendation):
            raise _unexplained("note_required", "/note", "Going against the recommendation needs a note.")


class Decision(NewDecision):
    model_config = ConfigDict(json_schema_extra=None)

    id: str
    decided_by: str
    decided_at: datetime


def _unexplained(code: str, pointer: str, detail: str) -> Invalid:
    return Invalid(code, detail, [FieldError(pointer, detail)])
