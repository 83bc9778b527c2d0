"""Keeps what a model said of the notes only where its quote is there, and is about no protected trait."""

from collections.abc import Collection
from datetime import date
from decimal import Decimal
from typing import Literal, TypedDict

from loandesk.agents.quality import with_doubts_noted
from loandesk.agents.review.case import Case
from loandesk.agents.review.notes_question import MOST_FINDINGS, IntakeFindings, SaidFact, SaidFinding
from loandesk.domain.application.facts import Facts
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.findings import FINDING_LABELS, Finding, NotesReading
from loandesk.reading.protected_traits import mentions_protected_trait
from loandesk.reading.quotes import Quotable
from loandesk.reading.stated_values import stated_fact

# A debt is a debt, whatever led to it. The other kinds can be a protected trait under another name.
_DEBTS = ("arrears", "legal_or_tax", "undisclosed_debt", "borrowed_funds")
_LONGEST_TEXT = 400
_LONGEST_QUOTE_REPEATED = 200

Why = Literal["quote_not_found", "protected_trait", "mixed_with_protected_trait", "value_not_in_quote"]
_REMEDIES: dict[Why, str] = {
    "quote_not_found": "is not in the notes. Copy their exact words, or leave it out.",
    "mixed_with_protected_trait": "touches a protected trait, on which no finding may rest. Leave it out, "
    "unless there is a separate trouble: then quote and describe that alone.",
}


class SetAside(TypedDict):
    what: str  # a kind of finding, a fact, or `rules_check`
    why: Why


class QuoteChecks:
    """Gathers what passes from one answer or two, so that a second answer can't lose what the first found."""

    def __init__(self, case: Case, by_rules: Facts, wanted: Collection[str], given: str) -> None:
        self._case, self._by_rules, self._wanted, self._given = case, by_rules, wanted, given
        self._notes = Quotable(case.applicant.notes or "")
        self._findings: dict[tuple[str, str], Finding] = {}
        self.stated: dict[str, FactRange] = {}
        self._disputed: dict[str, str] = {}
        self.set_aside: list[SetAside] = []
        self.to_mend: list[str] = []  # of the latest answer: concerns that a better quote could save

    def take(self, answer: IntakeFindings) -> None:
        self.to_mend = []
        for said in sorted(answer.findings or (), key=lambda said: said.kind == "strength")[
            : 2 * MOST_FINDINGS
        ]:
            self._take_finding(said)
        if answer.rules_check and answer.rules_check.verdict.lower() == "wrong" and self._by_rules:
            self._take_dispute(answer.rules_check.quote)
        for stated in answer.facts or ():
            if stated.fact in self._wanted and stated.fact not in self.stated:
                self._take_fact(stated)

    def reading(self) -> NotesReading:
        # What the rules read needs no proposal, and what was disputed is not proposed again as it was.
        stated = {
            name: fact
            for name, fact in self.stated.items()
            if name not in self._by_rules
            or (name in self._disputed and fact.fact().low != self._by_rules[name].low)
        }
        return NotesReading(
            by_model=True,
            findings=tuple(self._findings.values()),
            stated=stated,
            disputed=self._disputed,
            is_partial=bool(self.to_mend),
        )

    def _take_finding(self, said: SaidFinding) -> None:
        text, label = " ".join(said.text.split()), FINDING_LABELS[said.kind]
        if not text or len(text) > _LONGEST_TEXT or (said.kind in _DEBTS and mentions_protected_trait(text)):
            text = label
        if quote := self._usable(said.kind, said.quote, text):
            text = with_doubts_noted(text, self._case.view.doubtful_figures([text], self._given))
            self._findings.setdefault((said.kind, quote), Finding(kind=said.kind, text=text, quote=quote))

    def _take_dispute(self, said: str) -> None:
        if quote := self._usable("rules_check", said):
            self._disputed = dict.fromkeys(self._by_rules, quote)

    def _take_fact(self, said: SaidFact) -> None:
        """This speaks for the applicant, so its quote may name a pension or benefits."""
        span = self._notes.find(said.quote)
        day = self._case.evaluation.values["application_date"]
        today = date.fromordinal(int(day)) if isinstance(day, Decimal) else None
        fact = span and stated_fact(said.fact, said.value, said.unit, self._notes.words_at(span), today)
        if fact:
            self.stated[said.fact] = FactRange.of(fact)
        else:
            self.set_aside.append(
                {"what": said.fact, "why": "value_not_in_quote" if span else "quote_not_found"}
            )

    def _usable(self, what: str, said: str, text: str = "") -> str | None:
        """The quote as the notes have it."""
        span = self._notes.find(said)
        why: Why = "quote_not_found"
        if span:
            quote = self._notes.words_at(span)
            if not any(map(mentions_protected_trait, (said, quote, text))):
                return quote
            clauses = self._notes.clauses_at(span)
            is_all_about_it = what not in _DEBTS and all(map(mentions_protected_trait, clauses))
            why = "protected_trait" if is_all_about_it else "mixed_with_protected_trait"
        self.set_aside.append({"what": what, "why": why})
        if what != "strength" and why in _REMEDIES:
            self.to_mend.append(f"The quote “{said[:_LONGEST_QUOTE_REPEATED]}” {_REMEDIES[why]}")
        return None
