"""Who is at the other end of an intake's link, so far as that is known, and must be kept from a model."""

from dataclasses import dataclass, replace

from loandesk.agents.view import scrubbed
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.conversations.intakes import Value
from loandesk.reading.intake_chat.hidden_names import with_names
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

    def as_typed(self, words: str, message: str) -> str:
        """What a model means by "[name] Okoro". A new name may share a word with the old one."""
        typed = with_names(words, message)
        return typed if typed and self.hidden_in(typed).lower() == words.lower() else words
