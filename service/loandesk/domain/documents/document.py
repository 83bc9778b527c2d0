"""A document, as callers read it."""

from datetime import date

from pydantic import Field

from loandesk.domain.documents.figures import Amount, Figure, Place
from loandesk.domain.documents.reading import DocumentKind, Reader, Reading, SetAside
from loandesk.domain.documents.statements import Statement
from loandesk.domain.jobs import Job
from loandesk.domain.values import Frozen


class ShownFigure(Place):
    value: int | float | str = Field(description="An amount, an ISO date, or text.")


class StatementSummary(Frozen):
    """Where a file holds several statements of one account, they are joined."""

    currency: str | None
    period_start: date | None
    period_end: date | None
    opening_balance: Amount | None = Field(description="Null if the file gives none, as OFX doesn't.")
    closing_balance: Amount | None
    transactions: int = Field(description="How many.")


class Document(Job):
    """It has `failed` if the file can't be read, and `error` then says why. The file is kept all the same."""

    applicant_id: str
    reading_id: str = Field(description="The newest job on it. `cost` is that of them all.")
    name: str
    size: int = Field(description="In bytes.")
    media_type: str = Field(description="As its content shows.")
    sha256: str
    added_by: str
    kind: DocumentKind | None = Field(description="Null until it is known.")
    pages: int = Field(description="0 for a file that has none, such as a bank file.")
    read_by: Reader | None
    entered_by: str | None
    needs_figures: str | None = Field(description="Why a person has to enter them, if so.")
    figures: dict[str, ShownFigure] = Field(description="Of several pay slips in one file, the newest's.")
    statement: StatementSummary | None = Field(description="The first of `accounts`.")
    accounts: tuple[StatementSummary, ...]
    adds_up: bool | None = Field(description="Null if it gives too little to tell.")
    warnings: tuple[str, ...]
    set_aside: SetAside | None = Field(description="Reviews don't use such a document.")

    @property
    def flaw(self) -> str | None:
        """Why nothing should rest on it, as the end of a sentence."""
        flaws = {
            "was set aside": self.set_aside,
            "can't be read": self.error,
            "doesn't add up": self.adds_up is False,
        }
        return next((text for text, holds in flaws.items() if holds), None)

    @property
    def job_id(self) -> str:
        return self.reading_id


def figures_in(reading: Reading) -> dict[str, ShownFigure]:
    if reading.slips:
        slip = max(reading.slips, key=lambda each: each.last_day or date.min)
        found = {name: figure for name, figure in slip if isinstance(figure, Figure)}
    else:
        found = _balances(reading.statements)
    return {name: ShownFigure(**figure.model_dump(mode="json")) for name, figure in found.items()}


def _balances(statements: tuple[Statement, ...]) -> dict[str, Figure[object]]:
    own = [each for each in statements if each.account == statements[0].account]
    own.sort(key=lambda each: each.last_day or date.min)
    ends = {"opening_balance": own[0], "closing_balance": own[-1]} if own else {}
    return {name: figure for name, statement in ends.items() if (figure := getattr(statement, name))}
