"""What policies say about the lender's own facts, which tells how their columns are read."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from loandesk.domain.application.catalogue import RECORD_FIELDS, declaration_of
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.importing.headers import key_of, units_of, words_of

if TYPE_CHECKING:
    from loandesk.domain.policy.policy import Policy


class OwnFacts:
    def __init__(self, policies: Iterable["Policy"] = ()) -> None:
        self._declared: dict[str, Declaration] = {}
        compared: set[str] = set()
        for policy in policies:
            for name, declared in policy.facts.items():
                if name not in RECORD_FIELDS:
                    self._declare(ATTRIBUTE_PREFIX + name, declared)
            compared.update(name for loan in policy.loan_types.values() for name in loan.used)
        # `attributes.arrears < 2` needs no declaring, and makes a number of it.
        self.types: Mapping[str, Declaration] = {
            name: declaration_of(name) for name in compared if name.startswith(ATTRIBUTE_PREFIX)
        } | self._declared
        self._by_key = {key_of(declared.label): field for field, declared in self._declared.items()}
        self._by_key |= {key_of(field.removeprefix(ATTRIBUTE_PREFIX)): field for field in self._declared}

    def _declare(self, field: str, declared: Declaration) -> None:
        other = self._declared.get(field, declared)
        # Where two policies disagree, each makes what it can of the cell as it is.
        unit = declared.unit if declared.unit == other.unit else "text"
        self._declared[field] = replace(declared, unit=unit, choices=other.choices + declared.choices)

    def named(self, header: str) -> str | None:
        """The declared fact whose name or label this header bears, with or without units after it."""
        words = words_of(header)
        for stop in range(len(words), 0, -1):
            field = self._by_key.get("".join(words[:stop]))
            if field and set(words[stop:]) <= units_of(self._declared[field].unit):
                return field
        return None
