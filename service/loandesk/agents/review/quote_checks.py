"""Keeps what a model said of the notes only where its quote is there, and is about no protected trait."""

from typing import Literal, TypedDict

from loandesk.agents.quality import is_echo, with_doubts_noted
from loandesk.agents.review.case import Case
from loandesk.agents.review.notes_question import MOST_FINDINGS, IntakeFindings, NotesQuestion, SaidFact
from loandesk.domain.application.facts import Facts
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import FINDING_LABELS, Finding, FindingKind, NotesReading
from loandesk.llm.prompts import Prompt
from loandesk.reading.protected_traits import mentions_protected_trait
from loandesk.reading.quotes import Quotable
from loandesk.reading.stated_values import stated_fact

# A debt is a debt, whatever led to it. The other kinds can be a protected trait under another name.
_DEBTS = ("arrears", "legal_or_tax", "undisclosed_debt", "borrowed_funds")
_LONGEST_TEXT = 400
_LONGEST_QUOTE_REPEATED = 200

Why = Literal["quote_not_found", "protected_trait", "value_not_in_quote"]
_REMEDIES: dict[Why, str] = {
    "quote_not_found": "is not in the notes. Copy their exact words, or leave it out.",
    "protected_trait": "touches a protected trait, on which no finding may rest. Leave it out, unless there "
    "is a trouble that would count for anyone: then quote and describe that alone.",
}


class SetAside(TypedDict):
    what: str  # a kind of finding, a fact, or `contrary_quote`
    why: Why


class QuoteChecks:
    """Gathers what passes from one answer or two, so that a second answer can't lose what the first found."""

    def __init__(self, case: Case, by_rules: Facts, question: NotesQuestion, prompt: Prompt) -> None:
        self._case, self._by_rules, self._question, self._prompt = case, by_rules, question, prompt
        self._notes = Quotable(case.applicant.notes or "")
        self._findings: list[Finding] = []
        self._disputed: dict[str, str] = {}
        self.stated: dict[str, FactRange] = {}
        self.set_aside: list[SetAside] = []
        # These two are of the latest answer alone.
        self.to_mend: list[str] = []  # concerns that a better quote could save
        self._debts_beside_a_trait: list[Finding] = []  # they stand, unless the model takes them back

    def take(self, answer: IntakeFindings) -> None:
        self.to_mend, self._debts_beside_a_trait = [], []
        concerns_first = sorted(answer.findings or (), key=lambda said: said.kind == "strength")
        for said in concerns_first[: 2 * MOST_FINDINGS]:
            self._take_finding(said.kind, said.quote, " ".join(said.text.split()))
        if answer.contrary_quote.strip() and self._by_rules:
            self._take_dispute(answer.contrary_quote)
        for stated in answer.facts or ():
            if stated.fact in self._question.wanted and stated.fact not in self.stated:
                self._take_fact(stated)

    def reading(self) -> NotesReading:
        # What the rules read needs no proposal, and what was disputed is not proposed again as it was.
        stated = {
            name: fact
            for name, fact in self.stated.items()
            if name not in self._by_rules
            or (name in self._disputed and fact.fact().low != self._by_rules[name].low)
        }
        found = {(each.kind, each.quote): each for each in (*self._findings, *self._debts_beside_a_trait)}
        return NotesReading(
            by_model=True,
            findings=tuple(found.values()),
            stated=stated,
            disputed=self._disputed,
            is_partial=len(self.to_mend) > len(self._debts_beside_a_trait),
        )

    def _take_finding(self, kind: FindingKind, said: str, text: str) -> None:
        quote, names_a_trait = self._notes.find(said), mentions_protected_trait(text)
        if quote is None:
            self._refuse(kind, said, "quote_not_found")
            return
        if not text or len(text) > _LONGEST_TEXT or names_a_trait or is_echo(text, self._prompt):
            text = FINDING_LABELS[kind]
        text = with_doubts_noted(text, self._case.view.doubtful_figures([text], self._question.data))
        finding = Finding(kind=kind, text=text, quote=quote)
        if _has_a_trait(said, quote) or (names_a_trait and kind not in _DEBTS):
            self._refuse(kind, said, "protected_trait")
            self._debts_beside_a_trait += [finding] * (kind in _DEBTS)
        else:
            self._findings.append(finding)

    def _take_dispute(self, said: str) -> None:
        quote = self._notes.find(said)
        if quote is None or _has_a_trait(said, quote):
            self._refuse("contrary_quote", said, "protected_trait" if quote else "quote_not_found")
        else:
            self._disputed = dict.fromkeys(self._by_rules, quote)

    def _take_fact(self, said: SaidFact) -> None:
        """This speaks for the applicant, so its quote may name a pension or benefits."""
        quote = self._notes.find(said.quote)
        if fact := quote and stated_fact(said.fact, said.value, said.unit, quote, self._case.day):
            self.stated[said.fact] = FactRange.of(fact)
        else:
            self.set_aside.append(
                {"what": said.fact, "why": "value_not_in_quote" if quote else "quote_not_found"}
            )

    def _refuse(self, what: str, said: str, why: Why) -> None:
        """Only a model can tell "on maternity leave" from "the maternity ward closes", so it is asked."""
        self.set_aside.append({"what": what, "why": why})
        if what != "strength":
            self.to_mend.append(f"The quote “{said[:_LONGEST_QUOTE_REPEATED]}” {_REMEDIES[why]}")


def _has_a_trait(said: str, quote: str) -> bool:
    """Scrubbing marks an age in the words that the model saw."""
    return mentions_protected_trait(said) or mentions_protected_trait(quote)
