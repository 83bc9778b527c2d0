"""Turns a record into a form's text, and what was typed back into a record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pydantic import ValidationError

from loandesk.console import typed_values
from loandesk.console.record_merge import Edit
from loandesk.console.record_view import BORROWER_FIELDS
from loandesk.console.typed_money import Amounts
from loandesk.console.typed_values import read_fact, read_input, text_of, with_plain_breaks
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.policy.file.names import TEXT_FACTS
from loandesk.domain.policy.policy import Policy
from loandesk.domain.values import Json
from loandesk.web.problems import invalid_fields

Texts = dict[str, str]
# A hidden input: which stored co-borrower a row began as, since removing one moves the others up.
_WAS = "was"
_MAX_ROWS = 2 * MAX_CO_BORROWERS  # two people may each have added as many as they could


@dataclass(frozen=True)
class ApplicantForm:
    """Its inputs are named `credit_score`, `facts.mileage` and `co_borrowers.0.name`."""

    policy: Policy
    fields: Texts  # the record's own, and under `attributes` the list of those with no input of their own
    facts: Texts
    co_borrowers: list[Texts]

    @classmethod
    def showing(
        cls, policy: Policy, record: Json, origins: Sequence[int | None] | None = None
    ) -> "ApplicantForm":
        """`origins` are for a record that is not the stored one, as in `Edit`."""
        attributes, declared = record.get("attributes", {}), facts_in_attributes(policy)
        others = {name: value for name, value in attributes.items() if name not in declared}
        long = {
            "notes": with_plain_breaks(record.get("notes", "")),
            "attributes": typed_values.list_of(others),
        }
        borrowers = record.get("co_borrowers", ())
        rows = [
            _texts(each, BORROWER_FIELDS) | {_WAS: text_of(origin)}
            for origin, each in zip(origins or range(len(borrowers)), borrowers, strict=True)
        ]
        return cls(policy, _texts(record, RECORD_FIELDS) | long, _texts(attributes, declared), rows)

    @classmethod
    def sent(cls, policy: Policy, form: Mapping[str, object]) -> "ApplicantForm":
        def under(prefix: str, names: Iterable[str]) -> Texts:
            return {name: with_plain_breaks(str(form.get(prefix + name, ""))) for name in names}

        prefixes = (f"co_borrowers.{place}." for place in range(_MAX_ROWS))
        rows = [
            under(prefix, [*BORROWER_FIELDS, _WAS])
            for prefix in prefixes
            if any(name.startswith(prefix) for name in form)
        ]
        fields = under("", [*RECORD_FIELDS, "attributes"])
        return cls(policy, fields, under("facts.", facts_in_attributes(policy)), rows)

    def with_id(self, applicant_id: str) -> "ApplicantForm":
        return replace(self, fields=self.fields | {"applicant_id": applicant_id})

    def with_rows_changed(self, change: str) -> "ApplicantForm":
        """`change` is "add", or the place of the co-borrower to remove."""
        rows = [row for place, row in enumerate(self.co_borrowers) if str(place) != change]
        if change == "add" and len(rows) < MAX_CO_BORROWERS:
            rows.append(dict.fromkeys([*BORROWER_FIELDS, _WAS], ""))
        return replace(self, co_borrowers=rows)

    def read(self, stored: Json, assumed_currency: str | None) -> Edit:
        """An input that wasn't touched keeps its stored value exactly, or saving would count as a change."""
        shown, faults = self.showing(self.policy, stored), list[FieldError]()
        currency = self.fields["currency"].strip().upper()
        amounts = Amounts(currency if len(currency) == 3 and currency.isalpha() else assumed_currency)
        field, fact = partial(read_input, amounts), partial(read_fact, amounts)

        def values(prefix: str, typed: Texts, was: Texts, kept: Json, readers: "_Readers") -> Json:
            found = {}
            for name, read in readers.items():
                if name in kept and typed[name] == was[name]:
                    found[name] = kept[name]
                elif typed[name].strip():
                    try:
                        found[name] = read(typed[name].strip())
                    except ValueError as error:
                        faults.append(FieldError(f"/{prefix}{name}", str(error)))
            return found

        choices = _readers(fact, choices_in_fields(self.policy))
        record = values("", self.fields, shown.fields, stored, _readers(field, RECORD_FIELDS) | choices)
        declared = _readers(fact, facts_in_attributes(self.policy))
        listed = values("", self.fields, shown.fields, {}, {"attributes": self._read_list})
        record["attributes"] = listed.get("attributes", {}) | values(
            "facts/", self.facts, shown.facts, stored.get("attributes", {}), declared
        )
        known = {str(place): each for place, each in enumerate(stored.get("co_borrowers", ()))}
        rows, origins = {}, list[int | None]()
        for place, row in enumerate(self.co_borrowers):
            kept = known.get(row[_WAS], {})
            readers = _readers(field, BORROWER_FIELDS)
            borrower = values(f"co_borrowers/{place}/", row, _texts(kept, readers), kept, readers)
            # An empty row is nobody, unless the record already holds a borrower of whom nothing is known.
            if borrower or known.get(row[_WAS]) == {}:
                rows[place] = borrower
                origins.append(int(row[_WAS]) if row[_WAS] in known else None)
        try:
            applicant = Applicant.model_validate(record | {"co_borrowers": list(rows.values())})
        except ValidationError as error:
            faults += (
                self._beside_its_input(each, list(rows)) for each in invalid_fields(error.errors()).errors
            )
        if faults:
            raise refusal(*faults)
        return Edit(applicant.record(), origins)

    def _read_list(self, text: str) -> Json:
        listed = typed_values.read_list(text)
        for name in listed.keys() & self.facts.keys():
            raise ValueError(f"must not hold {name}, which has a field of its own above")
        return listed

    def _beside_its_input(self, fault: FieldError, places: list[int]) -> FieldError:
        """`places` has the row of each co-borrower in the record."""
        name, _, detail = fault.detail.partition(" ")
        match fault.pointer.split("/"):
            case ["", "attributes"] if name in self.facts:
                return FieldError(f"/facts/{name}", detail)
            case ["", "co_borrowers", index, field]:
                return FieldError(f"/co_borrowers/{places[int(index)]}/{field}", fault.detail)
        return fault


_Readers = dict[str, Callable[[str], object]]


def choices_in_fields(policy: Policy) -> dict[str, Declaration]:
    """The built-in text fields that the policy declares as choices."""
    return {name: fact for name, fact in policy.facts.items() if name in TEXT_FACTS and fact.unit == "choice"}


def facts_in_attributes(policy: Policy) -> dict[str, Declaration]:
    in_fields = choices_in_fields(policy)
    return {name: fact for name, fact in policy.facts.items() if name not in in_fields}


def refusal(*faults: FieldError) -> Invalid:
    return Invalid("invalid_request", "Nothing was saved. Correct what is marked below.", faults)


def errors_by_input(faults: Iterable[FieldError]) -> Texts:
    """The first for each. A review's request holds the record under `applicant`."""
    return {
        pointer.removeprefix("/applicant/").lstrip("/").replace("/", "."): detail
        for pointer, detail in reversed(list(faults))
    }


def _texts(given: Json, names: Iterable[str]) -> Texts:
    return {name: text_of(given.get(name)) for name in names}


def _readers(read: Callable[[str, Declaration, str], object], fields: Mapping[str, Declaration]) -> _Readers:
    return {name: partial(read, name, declared) for name, declared in fields.items()}
