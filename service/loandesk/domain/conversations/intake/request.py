"""What an underwriter wants from an applicant who is reopened."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS, REQUIRED, fields_behind
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.self_report import Explanation
from loandesk.domain.conversations.intake.topics import (
    ASKED,
    TOPICS,
    Topic,
    co_borrower_of,
    topic_for,
)
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.policy.policy import LoanPolicy
from loandesk.domain.values import Frozen, Json, ShortText, Storable

MAX_ASKED = 30
MAX_QUESTION = 1000

_Text = Annotated[
    str, StringConstraints(strict=True, strip_whitespace=True, max_length=MAX_QUESTION), Storable
]
_THE_LENDERS_TO_SAY = ("interest_rate", "currency", "notes")


class Reopening(Frozen):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"ask": ["credit_score"], "question": "Where does the down payment come from?"}]
        }
    )

    ask: Annotated[tuple[ShortText, ...], Field(max_length=MAX_ASKED)] | None = Field(
        None, description="The facts to ask for. By default, those that the latest review has as `missing`."
    )
    question: _Text | None = Field(None, description="Put to the applicant word for word.")
    reason: _Text | None = Field(None, description="For the lender's staff. The applicant never sees it.")


class Request(Frozen):
    """A reopening, as its intake keeps it. The topics are fixed now, so a new policy can't change them."""

    topics: dict[str, Topic] = Field(default_factory=dict)
    were_named: bool = False  # if so, the chat asks for nothing else, and these must be answered
    question: str | None = None
    reason: str | None = None
    asked_by: str
    explained_before: tuple[Explanation, ...] = ()  # through an earlier link, and not yet submitted


def request_for(
    reopening: Reopening, missing: Sequence[str], record: Json, loan: LoanPolicy, asked_by: str
) -> Request:
    topics: dict[str, Topic] = {}
    for index, name in enumerate(missing if reopening.ask is None else reopening.ask):
        found = topics_behind(name, record, loan)
        if reopening.ask is not None and not found:
            detail = "is not a fact that an applicant can be asked for"
            raise Invalid("invalid_request", f"ask/{index} {detail}.", [FieldError(f"/ask/{index}", detail)])
        topics |= found
    return Request(
        topics=topics,
        were_named=bool(reopening.ask or reopening.question),
        question=reopening.question or None,
        reason=reopening.reason or None,
        asked_by=asked_by,
    )


def topics_behind(name: str, record: Json, loan: LoanPolicy) -> dict[str, Topic]:
    """What to ask for a fact. Nobody is asked for a ratio, but for the figures that it is worked out from."""
    if name in TOPICS and (n := co_borrower_of(name)) is not None:
        return {name: TOPICS[name]} if n < len(record.get("co_borrowers", ())) else {}
    declared, attribute = loan.declaration_of(name), name.removeprefix(ATTRIBUTE_PREFIX)
    if name in loan.definitions or name in _THE_LENDERS_TO_SAY:
        return {}
    if name not in RECORD_FIELDS and (name != attribute or loan.is_own_fact(name)):
        is_fit = ATTRIBUTE_NAME.fullmatch(attribute) and not protected_trait(attribute)
        declared = loan.declaration_of(attribute) if loan.is_own_fact(attribute) else declared
        return {ATTRIBUTE_PREFIX + attribute: topic_for(declared)} if is_fit else {}
    if name in FACT_KINDS and declared.formula:
        inputs = [each for each in ASKED if each in fields_behind(name) and each not in REQUIRED]
        lacking = [each for each in inputs if each not in record]
        return {each: topic_for(RECORD_FIELDS[each]) for each in lacking or inputs}
    is_theirs_to_say = name in ASKED or not (declared.identifies or declared.unit == "date")
    return {name: topic_for(declared)} if name in RECORD_FIELDS and is_theirs_to_say else {}
