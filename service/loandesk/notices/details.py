"""What a notice needs that neither the record nor the decision holds."""

from datetime import date
from typing import Annotated, Self

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    ValidationInfo,
    field_validator,
    model_validator,
)

from loandesk.domain.application.quantities import read_date
from loandesk.domain.values import Frozen, now
from loandesk.notices.lender import Country
from loandesk.notices.texts import Contact, GivenLine, Passage

MAX_KEY_FACTORS = 4
_Points = Annotated[int, Field(strict=True, ge=0, le=9999)]
_Day = Annotated[date, BeforeValidator(lambda given: read_date(str(given)))]


class ScoreRange(Frozen):
    low: _Points
    high: _Points

    @model_validator(mode="after")
    def _rises(self) -> Self:
        if self.low >= self.high:
            raise ValueError("must go from a lower score to a higher one")
        return self


class CreditReport(Frozen):
    used: StrictBool | None = Field(
        None, description="Whether the decision used one. By default it did, if there was a score."
    )
    bureau: Contact | None = Field(None, description="By default, the one in `lender.yaml`.")
    score_range: ScoreRange | None = Field(None, description="The scores that the bureau can give.")
    score: _Points | None = None
    score_date: _Day | None = None
    key_factors: tuple[GivenLine, ...] = Field(
        (), description="The bureau's own: up to four, or five if one is the number of inquiries."
    )

    @field_validator("bureau", "score_range", "score", "score_date")
    @classmethod
    def _comes_from_a_report(cls, given: object, field: ValidationInfo) -> object:
        if given and field.data.get("used") is False:
            raise ValueError("must be left out when no credit report was used")
        return given

    @field_validator("score")
    @classmethod
    def _is_in_its_range(cls, score: int | None, field: ValidationInfo) -> int | None:
        ends = field.data.get("score_range")
        if score is not None and ends and not ends.low <= score <= ends.high:
            raise ValueError("must be within the range of scores")
        return score

    @field_validator("score_date")
    @classmethod
    def _has_come(cls, day: date | None) -> date | None:
        if day and day > now().date():
            raise ValueError("must not be in the future")
        return day

    @field_validator("key_factors", mode="before")
    @classmethod
    def _null_is_none_given(cls, given: object) -> object:
        return () if given is None else given

    @field_validator("key_factors")
    @classmethod
    def _are_few(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        factors = tuple(dict.fromkeys(filter(None, given)))
        has_inquiries = any(word in factor.lower() for factor in factors for word in ("inquir", "enquir"))
        if len(factors) > MAX_KEY_FACTORS + has_inquiries:
            raise ValueError("must be at most four, or five if one is the number of inquiries")
        return factors

    @property
    def describes_a_score(self) -> bool:
        return self.score is not None or bool(self.score_date or self.score_range or self.key_factors)


class NoticeDetails(Frozen):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "applicant_address": "12 Example Road\nAnytown, NY 10000",
                    "credit_report": {
                        "score": 570,
                        "score_date": "2026-01-15",
                        "score_range": {"low": 300, "high": 850},
                        "key_factors": ["Serious delinquency", "Too many recent inquiries"],
                    },
                }
            ]
        }
    )

    country: Country | None = Field(None, description="By default, the lender's, or else the currency's.")
    borrower: int | None = Field(
        None,
        strict=True,
        ge=1,
        description="Whom it is addressed to: 1 by default, or 2 for the first co-borrower.",
    )
    applicant_address: Passage = None
    other_reason: Passage = Field(None, description="What the applicant is told for the reason code `other`.")
    credit_report: CreditReport | None = None

    @property
    def borrower_index(self) -> int:
        return (self.borrower or 1) - 1
