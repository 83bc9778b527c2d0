"""All that is known of a document's contents. It is what the document's newest job gave."""

from typing import Literal, NotRequired, TypedDict

from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.domain.documents.statements import Statement
from loandesk.domain.jobs import JobError, JobInput
from loandesk.domain.values import Frozen, Json

DocumentKind = Literal["pay_slip", "bank_statement", "other"]
Reader = Literal["code", "model", "person"]
KIND_LABELS: dict[DocumentKind | None, str] = {
    "pay_slip": "pay slip",
    "bank_statement": "bank statement",
    "other": "other document",
    None: "document",
}
PAGES_STEP = "pages"


class SetAside(Frozen):
    by: str
    note: str


class Reading(Frozen):
    format: int = 1
    kind: DocumentKind | None = None
    read_by: Reader | None = None
    entered_by: str | None = None
    pages: int = 0
    pages_job_id: str | None = None  # the job whose step holds their text
    name_entered: str | None = None  # as a person saw it printed
    differs_from_its_text: bool = False  # an amount was entered that its text layer lacks
    slips: tuple[PaySlip, ...] = ()
    statements: tuple[Statement, ...] = ()
    needs_figures: str | None = None  # why a person has to enter them
    problem: JobError | None = None
    warnings: tuple[str, ...] = ()
    set_aside: SetAside | None = None

    @property
    def adds_up(self) -> bool | None:
        each = {part.adds_up for part in self.slips or self.statements}
        return False if False in each else True if each == {True} else None


class DocumentInput(JobInput):
    document: Json  # its row, without the bytes
    kind: DocumentKind | None  # as whoever added it said
    currency: str | None  # the application's
    # What is known of the borrowers, so that it can be kept from a model.
    applicant: Json | None
    names: list[str]
    entered: NotRequired[Json]  # `EnteredFigures`, which take the place of a model


class ChangeInput(JobInput):
    """A person's change to a reading. It has one of the last two."""

    document: Json  # its row, without the bytes
    before: str  # the job whose reading it changes
    entered: NotRequired[Json]
    set_aside: NotRequired[str | None]  # why, or None to bring it back


class DocumentOutcome(TypedDict):
    reading: Json
