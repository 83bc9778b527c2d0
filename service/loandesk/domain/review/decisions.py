"""A person's decision on an application."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StrictBool, ValidationInfo, field_validator

from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.reasons import REASON_LABELS, AnyReasonCode
from loandesk.domain.review.result import Recommendation
from loandesk.domain.review.terms import MAX_ITEMS, Condition, ItemText, NewCondition, Terms
from loandesk.domain.values import Frozen, Note, ShortText

DecisionOutcome = Literal["approved", "denied", "flagged", "counteroffered", "incomplete"]
DecisionState = Literal["final", "awaiting_second_approval", "refused", "lapsed"]
NEED_A_NOTICE: frozenset[DecisionOutcome] = frozenset({"denied", "counteroffered", "incomplete"})
OFFER_CREDIT: frozenset[DecisionOutcome] = frozenset({"approved", "counteroffered"})
LONGEST_TO_RESPOND_DAYS = 366

_GOES_WITH = {
    "terms": OFFER_CREDIT,
    "conditions": OFFER_CREDIT,
    "needed": {"incomplete"},
    "respond_by": {"incomplete"},
}


def overrules(outcome: str, recommendation: Recommendation) -> bool:
    return (outcome == "approved") != (recommendation == "approve")


class _Verdict(Frozen):
    outcome: DecisionOutcome
    reason_codes: tuple[AnyReasonCode, ...] = Field((), max_length=len(REASON_LABELS))
    note: Note = ""
    supersedes: ShortText | None = Field(None, description="The id of the decision that this one changes.")
    terms: Terms | None = Field(None, description="Of an approval or a counteroffer.")
    needed: Annotated[tuple[ItemText, ...], Field(max_length=MAX_ITEMS)] | None = Field(
        None, description="What an incomplete application lacks, in words for the applicant."
    )
    respond_by: date | None = Field(None, description="The last day for the applicant to give that.")


class NewDecision(_Verdict):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"outcome": "denied", "reason_codes": ["credit_score_below_minimum"]}]
        }
    )

    conditions: Annotated[tuple[ItemText | NewCondition, ...], Field(max_length=MAX_ITEMS)] | None = Field(
        None, description="What must be met before the loan is made."
    )

    @field_validator("reason_codes", "note", mode="before")
    @classmethod
    def _null_is_none_given(cls, given: object, field: ValidationInfo) -> object:
        return cls.model_fields[field.field_name or ""].default if given is None else given

    @field_validator("needed", mode="before")
    @classmethod
    def _one_text_is_a_list(cls, given: object) -> object:
        return [given] if isinstance(given, str) else given

    def check_codes_are_among(self, known: Collection[str]) -> None:
        for index, code in enumerate(self.reason_codes):
            if code not in known:
                detail = f"{code} is not a reason code of the review's policy. Use one of {', '.join(known)}."
                raise refusal("invalid_request", f"/reason_codes/{index}", detail)

    def check_is_whole(self, today: date) -> None:
        """Whether it has all that its outcome needs, and nothing that belongs to another."""
        for name, outcomes in _GOES_WITH.items():
            if getattr(self, name) and self.outcome not in outcomes:
                detail = f"`{name}` goes only with the outcome {' or '.join(sorted(outcomes))}."
                raise refusal("invalid_request", f"/{name}", detail)
        if self.outcome in ("denied", "counteroffered") and not self.reason_codes:
            what = "denial" if self.outcome == "denied" else "counteroffer"
            raise refusal(
                "reason_codes_required", "/reason_codes", f"A {what} needs at least one reason code."
            )
        if self.outcome == "approved" and self.reason_codes:
            raise refusal("reason_codes_not_allowed", "/reason_codes", "An approval takes no reason codes.")
        if self.outcome == "counteroffered" and not self.terms:
            raise refusal("terms_required", "/terms", "A counteroffer needs the terms that are offered.")
        if self.outcome == "incomplete":
            if not self.needed:
                raise refusal("needed_required", "/needed", "Say what the application lacks.")
            if not (self.respond_by and 0 <= (self.respond_by - today).days <= LONGEST_TO_RESPOND_DAYS):
                detail = "Give the day by which the applicant must respond, from today to a year ahead."
                raise refusal("respond_by_required", "/respond_by", detail)


class NewSecondApproval(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"agree": True, "note": ""}]})

    agree: StrictBool
    note: Note | None = Field(None, description="Say why, if you don't agree.")


class SecondApproval(Frozen):
    agree: bool
    note: str
    by: str
    at: datetime


class Decision(_Verdict):
    id: str
    decided_by: str
    decided_at: datetime
    state: DecisionState = Field(
        "final",
        description="Only a `final` decision takes effect. One that awaited a second approval is "
        "`refused` if that person disagreed, and `lapsed` if the case moved on first.",
    )
    conditions: tuple[Condition, ...] = ()
    against_advice: bool = False
    reasons_not_found: tuple[str, ...] | None = Field(
        None, description="The reason codes that the review didn't find. Null if that was not recorded."
    )
    newer_policy_version: int | None = Field(
        None, description="The version in force when it was made, if that was not the review's."
    )
    second_approval_because: tuple[str, ...] = Field((), description="The policy's rules that asked for one.")
    second_approval: SecondApproval | None = None
    notice_sent_at: datetime | None = None
    unanswered_at: datetime | None = Field(
        None, description="When the file was closed because the applicant didn't take up the notice."
    )

    @property
    def open_conditions(self) -> list[Condition]:
        return [each for each in self.conditions if each.cleared_at is None]


def refusal(code: str, pointer: str, detail: str) -> Invalid:
    return Invalid(code, detail, [FieldError(pointer, detail)])
