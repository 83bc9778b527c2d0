"""Holds a decision up against the review: what it must explain, and whether a second person must agree."""

from dataclasses import dataclass
from functools import cached_property

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.policy import AGAINST_ADVICE
from loandesk.domain.review.decisions import OFFER_CREDIT, Decision, NewDecision, overrules, refusal
from loandesk.domain.review.result import Result, advises_approving_on
from loandesk.domain.review.scenarios.changes import changed, present_value
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.values import to_decimal

NOT_COVERED = "The policy doesn't cover this loan type"
_FEWEST_LETTERS = 3


def says_something(note: str) -> bool:
    """A full stop is no explanation."""
    return sum(map(str.isalnum, note)) >= _FEWEST_LETTERS


@dataclass(frozen=True)
class Scrutiny:
    new: NewDecision
    result: Result
    reviewed: Evaluation
    in_force: Decision | None

    @cached_property
    def accepted_offer(self) -> Decision | None:
        """The counteroffer in force, if this approves its very terms and drops none of its conditions."""
        offer, new = self.in_force, self.new
        if not (offer and offer.outcome == "counteroffered" and new.outcome == "approved"):
            return None
        kept = {each if isinstance(each, str) else each.text for each in new.conditions or ()}
        return (
            offer if new.terms == offer.terms and kept >= {each.text for each in offer.conditions} else None
        )

    @cached_property
    def on_its_terms(self) -> Evaluation:
        given = self.new.terms.as_fields() if self.new.terms else {}
        differing = {
            name: value
            for name, value in given.items()
            if present_value(self.reviewed, name) != to_decimal(value)
        }
        try:
            return changed(self.reviewed, differing, {}).evaluation
        except Impossible as impossible:
            raise refusal("invalid_request", "/terms", impossible.detail) from None

    @cached_property
    def is_against_advice(self) -> bool:
        goes_further = self.new.outcome == "approved" and self.beyond_the_review is not None
        return self._overrules or goes_further

    @cached_property
    def _overrules(self) -> bool:
        if self.accepted_offer and advises_approving_on(self.on_its_terms, self.result, self.reviewed):
            return False
        return overrules(self.new.outcome, self.result.recommendation)

    @cached_property
    def beyond_the_review(self) -> str | None:
        """How the terms exceed what the review supports."""
        terms = self.new.terms
        if terms is None:
            return None
        most, rate = (self.on_its_terms.outputs.get(name) for name in ("max_amount", "interest_rate"))
        if terms.amount and terms.amount > self.reviewed.applicant.requested_amount:
            return "the amount is more than was reviewed"
        if terms.amount and isinstance(most, int | float) and terms.amount > most:
            return "the amount is over the policy's maximum"
        if terms.interest_rate is not None and isinstance(rate, int | float) and terms.interest_rate < rate:
            return "the rate is under the policy's"
        if self.reviewed.status == "met" and self.on_its_terms.status == "not_met":
            return "the policy is not met on these terms"
        return None

    @property
    def reasons_not_found(self) -> tuple[str, ...]:
        # `other` stands for whatever the note says, which the review can't have found.
        found = {reason.code for reason in self.result.reasons} - {"other"}
        return tuple(code for code in dict.fromkeys(self.new.reason_codes) if code not in found)

    def check_is_explained(self, strict: bool) -> None:
        """With `strict`, a note needs words, and so does a reason that the review didn't find."""
        note = self.new.note
        if says_something(note) if strict else note.strip():
            return
        if "other" in self.new.reason_codes:
            detail = "The reason code `other` needs a note."
        elif self._overrules:
            detail = "Going against the recommendation needs a note."
        elif self.is_against_advice:
            detail = f"These terms need a note, because {self.beyond_the_review}."
        elif strict and self.reasons_not_found:
            labels = self.reviewed.policy.reason_labels
            unfound = " or ".join(f"“{labels[code]}”" for code in self.reasons_not_found)
            detail = f"The review didn't find {unfound}. Say in the note why that is a reason."
        else:
            return
        raise refusal("note_required", "/note", detail)

    def second_approval_because(self) -> tuple[str, ...]:
        """The rules that hold, or may hold, for the application as it was reviewed or on these terms."""
        policy, rules = self.reviewed.policy, self.reviewed.loan.second_approval_when
        if self.new.outcome not in OFFER_CREDIT or not policy.asks_for_second_approvals:
            return ()
        if self.accepted_offer and self.accepted_offer.second_approval:
            return ()  # two people have already agreed to these terms
        if not rules:
            return (NOT_COVERED,)
        both = [each.of(each.applicant) for each in (self.reviewed, self.on_its_terms)]
        for evaluation in both:
            evaluation.values[AGAINST_ADVICE] = self.is_against_advice
        return tuple(rule.text for rule in rules if any(each.value_of(rule) is not False for each in both))
