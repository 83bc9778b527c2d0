"""Who is at the other end of an intake's link, so far as that is known, and must be kept from a model."""

from dataclasses import dataclass, replace

from loandesk.agents.view import scrubbed
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.co_borrower import CoBorrower
from loandesk.domain.conversations.intakes import Value
from loandesk.reading.scrubbing import scrub


@dataclass(frozen=True)
class KnownPerson:
    applicant_id: str
    stored: Applicant | None
    names: tuple[str, ...]  # each that the chat has held, even one that was corrected since

    def also_called(self, name: Value | None) -> "KnownPerson":
        return self if name is None or name in self.names else replace(self, names=(*self.names, str(name)))

    def hidden_in(self, text: str) -> str:
        """The text as a model may see it."""
        if self.stored:
            text = scrubbed(self.stored, text)
        for name in self.names or (None,):
            text = scrub(text, name, [self.applicant_id])
        return text

    @property
    def all_names(self) -> list[str]:
        stored: list[Applicant | CoBorrower] = (
            [self.stored, *(self.stored.co_borrowers or ())] if self.stored else []
        )
        return [*self.names, *(each.name for each in stored if each.name)]
