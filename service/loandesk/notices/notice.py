"""A notice as callers read it, and the record of its sending."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from pydantic import ConfigDict, Field, PlainValidator, WithJsonSchema

from loandesk.domain.audit.chain import canonical
from loandesk.domain.ids import sha256
from loandesk.domain.reasons import Reason
from loandesk.domain.review.decisions import refusal
from loandesk.domain.review.terms import Terms
from loandesk.domain.values import Frozen, ShortText, in_utc
from loandesk.notices.details import NoticeDetails
from loandesk.notices.lender import Country
from loandesk.notices.matter import NoticeKind
from loandesk.notices.texts import Line

_CLOCK_SKEW = timedelta(minutes=1)  # a caller's "now" may be a little ahead of ours


def _day_or_time(given: object) -> date | datetime | None:
    if given is None:
        return None
    try:
        text = given.strip().upper() if isinstance(given, str) else ""
        return date.fromisoformat(text) if len(text) <= 10 else in_utc(datetime.fromisoformat(text))
    except ValueError:
        raise ValueError("must be a date or a time, written as 2026-03-31 or 2026-03-31T14:05:00Z") from None


_DayOrTime = Annotated[
    datetime | date | None,
    PlainValidator(_day_or_time),
    WithJsonSchema(
        {"anyOf": [*({"type": "string", "format": form} for form in ("date-time", "date")), {"type": "null"}]}
    ),
]


class NewSending(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"method": "post"}]})

    sent_at: _DayOrTime = Field(None, description="By default, now. Days are in UTC.")
    method: Line = Field(None, description="How it went, such as `post` or `email`.")
    decision_id: ShortText | None = Field(None, description="If it is no longer in force, the answer is 409.")

    def moment(self, decided_at: datetime, present: datetime) -> datetime:
        if isinstance(self.sent_at, datetime):
            moment = self.sent_at
        elif self.sent_at in (None, present.date()):
            moment = present
        else:
            assert self.sent_at is not None
            moment = datetime.combine(self.sent_at, time.min, UTC)
            moment = decided_at if moment.date() == decided_at.date() else moment
        if moment > present + _CLOCK_SKEW:
            raise refusal("invalid_request", "/sent_at", "A notice can't have been sent in the future.")
        if moment.date() < decided_at.date():
            detail = f"A notice can't have been sent before its decision, made on {decided_at.date()} in UTC."
            raise refusal("invalid_request", "/sent_at", detail)
        return moment


class Sending(Frozen):
    sent_at: datetime
    method: str | None
    draft: bool = Field(description="Whether the notice was a draft when this was recorded.")
    recorded_by: str
    recorded_at: datetime


class Notice(Frozen):
    # A sending seals it, so a field that is added needs a default.

    review_id: str
    applicant_id: str
    decision_id: str
    kind: NoticeKind
    country: Country
    draft: bool
    lacks: tuple[str, ...] = Field(description="What keeps it a draft, in sentences.")
    reasons: tuple[Reason, ...] = Field(description="The decider's, in the words that the applicant reads.")
    terms: Terms | None
    conditions: tuple[str, ...]
    needed: tuple[str, ...]
    respond_by: date | None
    details: NoticeDetails
    text: str = Field(description="The whole notice. A draft's starts with `DRAFT` and what it lacks.")
    due_on: date | None = Field(None, description="The last day to send it. Null once it has been sent.")
    sent: Sending | None = None

    @property
    def version(self) -> str:
        return sha256(canonical(self.model_dump(mode="json", include={"decision_id", "details", "text"})))
