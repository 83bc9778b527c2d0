"""A record in words, and how two versions of one differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from loandesk.console.filters import label, money, number
from loandesk.console.record_merge import is_same
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import CoBorrower
from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.policy.policy import Policy
from loandesk.domain.values import Json
from loandesk.usecases.applicants import StoredApplicant

FIELDS = {name: declared for name, declared in RECORD_FIELDS.items() if declared.section}
BORROWER_FIELDS = {name: RECORD_FIELDS[name] for name in CoBorrower.model_fields}


class Line(NamedTuple):
    title: str
    text: str


class Change(NamedTuple):
    """With no `was` and `now`, `what` is a whole sentence."""

    what: str
    was: str | None = None
    now: str | None = None


@dataclass(frozen=True)
class RecordView:
    record: Json
    policy: Policy  # which gives the lender's facts their labels and units
    currency: str | None

    @property
    def fields(self) -> list[Line]:
        return self._lines(self.record, FIELDS)

    @property
    def own_facts(self) -> list[Line]:
        return self._lines(self.attributes, self.declared(sorted(self.attributes)))

    @property
    def co_borrowers(self) -> list[list[Line]]:
        return [self._lines(each, BORROWER_FIELDS) for each in self.record.get("co_borrowers", ())]

    @property
    def attributes(self) -> Json:
        given: Json = self.record.get("attributes", {})
        return given

    def declared(self, names: list[str]) -> dict[str, Declaration]:
        return {
            name: self.policy.facts.get(name) or Declaration("number", title=label(name)) for name in names
        }

    def in_words(self, given: Any, unit: Unit) -> str:
        if given is None:
            return "unknown"
        if isinstance(given, bool):
            return "yes" if given else "no"
        if isinstance(given, str):
            return given
        if unit == "money":
            return money(given, self.currency)
        if unit in ("years", "months"):
            return f"{number(given)} {unit.removesuffix('s') if given == 1 else unit}"
        return number(given) + ("%" if unit == "percent" else "")

    def _lines(self, given: Json, fields: dict[str, Declaration]) -> list[Line]:
        return [
            Line(field.title, self.in_words(given[name], field.unit))
            for name, field in fields.items()
            if name in given
        ]


def dated_record(applicant: Applicant, stored: StoredApplicant) -> Json:
    """With the default date filled in, as it is in a stored applicant, so that the two can be compared."""
    return {"application_date": stored.created_at.date().isoformat()} | applicant.record()


def changes(before: RecordView, after: RecordView) -> Iterator[Change]:
    def between(old: Json, new: Json, fields: dict[str, Declaration], whose: str = "") -> Iterator[Change]:
        for name, field in fields.items():
            was, now = old.get(name), new.get(name)
            if not is_same(was, now):
                what = f"{whose}: {field.title.lower()}" if whose else field.title
                yield Change(what, before.in_words(was, field.unit), after.in_words(now, field.unit))

    yield from between(before.record, after.record, FIELDS)
    own = before.declared(sorted(before.attributes | after.attributes))
    yield from between(before.attributes, after.attributes, own)
    earlier, later = (view.record.get("co_borrowers", []) for view in (before, after))
    pairs = list(_paired(earlier, later))
    for old, new in pairs:
        whose = f"Co-borrower {name}" if (name := (new or old or {}).get("name")) else "A co-borrower"
        if old is None or new is None:
            yield Change(f"{whose} was {'added' if old is None else 'removed'}.")
        else:
            yield from between(old, new, BORROWER_FIELDS, whose)
    if earlier != later and all(old == new for old, new in pairs):
        yield Change("The co-borrowers are in another order.")
    if before.record.get("notes") != after.record.get("notes"):
        yield Change("The notes differ.")


def _paired(earlier: list[Json], later: list[Json]) -> Iterator[tuple[Json | None, Json | None]]:
    """By name and not by place, or removing the first would read as a change to all the others."""
    left = list(later)
    for old in sorted(earlier, key=lambda each: each not in later):
        namesakes = (each for each in left if each.get("name") == old.get("name"))
        new = old if old in left else next(namesakes, None)
        if new is not None:
            left.remove(new)
        yield old, new
    yield from ((None, new) for new in left)
