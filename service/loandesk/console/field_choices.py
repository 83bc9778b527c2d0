"""What a column can be read as, in the words of a page."""

import re
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal

from loandesk.console.filters import label
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.policy import Policy
from loandesk.importing.cell_parsers import Kind
from loandesk.importing.cells import cell_kind, own_kind
from loandesk.importing.co_borrowers import CO_FIELDS, personal_field
from loandesk.importing.column_map import Entry
from loandesk.importing.headers import words_of
from loandesk.importing.outline import Column
from loandesk.importing.own_facts import OwnFacts

TOP_OF_RANGE = "credit_score.high"
Options = list[tuple[str, str]]  # each value, with its words

# Where the title on a record would mislead, beside a column whose unit is still to be chosen.
_TITLES = {"term_months": "Term", "stable_income_years": "Time with a stable income"}
_MONEY = {"As they stand": 1, "In thousands": 1000, "In lakhs": 100_000, "In millions": 1_000_000}
_INCOME = {"A year's income": 1, "A month's income": 12, "A year's, in thousands": 1000}
_INCOME |= {"A month's, in thousands": 12_000, "A year's, in lakhs": 100_000}
_PERCENT = {"Percentages: 25 is 25%": 1, "Fractions: 0.25 is 25%": 100}


def chosen_field(column: Column) -> str:
    return TOP_OF_RANGE if column.is_top_of_range else column.field or ""


def field_title(field: str) -> str:
    if field in CO_FIELDS:
        number, name = CO_FIELDS[field]
        return f"Co-borrower {number}: {field_title(name).lower()}"
    return _TITLES.get(field) or (RECORD_FIELDS[field].title if field in RECORD_FIELDS else label(field))


def ways_to_read(field: str, kind: Kind | None = None) -> dict[str, Entry]:
    """What a person can say about a column's values, and the entry's options that say it."""
    kind = kind or cell_kind(field)
    if field == "applicant_id":
        return {"With a hyphen for each / or space": Entry((), replace_with="-")}
    if kind in ("years", "term"):
        return {"In years": Entry((), unit="years"), "In months": Entry((), unit="months")}
    if kind == "date":
        return {"Day first": Entry((), order="day_first"), "Month first": Entry((), order="month_first")}
    money = _INCOME if personal_field(field) == "annual_income" else _MONEY
    scales = {"money": money, "percent": _PERCENT}.get(kind, {})
    return {words: Entry((), scale=Decimal(scale)) for words, scale in scales.items()}


def way_of(entry: Entry) -> Entry:
    return Entry((), entry.scale, entry.unit, order=entry.order, replace_with=entry.replace_with)


def with_way(entry: Entry, way: Entry) -> Entry:
    return entry._replace(scale=way.scale, unit=way.unit, order=way.order, replace_with=way.replace_with)


class FieldChoices:
    """For one file, under the policies that will judge it."""

    def __init__(self, policies: Sequence[Policy], columns: Sequence[Column], fixed: Collection[str]) -> None:
        self._fixed, self._read = fixed, [column for column in columns if column.field]
        self.own_facts = OwnFacts(policies).types
        self._used = {
            column.field: column for column in columns if column.field and not column.is_top_of_range
        }
        self.loan_types = sorted({name for policy in policies for name in policy.loan_types})

    def kind_of(self, field: str) -> Kind:
        return own_kind(self.own_facts[field]) if field in self.own_facts else cell_kind(field)

    def meanings_of(self, field: str) -> Sequence[str]:
        """What a code in this field's column is likely to stand for."""
        if field == "loan_type":
            return self.loan_types
        fact = self.own_facts.get(field)
        return () if not fact else ("yes", "no") if fact.unit == "yes_no" else fact.choices

    def taken_from(self, column: Column) -> dict[str, str]:
        """Those of other columns can't be chosen, or moving through a list would take each in turn."""
        taken = dict.fromkeys(self._fixed, "set for every row")
        return taken | {
            chosen_field(other): f"from {other.label[:30]}" for other in self._read if other is not column
        }

    def groups_for(self, column: Column) -> dict[str, Options]:
        if column.protected:
            return (
                {"Applicant": _titled([column.field or "age"])} if "age" in column.protected.split() else {}
            )
        groups: dict[str, Options] = {}
        for name, declared in RECORD_FIELDS.items():
            options = groups.setdefault(declared.section or "Applicant", [])
            options.append((name, field_title(name)))
            if name == "credit_score" and self._used.get(name, column) is not column:
                options.append((TOP_OF_RANGE, "Credit score, top of its range"))
        own = groups["Your own facts"] = _titled(self.own_facts)
        if (new := self._new_fact(column)) not in self.own_facts:
            own.append((new, f"A fact of your own: {new.removeprefix(ATTRIBUTE_PREFIX)}"))
        people = max((CO_FIELDS[field][0] for field in self._used if field in CO_FIELDS), default=0)
        shown = min(people + 1, MAX_CO_BORROWERS)
        return groups | {
            "Co-borrowers": _titled(f for f, (number, _) in CO_FIELDS.items() if number <= shown)
        }

    def _new_fact(self, column: Column) -> str:
        if column.field and column.field.startswith(ATTRIBUTE_PREFIX):
            return column.field
        name = "_".join(word for word in words_of(column.label) if re.fullmatch("[a-z0-9]+", word))[:50]
        field = ATTRIBUTE_PREFIX + (name if name[:1].isalpha() else f"column_{column.place + 1}")
        return f"{field}_{column.place + 1}" if field in self._used else field


def _titled(fields: Iterable[str]) -> Options:
    return [(field, field_title(field)) for field in fields]
