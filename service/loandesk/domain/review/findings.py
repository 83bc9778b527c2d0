"""What was found in the notes or a document, with checked quotes, and what a person confirmed of it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from loandesk.domain.application.facts import Fact
from loandesk.domain.policy.judgement import PolicyStatus
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.panel import Opinion
from loandesk.domain.values import Frozen, Storable

FindingKind = Literal[
    "arrears",
    "legal_or_tax",
    "undisclosed_debt",
    "borrowed_funds",
    "income_at_risk",
    "inconsistent_information",
    "other_concern",
    "strength",
]
FINDING_LABELS: Mapping[FindingKind, str] = {
    "arrears": "Behind on payments",
    "legal_or_tax": "A legal or tax matter",
    "undisclosed_debt": "A debt that the application may not show",
    "borrowed_funds": "Funds that must be repaid",
    "income_at_risk": "Income at risk",
    "inconsistent_information": "Inconsistent information",
    "other_concern": "Another concern",
    "strength": "A strength",
}


class _Quoted(Frozen):
    quote: str = Field(description="The words that show it, exactly as the source has them.")
    source: str = Field("notes", description="Where the quote is: `notes`, or a document's id.")
    page: int | None = Field(None, description="Null for the notes and for bank files.")

    @property
    def origin(self) -> Literal["notes", "documents"]:
        return "notes" if self.source == "notes" else "documents"


class Finding(_Quoted):
    kind: FindingKind
    text: str = Field(description="In a model's words for the notes, and in code's for a document.")

    @property
    def is_concern(self) -> bool:
        return self.kind != "strength"


class StatedFact(_Quoted):
    fact: str
    value: int | float = Field(description="The least that the words allow.")
    range: FactRange | None = Field(
        None,
        description="Only where the words give a range, as `over 5 years` does.",
        exclude_if=lambda given: given is None,
    )

    def known(self) -> Fact:
        exact = FactRange(
            low=self.value,
            high=self.value,
            source="notes" if self.origin == "notes" else "document",
            quote=self.quote,
        )
        return (self.range or exact).fact()


class ProposedFact(StatedFact):
    policy_status_if_confirmed: PolicyStatus


class Confirmation(StatedFact):
    confirmed_by: str
    confirmed_at: datetime
    review_id: str = Field(description="The review that proposed it.")

    def known(self) -> Fact:
        return super().known()._replace(source="confirmed")


class NewConfirmation(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"facts": ["stable_income_years"]}]})

    facts: tuple[Annotated[str, StringConstraints(strict=True, max_length=64), Storable], ...] = Field(
        min_length=1, max_length=20, description="Names from the review's `proposed_facts`."
    )


class NotesReading(Frozen):
    """What a model made of the notes. The empty one means that no model read them."""

    by_model: bool = False
    findings: tuple[Finding, ...] = ()
    stated: dict[str, FactRange] = Field({})  # facts that the record leaves out
    disputed: dict[str, str] = Field({})  # facts that the rules misread, each with the quote that shows it
    is_partial: bool = False  # it raised a concern that had to be set aside

    @property
    def concerns(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.is_concern]


class EarlierConcerns(Frozen):
    """What the review before raised about the same notes, which a new review must not lose in silence."""

    findings: tuple[Finding, ...] = ()
    opinions: tuple[Opinion, ...] = ()  # with a model's own concern; only after a confirmation


UNREAD = NotesReading()
NO_EARLIER_CONCERNS = EarlierConcerns()
