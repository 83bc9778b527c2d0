"""The form that records a decision: what it starts with, and what is typed into it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from pydantic import ValidationError
from starlette.datastructures import FormData

from loandesk.console.typed_money import Amounts
from loandesk.console.typed_values import read_input, text_of, with_plain_breaks
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.decisions import OFFER_CREDIT, Decision, NewDecision
from loandesk.domain.review.offers import Offer, as_applied_for, counteroffer, still_needed
from loandesk.domain.review.result import Result
from loandesk.domain.values import Json, now
from loandesk.web.problems import invalid_fields

DAYS_TO_RESPOND = 14
_TERMS = {"amount": "requested_amount", "interest_rate": "interest_rate", "term_months": "term_months"}
_OF_AN_OFFER = (*_TERMS, "conditions")
_TITLES = {"amount": "The amount", "interest_rate": "The rate", "term_months": "The term"}


@dataclass(frozen=True)
class DecisionForm:
    """An approval and a counteroffer have inputs of their own, such as `approved.amount`."""

    texts: dict[str, str]
    reason_codes: list[str] = field(default_factory=list)

    @classmethod
    def suggested(cls, reviewed: Evaluation, result: Result, earlier: Decision | None) -> "DecisionForm":
        """After an earlier offer, both start from its terms, so that it can be accepted or amended."""
        offers = {"approved": as_applied_for(reviewed), "counteroffered": counteroffer(reviewed, result)}
        if earlier and earlier.terms:
            offers = dict.fromkeys(
                offers, Offer(earlier.terms, tuple(each.text for each in earlier.conditions))
            )
        texts = {
            "outcome": "",
            "note": "",
            "needed": _lines(still_needed(reviewed, result)),
            "respond_by": str(now().date() + timedelta(days=DAYS_TO_RESPOND)),
        }
        for outcome, offer in offers.items():
            texts |= {f"{outcome}.{name}": text_of(offer and getattr(offer.terms, name)) for name in _TERMS}
            texts[f"{outcome}.conditions"] = _lines(offer.conditions if offer else ())
        return cls(texts)

    @classmethod
    def sent(cls, form: FormData) -> "DecisionForm":
        names = ["outcome", "note", "needed", "respond_by"]
        names += [f"{outcome}.{name}" for outcome in OFFER_CREDIT for name in _OF_AN_OFFER]
        texts = {name: with_plain_breaks(str(form.get(name, ""))) for name in names}
        return cls(texts, [str(code) for code in form.getlist("reason_codes")])

    def read(self, supersedes: str | None, currency: str | None) -> NewDecision:
        """What was filled in before a change of mind is hidden by now, but still sent."""
        texts, outcome = self.texts, self.texts["outcome"]
        given: Json = {"outcome": outcome, "note": texts["note"], "supersedes": supersedes}
        if outcome not in ("approved", "incomplete"):
            given["reason_codes"] = self.reason_codes
        if outcome in OFFER_CREDIT:
            given |= {"terms": self._terms(currency), "conditions": _items(texts[f"{outcome}.conditions"])}
        if outcome == "incomplete":
            given |= {"needed": _items(texts["needed"]), "respond_by": texts["respond_by"] or None}
        try:
            return NewDecision.model_validate(given)
        except ValidationError as error:
            raise invalid_fields(error.errors()) from None

    def errors_by_input(self, faults: Iterable[FieldError]) -> dict[str, str]:
        def input_at(pointer: str) -> str:
            first, _, rest = pointer.lstrip("/").partition("/")
            name = (rest.partition("/")[0] or "amount") if first == "terms" else first
            return f"{self.texts['outcome']}.{name}" if name in _OF_AN_OFFER else name

        return {input_at(pointer): detail for pointer, detail in reversed(list(faults))}

    def _terms(self, currency: str | None) -> Json | None:
        terms, amounts = {}, Amounts(currency, "Give it in the currency of the application")
        for name, in_record in _TERMS.items():
            if text := self.texts[f"{self.texts['outcome']}.{name}"].strip():
                try:
                    typed = text.removesuffix("%").strip()
                    terms[name] = read_input(amounts, in_record, RECORD_FIELDS[in_record], typed)
                except ValueError as error:
                    fault = FieldError(f"/terms/{name}", str(error))
                    raise Invalid("invalid_request", f"{_TITLES[name]} {error}.", [fault]) from None
        return terms or None


def _lines(items: Iterable[str]) -> str:
    return "\n".join(" ".join(item.split()) for item in items)


def _items(text: str) -> list[str] | None:
    return [line for line in text.split("\n") if line.strip()] or None
